#include "base/log.h"
#include "console/wii/devices.h"
#include "formats/disc/layout.h"
#include "machine/watch.h"

#include <string.h>

enum { DONE = 1, DRIVE_ERROR = 2, LID_CLOSED = 4, FORBIDDEN = 0x20, BAD_ARGUMENT = 0x80 };

enum {
    INQUIRE = 0x12,
    READ_ID = 0x70,
    READ = 0x71,
    WAIT_FOR_LID = 0x79,
    READ_PLAIN = 0x8D,
    SEEK = 0xAB,
    READ_BCA = 0xDA,
    REQUEST_ERROR = 0xE0,
    CONFIGURE_AUDIO = 0xE4,
};

/* DI's registers, and the drive's command to read. */
enum { DISR = 0x00, DICVR = 0x04, DILENGTH = 0x18, DICR = 0x1C, DIIMMBUF = 0x20 };
enum { CVRINT = 1 << 2, DMA = 1 << 1 };
static const uint32_t read_command = 0xA8000000, read_id_command = 0xA8000040;

/* A request's input is a command: its number, a length in bytes and a place in words. */
enum { COMMAND_SIZE = 0x20, BCA_SIZE = 0x40 };

/* From a pressed disc's partition to its sectors. */
enum { FIRST_SECTOR = 0x20000 };

static uint32_t argument(const IosRequest *request, unsigned index) {
    return load_be32(request->in[0].data + 4 * index);
}

/* NULL if it cannot be opened. */
static DiscVolume *volume_at(Wii *wii, uint64_t offset) {
    DiscDeviceHost *host = &wii->disc_host;
    Disc *disc = drive_disc(wii->gamecube);
    if (host->volume && host->disc == disc &&
        disc_volume_contents(host->volume)->partition_offset == offset)
        return host->volume;
    Error error;
    disc_volume_close(host->volume);
    host->disc = disc;
    host->volume = NULL;
    for (size_t i = 0; disc && i < disc_info(disc)->partitions.count && !host->volume; i++) {
        if (disc_info(disc)->partitions.items[i].offset != offset)
            continue;
        host->volume = disc_open_partition(disc, offset, &error);
        if (!host->volume)
            log_once(LOG_NOTICE, "%s; the game is told that the disc cannot be read",
                     error.message);
    }
    return host->volume;
}

/* Requests that go to the drive */

/* Outside a partition a program may read the disc's start, and two places past its end, by which
 * games tell a pressed disc from a copy. */
static bool may_read_plain(uint32_t place, uint32_t size) {
    static const uint32_t ranges[][2] = {
        {0, 0x14000}, {0x460A0000, 0x460A0008}, {0x7ED40000, 0x7ED40008}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (place >= ranges[i][0] && place + (uint64_t)size / 4 <= ranges[i][1])
            return true;
    return false;
}

static bool is_forbidden(const Wii *wii, const IosRequest *request) {
    uint32_t size = argument(request, 1);
    switch (request->code) {
    case READ: return !wii->state.disc.partition || size > request->out[0].size;
    case READ_PLAIN:
        return !may_read_plain(argument(request, 2), size) || size > request->out[0].size;
    default: return false;
    }
}

/* In words. */
static uint32_t place_on_disc(const Wii *wii, uint32_t place) {
    uint64_t sector = place / (SECTOR_DATA_SIZE / 4);
    uint64_t words = (wii->state.disc.partition + FIRST_SECTOR + sector * SECTOR_SIZE) / 4;
    return MIN(words, UINT32_MAX);
}

static uint64_t start_drive(Wii *wii, const IosRequest *request) {
    uint32_t first = argument(request, 1), second = argument(request, 2);
    uint32_t words[3] = {request->code << 24, second, first};
    switch (request->code) {
    case READ_ID:
    case READ_BCA: words[0] = read_id_command; break;
    case READ_PLAIN: words[0] = read_command; break;
    case READ:
        words[0] = read_command;
        words[1] = place_on_disc(wii, second);
        words[2] = (second % (SECTOR_DATA_SIZE / 4) * 4 + first + SECTOR_DATA_SIZE - 1) /
                   SECTOR_DATA_SIZE * SECTOR_SIZE;
        break;
    case SEEK: words[1] = place_on_disc(wii, first); break;
    case CONFIGURE_AUDIO: words[0] |= (first & 1) << 16 | (second & 0xF); break;
    }
    return drive_start(wii->gamecube, words);
}

static int32_t read_partition(Wii *wii, const IosRequest *request) {
    DiscVolume *volume = volume_at(wii, wii->state.disc.partition);
    Error error;
    watch_clear_pages(request->out[0].data, argument(request, 1));
    uint64_t offset = (uint64_t)argument(request, 2) * 4;
    uint32_t size = argument(request, 1);
    if (volume && disc_volume_read(volume, offset, request->out[0].data, size, &error)) {
        machine_data_loaded(wii_machine(wii), request->out[0].data, size, offset);
        return DONE;
    }
    if (volume)
        log_once(LOG_NOTICE, "%s; the game is told that the disc cannot be read", error.message);
    wii->gamecube->state.drive.sense = SENSE_UNREADABLE;
    return DRIVE_ERROR;
}

static int32_t finish_drive(Wii *wii, const IosRequest *request) {
    enum { BCA_MARK = 0x33 };
    Di *di = &wii->gamecube->state.di;
    IosBuffer out = request->out[0];
    di->control = DMA;
    di->address = out.address;
    di->length = request->code == READ ? 0 : out.size & DMA_ADDRESS_MASK;
    if (!drive_finish(wii->gamecube))
        return DRIVE_ERROR;
    di->length = 0;
    if (request->code == READ)
        return read_partition(wii, request);
    if (request->code == READ_BCA) {
        /* No image holds the code that is cut near the hub. Pressed discs begin it like this. */
        memset(out.data, 0, BCA_SIZE);
        out.data[BCA_MARK] = 1;
    } else if (request->code >= REQUEST_ERROR && out.size >= 4) {
        store_be32(out.data, di->immediate);
    }
    return DONE;
}

static void start_next(Wii *wii) {
    enum { LID_POLL_TICKS = WII_TICKS_PER_SECOND / 100 };
    IosRequest request;
    uint64_t due = wii_now(wii) + LID_POLL_TICKS;
    if (!wii->state.disc.waiting)
        return;
    if (ios_recall(wii, wii->state.disc.queue[0], &request) && request.in[0].size >= COMMAND_SIZE &&
        request.code != WAIT_FOR_LID)
        due = start_drive(wii, &request);
    machine_schedule(wii_machine(wii), wii->disc_host.event, due);
}

static int32_t enqueue(Wii *wii, IosRequest *request) {
    DiscDevice *device = &wii->state.disc;
    if (is_forbidden(wii, request))
        return FORBIDDEN;
    if (device->waiting == DISC_DEVICE_QUEUE)
        return IOS_QUEUE_FULL;
    device->queue[device->waiting++] = request->address;
    if (device->waiting == 1)
        start_next(wii);
    return IOS_LATER;
}

/* The program may have changed its request meanwhile, so that is checked again. */
static int32_t finish(Wii *wii, const IosRequest *request) {
    if (request->in[0].size < COMMAND_SIZE || is_forbidden(wii, request) ||
        (request->code == READ_BCA && request->out[0].size < BCA_SIZE))
        return FORBIDDEN;
    if (request->code == WAIT_FOR_LID)
        return drive_disc(wii->gamecube) ? LID_CLOSED : IOS_LATER;
    return finish_drive(wii, request);
}

static void run_event(void *context, uint64_t due) {
    Wii *wii = context;
    DiscDevice *device = &wii->state.disc;
    IosRequest request;
    (void)due;
    if (!device->waiting)
        return;
    bool sound = ios_recall(wii, device->queue[0], &request);
    int32_t result = sound ? finish(wii, &request) : BAD_ARGUMENT;
    if (result != IOS_LATER) {
        if (sound)
            ios_reply(wii, &request, result);
        memmove(device->queue, device->queue + 1, --device->waiting * sizeof *device->queue);
    }
    start_next(wii);
}

/* Requests that IOS answers by itself */

static int32_t succeed(Wii *wii, IosRequest *request) {
    (void)wii, (void)request;
    return DONE;
}

static int32_t get_register(Wii *wii, IosRequest *request) {
    static const uint8_t registers[] = {
        [0x7A] = DICVR, [0x83] = DILENGTH, [0x84] = DIIMMBUF, [0x95] = DISR, [0x96] = DICR};
    store_be32(request->out[0].data, di_read(wii->gamecube, registers[request->code]));
    return DONE;
}

static int32_t clear_lid_interrupt(Wii *wii, IosRequest *request) {
    di_write(wii->gamecube, DICVR, CVRINT);
    return succeed(wii, request);
}

static int32_t get_lid_status(Wii *wii, IosRequest *request) {
    store_be32(request->out[0].data, drive_disc(wii->gamecube) ? 2 : 1);
    return DONE;
}

static int32_t close_partition(Wii *wii, IosRequest *request) {
    wii->state.disc.partition = 0;
    return succeed(wii, request);
}

static int32_t reset_drive(Wii *wii, IosRequest *request) {
    drive_reset(wii->gamecube);
    return close_partition(wii, request);
}

/* Partitions */

enum {
    OPEN_PARTITION = 0x8B,
    DESCRIBE_PARTITION = 0x90,
    MEASURE_PARTITION = 0x92,
    OPEN_WITH_TICKET = 0x93,
    OPEN_WITH_TICKET_VIEW = 0x94,
};

/* The partition that the command names, with the outputs cleared; or NULL. */
static const DiscContents *find_partition(Wii *wii, IosRequest *request) {
    DiscVolume *volume = volume_at(wii, (uint64_t)argument(request, 1) * 4);
    request->ticks += WII_TICKS_PER_SECOND / 20;
    if (!volume) {
        wii->gamecube->state.drive.sense =
            drive_disc(wii->gamecube) ? SENSE_UNREADABLE : SENSE_NO_DISC;
        return NULL;
    }
    ios_clear_outputs(request);
    return disc_volume_contents(volume);
}

static void give_part(IosBuffer out, Bytes part) {
    if (part.size)
        memcpy(out.data, part.data, MIN(part.size, out.size));
}

/* Its title becomes the one that is running. The last output is ES's result. A ticket and a TMD
 * that the program brings are copies of the disc's own, which are used in their place. */
static int32_t open_partition(Wii *wii, IosRequest *request) {
    const DiscContents *contents = find_partition(wii, request);
    if (!contents)
        return DRIVE_ERROR;
    uint32_t ios = wii->state.es.ios;
    es_start_title(wii, contents->title_id, contents->ticket, contents->tmd);
    wii->state.es.ios = ios;
    wii->state.disc.partition = contents->partition_offset;
    if (request->code == OPEN_PARTITION)
        give_part(request->out[0], contents->tmd);
    return DONE;
}

static int32_t measure_partition(Wii *wii, IosRequest *request) {
    const DiscContents *contents = find_partition(wii, request);
    if (!contents)
        return DRIVE_ERROR;
    store_be32(request->out[0].data, contents->tmd.size);
    store_be32(request->out[1].data, contents->certificates.size);
    return DONE;
}

static int32_t describe_partition(Wii *wii, IosRequest *request) {
    enum { TICKET, TMD_SIZE, TMD, CERTIFICATES_SIZE, CERTIFICATES, DATA_PLACE, H3 };
    const IosBuffer *out = request->out;
    if (out[CERTIFICATES_SIZE].size < 4 || out[DATA_PLACE].size < 4)
        return BAD_ARGUMENT;
    const DiscContents *contents = find_partition(wii, request);
    uint8_t header[PARTITION_HEADER_SIZE];
    if (!contents || drive_read(wii->gamecube, contents->partition_offset, header, sizeof header))
        return DRIVE_ERROR;
    give_part(out[TICKET], contents->ticket);
    store_be32(out[TMD_SIZE].data, contents->tmd.size);
    give_part(out[TMD], contents->tmd);
    store_be32(out[CERTIFICATES_SIZE].data, contents->certificates.size);
    give_part(out[CERTIFICATES], contents->certificates);
    store_be32(out[DATA_PLACE].data,
               contents->partition_offset / 4 + load_be32(header + PARTITION_DATA));
    uint64_t hashes = contents->partition_offset + (uint64_t)load_be32(header + PARTITION_H3) * 4;
    return drive_read(wii->gamecube, hashes, out[H3].data,
                      MIN(out[H3].size, (uint32_t)PARTITION_H3_SIZE))
               ? DRIVE_ERROR
               : DONE;
}

static const IosCall calls[] = {
    {IOS_IOCTL, INQUIRE, enqueue, {COMMAND_SIZE}, {DMA_BLOCK}},
    {IOS_IOCTL, READ_ID, enqueue, {COMMAND_SIZE}, {DRIVE_ID_SIZE}},
    {IOS_IOCTL, READ_BCA, enqueue, {COMMAND_SIZE}, {BCA_SIZE}},
    {IOS_IOCTL, 0x7A, get_register, .out = {4}},
    {IOS_IOCTL, 0x83, get_register, .out = {4}},
    {IOS_IOCTL, 0x84, get_register, .out = {4}},
    {IOS_IOCTL, 0x95, get_register, .out = {4}},
    {IOS_IOCTL, 0x96, get_register, .out = {4}},
    {IOS_IOCTL, 0x7E, .handler = succeed}, /* Take note of a reset. */
    {IOS_IOCTL, 0x85, .handler = succeed}, /* Mask and unmask interrupts that only IOS gets. */
    {IOS_IOCTL, 0x87, .handler = succeed},
    {IOS_IOCTL, 0x89, .handler = succeed},
    {IOS_IOCTL, 0xDD, .handler = succeed}, /* Set the disc's greatest speed. */
    {IOS_IOCTL, 0x86, .handler = clear_lid_interrupt},
    {IOS_IOCTL, 0x88, get_lid_status, .out = {4}},
    {IOS_IOCTL, 0x8A, .handler = reset_drive},
    {IOS_IOCTLV, OPEN_PARTITION, open_partition, .in = {COMMAND_SIZE}},
    {IOS_IOCTLV, OPEN_WITH_TICKET, open_partition, .in = {COMMAND_SIZE}},
    {IOS_IOCTLV, OPEN_WITH_TICKET_VIEW, open_partition, .in = {COMMAND_SIZE}},
    {IOS_IOCTLV, MEASURE_PARTITION, measure_partition, {COMMAND_SIZE}, {4, 4}},
    {IOS_IOCTLV, DESCRIBE_PARTITION, describe_partition, {COMMAND_SIZE}, {0, 4}},
    {IOS_IOCTL, 0x8C, .handler = close_partition},
    /* The drive refuses those for films, which is what games expect of it. */
    {IOS_IOCTL, IOS_ANY, enqueue, .in = {COMMAND_SIZE}},
};

static void reset(Wii *wii) {
    wii->state.disc = (DiscDevice){0};
}

const IosDevice disc_device = {"/dev/di", calls, COUNT_OF(calls), reset};

void disc_device_attach(Wii *wii) {
    wii->disc_host.event = machine_add_event(wii_machine(wii), run_event, wii);
    machine_name_event(wii_machine(wii), wii->disc_host.event, "ios_disc");
}
