/* /dev/di: IOS works the drive for the program, and gives it the plain data of one partition. */
#pragma once

#include "console/wii/ios.h"
#include "formats/disc.h"
#include "machine/machine.h"

enum { DISC_DEVICE_QUEUE = 16 };

typedef struct DiscDevice {
    uint32_t queue[DISC_DEVICE_QUEUE]; /* Requests are served one at a time, the first now. */
    uint32_t waiting;
    uint64_t partition; /* The offset of the one that is open, or zero. */
} DiscDevice;

/* The host's side: the partition that was last read. */
typedef struct DiscDeviceHost {
    MachineEvent event;
    const Disc *disc;
    DiscVolume *volume;
} DiscDeviceHost;

extern const IosDevice disc_device;

void disc_device_attach(Wii *wii);
