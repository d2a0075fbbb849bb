/* EXI, the expansion interface: three serial channels to the memory card slots, the ports
 * underneath and the boot ROM's chip. Only the memory card's DMA takes time. */
#pragma once

#include "console/gamecube/device.h"

enum { EXI_CHANNELS = 3, EXI_CHANNEL_SIZE = 0x14, EXI_SIZE = EXI_CHANNELS * EXI_CHANNEL_SIZE };

/* The registers repeat at this distance, and libogc2 polls a repeat. */
enum { EXI_MIRROR = 0x80 };

typedef struct ExiChannel {
    uint32_t status, address, length, control, data;
} ExiChannel;

typedef struct Exi {
    ExiChannel channels[EXI_CHANNELS];
} Exi;

DeviceRead exi_read;
DeviceWrite exi_write;
DeviceEvent exi_event;

/* A device's own interrupt; and that it was put into its slot or taken out. */
typedef enum ExiSignal { EXI_DEVICE_DONE, EXI_PLUGGED } ExiSignal;
void exi_signal(Gamecube *gamecube, unsigned channel, ExiSignal signal);

extern const StateTable exi_table;
