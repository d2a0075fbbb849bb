/* The disc drive behind DI: its commands, its errors and its lid. With no disc the lid is open. */
#pragma once

#include "console/console.h"
#include "console/drive_head.h"
#include "console/gamecube/device.h"

/* The first byte of the answer to a request for the error. */
typedef enum DriveCondition {
    DRIVE_READY,
    DRIVE_LID_OPEN,
    DRIVE_DISC_CHANGED,
    DRIVE_NO_DISC,
    DRIVE_MOTOR_STOPPED,
    DRIVE_ID_NOT_READ,
} DriveCondition;

/* The other three: a sense key and its two codes, as in SCSI. */
typedef enum DriveSense {
    SENSE_NONE,
    SENSE_MOTOR_STOPPED = 0x020400,
    SENSE_ID_NOT_READ = 0x020401,
    SENSE_NO_DISC = 0x023A00,
    SENSE_UNREADABLE = 0x031100,
    SENSE_INVALID_COMMAND = 0x052000,
    SENSE_NO_AUDIO_BUFFER = 0x052001,
    SENSE_OUT_OF_RANGE = 0x052100,
    SENSE_INVALID_FIELD = 0x052400,
    SENSE_INVALID_AUDIO_COMMAND = 0x052401,
    SENSE_TOO_LATE_TO_CONFIGURE = 0x052402,
    SENSE_DISC_CHANGED = 0x062800,
} DriveSense;

enum { DRIVE_ID_SIZE = 32 };

typedef struct Drive {
    uint32_t condition; /* DriveCondition */
    uint32_t sense;     /* Of the last command that failed, until it is asked for. */
    uint32_t disc;      /* Which of the game's discs is in, or goes in when the lid closes. */
    uint32_t command[3];
    bool configurable; /* The id has been read, and nothing since. */
    bool unlocked;     /* For the debugging commands. */
    bool expects_data; /* The next packet is no command, but bytes for the firmware's memory. */
    DriveHead head;
} Drive;

extern const StateTable drive_table;

/* Closes the lid on the first of the game's discs, if it has any, and does to the drive and to RAM
 * what the boot ROM would. */
void drive_boot(Gamecube *gamecube, ConsoleGame game);
/* The reset line, which the processor interface holds. */
void drive_reset(Gamecube *gamecube);

/* The disc in the drive, or NULL while the lid is open. */
Disc *drive_disc(const Gamecube *gamecube);

/* Opens the lid, and closes it a moment later on the next disc. There must be a disc. */
void drive_change_disc(Gamecube *gamecube);
DeviceEvent drive_lid_event;

/* Takes a command and returns the time at which to call drive_finish, which says if it worked. */
uint64_t drive_start(Gamecube *gamecube, const uint32_t words[3]);
bool drive_finish(Gamecube *gamecube);

/* Reads the disc that is in. If its image is damaged there, the user is told. */
DriveSense drive_read(Gamecube *gamecube, uint64_t offset, void *to, uint32_t size);
