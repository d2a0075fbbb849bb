/* The Bluetooth controller as the Wii has it: on USB behind IOS, and driven by the clock. */
#pragma once

#include "base/state.h"
#include "console/wii/bluetooth/hci.h"
#include "console/wii/ios.h"

enum { BLUETOOTH_READS = 8 };

/* Requests that wait for a packet, oldest first. */
typedef struct BluetoothEndpoint {
    uint32_t count, reads[BLUETOOTH_READS];
} BluetoothEndpoint;

typedef struct Bluetooth {
    uint64_t next_step; /* Zero while the device is closed. */
    BluetoothEndpoint events, data;
    Hci hci;
} Bluetooth;

extern const IosDevice bluetooth_device;
extern const StateTable bluetooth_table;

void bluetooth_attach(Wii *wii);

/* Returns whether the program is connected to that remote. */
bool bluetooth_set_remote(Wii *wii, unsigned port, const Remote *remote);
bool bluetooth_rumble(const Wii *wii, unsigned port);
