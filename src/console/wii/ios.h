/* IOS, the system that runs on the Wii's second processor, as programs see it: devices with paths,
 * to which they send requests through IPC. A device is a table of calls. Its state is a plain
 * struct with no pointers in WiiState, and ios.c lists it. */
#pragma once

#include "base/bytes.h"

typedef struct Wii Wii;

typedef enum IosCommand {
    IOS_OPEN = 1,
    IOS_CLOSE,
    IOS_READ,
    IOS_WRITE,
    IOS_SEEK,
    IOS_IOCTL,
    IOS_IOCTLV,
} IosCommand;

/* What a call returns. Devices have further errors of their own. */
enum {
    IOS_OK = 0,
    IOS_DENIED = -1,
    IOS_EXISTS = -2,
    IOS_INVALID = -4,
    IOS_TOO_MANY = -5,
    IOS_ABSENT = -6,
    IOS_QUEUE_FULL = -8,
    IOS_LATER = INT32_MIN, /* No answer yet: see ios_recall. */
};

/* As the number of a call, in the last row: any other. */
#define IOS_ANY UINT32_MAX

enum { IOS_PATH_SIZE = 64, IOS_BUFFERS = 16, IOS_FILES = 32 };

typedef struct IosFile {
    uint8_t device; /* Its place in the list of devices, from 1; zero in a free descriptor. */
    uint32_t mode, position;
    char path[IOS_PATH_SIZE];
} IosFile;

/* All of it is RAM. `data` is never NULL, even if `size` is zero. */
typedef struct IosBuffer {
    uint8_t *data;
    uint32_t address, size;
} IosBuffer;

/* An ioctl has one buffer each way, a read one out and a write one in. Those past the counts are
 * empty. The machine is told of what a device writes to `out` when the request is answered. */
typedef struct IosRequest {
    uint32_t address; /* Of the request itself: never zero. */
    IosCommand command;
    IosFile *file;
    uint32_t code;   /* The ioctl's number, or a seek's offset. */
    uint32_t origin; /* Of a seek. */
    unsigned in_count, out_count;
    IosBuffer in[IOS_BUFFERS], out[IOS_BUFFERS];
    uint64_t ticks; /* A call may add to the time until its answer arrives. */
} IosRequest;

typedef int32_t IosHandler(Wii *wii, IosRequest *request);

/* A request whose first buffers are smaller than `in` and `out` say gets IOS_INVALID, as does one
 * that no row matches. `code` matters only to ioctls. A device with no row for IOS_OPEN or
 * IOS_CLOSE accepts them. A row with no handler succeeds, and zeroes its outputs. */
typedef struct IosCall {
    IosCommand command;
    uint32_t code;
    IosHandler *handler;
    uint16_t in[6], out[3];
} IosCall;

typedef struct IosDevice {
    const char *path;
    const IosCall *calls;
    size_t call_count;
    /* When IOS starts, and when it is loaded again, which drops all descriptors and all requests
     * that were held. May be NULL. */
    void (*reset)(Wii *wii);
} IosDevice;

/* A call that returned IOS_LATER keeps the request's address, and gets the request again with this
 * when it has the answer. Fails if the program has since spoilt the request or closed the file. */
bool ios_recall(Wii *wii, uint32_t address, IosRequest *request);

/* Answers arrive in the order of their times, and those due together in the order given. */
void ios_reply(Wii *wii, const IosRequest *request, int32_t result);
