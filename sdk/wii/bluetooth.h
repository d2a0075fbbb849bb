/* Just enough of a Bluetooth host for one paired remote, which makes the call itself. All of it
 * runs in the interrupt. */
#pragma once

#include <dolphin/types.h>

/* The arguments for a list of bytes and their number. */
#define BYTES(...) (const u8[]){__VA_ARGS__}, sizeof((const u8[]){__VA_ARGS__})

typedef struct BluetoothClient {
    void (*on_link)(BOOL is_up);
    void (*on_report)(const u8 *report, u32 size);
} BluetoothClient;

void bluetooth_start(const BluetoothClient *client);
void bluetooth_send_report(const u8 *report, u32 size);
