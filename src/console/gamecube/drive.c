#include "base/alert.h"
#include "base/field.h"
#include "base/log.h"
#include "console/gamecube/gamecube.h"
#include "formats/disc/layout.h"
#include "machine/watch.h"

#include <string.h>

/* A command's first word. The second is a place on the disc, in words, and the third a length. */
enum { CODE = FIELD(24, 8), VARIANT = FIELD(16, 8), READ_KIND = FIELD(0, 8) };

enum { READ_DATA = 0x00, READ_ID = 0x40 };
enum { DEBUG_MEMORY = 0x01, DEBUG_MOTOR = 0x11, DEBUG_WRITES = 1 << 8, DEBUG_SPINS = 1 << 8 };

/* A guess at how long the drive takes to answer, and time for a game to see that the lid moved. */
enum { COMMAND_TICKS = GAMECUBE_TICKS_PER_SECOND / 3000, LID_SECONDS = 1 };

Disc *drive_disc(const Gamecube *gamecube) {
    const Drive *drive = &gamecube->state.drive;
    bool is_in = drive->condition != DRIVE_LID_OPEN && drive->disc < gamecube->game.disc_count;
    return is_in ? gamecube->game.discs[drive->disc] : NULL;
}

DriveSense drive_read(Gamecube *gamecube, uint64_t offset, void *to, uint32_t size) {
    Disc *disc = drive_disc(gamecube);
    Error error;
    if (!disc)
        return SENSE_NO_DISC;
    watch_clear_pages(to, size);
    if (disc_read(disc, offset, to, size, &error))
        return SENSE_NONE;
    log_once(LOG_NOTICE, "%s; the game is told that the disc cannot be read", error.message);
    alert_raise("the disc cannot be read", NULL);
    memset(to, 0, size);
    return SENSE_UNREADABLE;
}

static void stop(Gamecube *gamecube, DriveCondition condition) {
    stream_stop(gamecube);
    gamecube->state.drive.condition = condition;
    gamecube->state.drive.configurable = false;
}

/* The commands */

typedef struct Span {
    uint64_t offset;
    uint32_t size;
} Span;

static bool reads_id(const Drive *drive) {
    return field_get(drive->command[0], READ_KIND) == READ_ID;
}

static Span span_to_read(const Drive *drive) {
    return reads_id(drive) ? (Span){0, DRIVE_ID_SIZE}
                           : (Span){(uint64_t)drive->command[1] << 2, drive->command[2]};
}

static Span span_to_seek(const Drive *drive) {
    return (Span){(uint64_t)drive->command[1] << 2, 0};
}

static DriveSense inquire(Gamecube *gamecube) {
    /* The revision, the device code and the firmware's date. */
    static const uint8_t gamecubes[DMA_BLOCK] = {0, 0, 0, 0, 0x20, 0x02, 0x04, 0x02, 0x61},
                         wiis[DMA_BLOCK] = {0, 0, 0, 2, 0x20, 0x06, 0x05, 0x26, 0x41};
    uint32_t size = DMA_BLOCK;
    uint8_t *ram = di_send_block(gamecube, &size);
    if (ram)
        memcpy(ram, gamecube->in_wii ? wiis : gamecubes, size);
    return SENSE_NONE;
}

static DriveSense read_disc(Gamecube *gamecube) {
    Drive *drive = &gamecube->state.drive;
    if (!reads_id(drive) && field_get(drive->command[0], READ_KIND) != READ_DATA)
        return SENSE_INVALID_FIELD;
    drive->configurable = drive->condition == DRIVE_ID_NOT_READ;
    drive->condition = DRIVE_READY;
    Span span = span_to_read(drive);
    uint8_t *ram = di_send_block(gamecube, &span.size);
    DriveSense sense = ram ? drive_read(gamecube, span.offset, ram, span.size) : SENSE_NONE;
    if (ram && sense == SENSE_NONE && !gamecube->in_wii)
        machine_data_loaded(gamecube->machine, ram, span.size, span.offset);
    return sense;
}

static DriveSense request_error(Gamecube *gamecube) {
    Drive *drive = &gamecube->state.drive;
    di_send_word(gamecube, drive->condition << 24 | drive->sense);
    drive->sense = SENSE_NONE;
    return SENSE_NONE;
}

static DriveSense play_audio(Gamecube *gamecube) {
    const uint32_t *command = gamecube->state.drive.command;
    return stream_command(gamecube, field_get(command[0], VARIANT),
                          (StreamTrack){(uint64_t)command[1] << 2, command[2]});
}

static DriveSense report_audio(Gamecube *gamecube) {
    return stream_report(gamecube, field_get(gamecube->state.drive.command[0], VARIANT));
}

static DriveSense stop_motor(Gamecube *gamecube) {
    if (drive_disc(gamecube))
        stop(gamecube, DRIVE_MOTOR_STOPPED);
    return SENSE_NONE;
}

static DriveSense configure_audio(Gamecube *gamecube) {
    const Drive *drive = &gamecube->state.drive;
    if (!drive->configurable)
        return SENSE_TOO_LATE_TO_CONFIGURE;
    gamecube->state.stream.has_buffer = field_get(drive->command[0], VARIANT) & 1;
    return SENSE_NONE;
}

static DriveSense unlock(Gamecube *gamecube) {
    gamecube->state.drive.unlocked = true;
    return SENSE_NONE;
}

/* Homebrew patches the firmware so that it reads any DVD. This one does already, so the patch is
 * dropped, and the commands that it would add do nothing. */
static DriveSense debug(Gamecube *gamecube) {
    Drive *drive = &gamecube->state.drive;
    unsigned variant = field_get(drive->command[0], VARIANT);
    drive->expects_data = variant == DEBUG_MEMORY && drive->command[0] & DEBUG_WRITES;
    if (variant == DEBUG_MOTOR && drive_disc(gamecube))
        stop(gamecube, drive->command[0] & DEBUG_SPINS ? DRIVE_ID_NOT_READ : DRIVE_MOTOR_STOPPED);
    di_send_word(gamecube, 0);
    return SENSE_NONE;
}

typedef enum Need { NEED_NOTHING, NEED_UNLOCKING, NEED_DISC } Need;

typedef struct Command {
    uint8_t code;
    Need need;
    DriveSense (*run)(Gamecube *gamecube); /* NULL if there is nothing to do. */
    Span (*span)(const Drive *drive);      /* Where the head goes, or NULL. */
} Command;

static const Command commands[] = {
    {0x12, NEED_NOTHING, inquire, NULL},    {0xA8, NEED_DISC, read_disc, span_to_read},
    {0xAB, NEED_DISC, NULL, span_to_seek},  {0xE0, NEED_NOTHING, request_error, NULL},
    {0xE1, NEED_DISC, play_audio, NULL},    {0xE2, NEED_DISC, report_audio, NULL},
    {0xE3, NEED_NOTHING, stop_motor, NULL}, {0xE4, NEED_DISC, configure_audio, NULL},
    {0xFF, NEED_NOTHING, unlock, NULL},     {0xFE, NEED_UNLOCKING, debug, NULL},
    {0x32, NEED_UNLOCKING, NULL, NULL}, /* The patch's: set an offset, */
    {0x55, NEED_UNLOCKING, NULL, NULL}, /* enable extensions, */
    {0xEE, NEED_UNLOCKING, NULL, NULL}, /* set the status. */
};

static const Command *find_command(const Drive *drive) {
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++)
        if (command->code == field_get(drive->command[0], CODE))
            return command->need == NEED_UNLOCKING && !drive->unlocked ? NULL : command;
    return NULL;
}

static DriveSense refusal(const Gamecube *gamecube, const Command *command) {
    const Drive *drive = &gamecube->state.drive;
    if (!command)
        return SENSE_INVALID_COMMAND;
    if (command->need != NEED_DISC)
        return SENSE_NONE;
    const Disc *disc = drive_disc(gamecube);
    if (!disc)
        return SENSE_NO_DISC;
    if (drive->condition == DRIVE_DISC_CHANGED)
        return SENSE_DISC_CHANGED;
    if (drive->condition == DRIVE_MOTOR_STOPPED)
        return SENSE_MOTOR_STOPPED;
    if (drive->condition == DRIVE_ID_NOT_READ && !(command->run == read_disc && reads_id(drive)))
        return SENSE_ID_NOT_READ;
    Span span = command->span ? command->span(drive) : (Span){0};
    return span.offset + span.size > disc_info(disc)->capacity ? SENSE_OUT_OF_RANGE : SENSE_NONE;
}

uint64_t drive_start(Gamecube *gamecube, const uint32_t words[3]) {
    Drive *drive = &gamecube->state.drive;
    memcpy(drive->command, words, sizeof drive->command);
    const Command *command = find_command(drive);
    uint64_t now = gamecube_now(gamecube);
    if (drive->expects_data || refusal(gamecube, command) || !command->span)
        return now + gamecube_ticks(gamecube, COMMAND_TICKS);
    Span span = command->span(drive);
    DriveKind kind = {gamecube_ticks_per_second(gamecube),
                      gamecube->in_wii ? DRIVE_WII_RATE : DRIVE_GAMECUBE_RATE};
    return drive_head_read(&drive->head, kind, now, span.offset, span.size);
}

/* The lid may have opened meanwhile, so the command is examined again. */
bool drive_finish(Gamecube *gamecube) {
    Drive *drive = &gamecube->state.drive;
    if (drive->expects_data) {
        drive->expects_data = false;
        return true;
    }
    const Command *command = find_command(drive);
    DriveSense sense = refusal(gamecube, command);
    if (!sense && command->run)
        sense = command->run(gamecube);
    if (sense)
        drive->sense = sense;
    return !sense;
}

/* The lid and the reset line */

void drive_change_disc(Gamecube *gamecube) {
    Drive *drive = &gamecube->state.drive;
    if (drive->condition != DRIVE_LID_OPEN) {
        stop(gamecube, DRIVE_LID_OPEN);
        di_lid_moved(gamecube);
    }
    drive->disc = (drive->disc + 1) % gamecube->game.disc_count;
    gamecube_schedule(gamecube, EVENT_LID,
                      gamecube_now(gamecube) +
                          (uint64_t)LID_SECONDS * gamecube_ticks_per_second(gamecube));
}

void drive_lid_event(Gamecube *gamecube, uint64_t due) {
    (void)due;
    gamecube->state.drive.condition = DRIVE_DISC_CHANGED;
    di_lid_moved(gamecube);
}

void drive_reset(Gamecube *gamecube) {
    Drive *drive = &gamecube->state.drive;
    stop(gamecube, drive_disc(gamecube) ? DRIVE_ID_NOT_READ : DRIVE_LID_OPEN);
    *drive = (Drive){.condition = drive->condition, .disc = drive->disc};
    gamecube->state.stream = (Stream){0};
}

void drive_boot(Gamecube *gamecube, ConsoleGame game) {
    gamecube->game = game;
    if (!game.disc_count)
        return;
    gamecube->state.drive.condition = DRIVE_READY;
    const uint8_t *id = disc_info(drive_disc(gamecube))->header;
    memcpy(machine_ram(gamecube->machine, 0, DRIVE_ID_SIZE), id, DRIVE_ID_SIZE);
    gamecube->state.stream.has_buffer = id[HEADER_STREAMS_AUDIO];
}

STATE_TABLE(drive_table, Drive, NULL, STATE_FIELD(Drive, condition, .below = DRIVE_ID_NOT_READ + 1),
            STATE_FIELD(Drive, sense), STATE_FIELD(Drive, disc, .below = CONSOLE_MOST_DISCS),
            STATE_FIELD(Drive, command), STATE_FIELD(Drive, configurable),
            STATE_FIELD(Drive, unlocked), STATE_FIELD(Drive, expects_data),
            STATE_STRUCT(Drive, head, drive_head_table));
