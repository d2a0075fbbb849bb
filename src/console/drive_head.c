#include "console/drive_head.h"

#include <math.h>

/* The drive corrects errors, and so reads, a block at a time. */
static const uint64_t block = 32 << 10, buffer_size = 512 << 10;

/* A DVD's layer, with radii in millimetres. A GameCube's disc is the inner part of one. */
static const uint64_t layer_size = 4699979776;
static const double inner_radius = 24, outer_radius = 58;

/* Seconds. These are plausible, not measured. */
static const double command_time = 0.0006, time_per_byte = 1 / 16e6;
static const double seek_time = 0.035, sled_time = 0.04, time_per_millimetre = 0.0045;

/* The second layer runs from the rim back to the hub. */
static double radius_at(uint64_t offset) {
    double share = (double)(offset % layer_size) / (double)layer_size;
    if (offset / layer_size % 2)
        share = 1 - share;
    return sqrt(share * (outer_radius * outer_radius - inner_radius * inner_radius) +
                inner_radius * inner_radius);
}

static double rate_at(DriveKind kind, uint64_t offset) {
    return kind.inner_rate * radius_at(offset) / inner_radius;
}

/* The lens alone reaches about a millimetre; beyond that the sled has to move. */
static double seconds_to_seek(uint64_t from, uint64_t to) {
    double distance = fabs(radius_at(to) - radius_at(from));
    return seek_time + sled_time * fmin(distance, 1) + time_per_millimetre * distance;
}

static void read_ahead(DriveHead *head, DriveKind kind, uint64_t now) {
    double idle = now > head->since ? (double)(now - head->since) / kind.ticks_per_second : 0;
    double bytes = fmin(idle * rate_at(kind, head->position), (double)buffer_size);
    head->position = MIN(head->position + (uint64_t)bytes, head->kept + buffer_size);
}

uint64_t drive_head_read(DriveHead *head, DriveKind kind, uint64_t now, uint64_t offset,
                         uint32_t size) {
    uint64_t first = offset / block * block, end = (offset + size + block - 1) / block * block;
    read_ahead(head, kind, now);
    double seconds = 0;
    bool on_the_way = first - head->kept <= buffer_size;
    if (!on_the_way) {
        seconds = seconds_to_seek(head->position, first);
        head->position = first;
    }
    if (end > head->position) {
        seconds += (double)(end - head->position) / rate_at(kind, first + size / 2);
        head->position = end;
    }
    head->kept = size ? end - block : first;
    head->since = now + (uint64_t)(seconds * kind.ticks_per_second);
    seconds = command_time + fmax(seconds, size * time_per_byte);
    return now + (uint64_t)(seconds * kind.ticks_per_second);
}

/* No command can name a place this far out. */
#define PLACE .below = UINT64_C(1) << 36

STATE_TABLE(drive_head_table, DriveHead, NULL, STATE_FIELD(DriveHead, kept, PLACE),
            STATE_FIELD(DriveHead, position, PLACE), STATE_FIELD(DriveHead, since));
