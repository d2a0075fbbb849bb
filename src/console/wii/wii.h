/* The Wii: a GameCube's devices, a second RAM, Hollywood's own registers, and IOS behind them. */
#pragma once

#include "console/gamecube/gamecube.h"
#include "console/wii/bluetooth/bluetooth.h"
#include "console/wii/disc_device.h"
#include "console/wii/es.h"
#include "console/wii/ipc.h"
#include "console/wii/sdio.h"

enum { WII_MEM2 = 0x10000000, WII_MEM2_SIZE = 64 << 20, WII_HOLLYWOOD_VERSION = 0x11 };

/* SYSCONF lists this many remotes as paired. */
enum { WII_REMOTES = 4 };

/* A remote's Bluetooth address, as 48 bits. */
static inline uint64_t wii_remote_address(unsigned index) {
    return 0x00191D000001 + index;
}

/* All that the guest can observe beyond the GameCube's devices, files aside. */
typedef struct WiiState {
    IosFile files[IOS_FILES];
    Ipc ipc;
    Es es;
    Bluetooth bluetooth;
    DiscDevice disc;
    Sdio sdio;
    uint32_t stm_hook; /* The request that waits for the power or reset button, or zero. */
} WiiState;

struct Wii {
    WiiState state;
    Gamecube *gamecube;
    Nand nand;
    MachineEvent ipc_event, bluetooth_event;
    DiscDeviceHost disc_host;
};

/* A console with empty RAM. The GameCube in it runs the frames. */
Wii *wii_create(const ConsoleOptions *options, Error *error);
/* Stores the saves first. */
void wii_destroy(Wii *wii);

/* Follows each frame, and stores the saves once the game has left them alone for a while. */
void wii_tend_saves(Wii *wii);

/* All but what gamecube_state covers. */
void wii_state(Wii *wii, State *state);

/* For the devices */

static inline Machine *wii_machine(const Wii *wii) {
    return wii->gamecube->machine;
}

static inline uint64_t wii_now(const Wii *wii) {
    return gamecube_now(wii->gamecube);
}

/* The program has turned the console off, or gone back to its menu. */
void wii_finish(Wii *wii);
