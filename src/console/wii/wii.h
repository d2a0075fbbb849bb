/* The Wii: a GameCube's devices, a second RAM, Hollywood's own registers, and IOS behind them. */
#pragma once

#include "console/gamecube/gamecube.h"
#include "console/wii/ios.h"

enum { WII_MEM2 = 0x10000000, WII_MEM2_SIZE = 64 << 20 };

/* SYSCONF lists this many remotes as paired. */
enum { WII_REMOTES = 4 };

/* A remote's Bluetooth address, as 48 bits. */
static inline uint64_t wii_remote_address(unsigned index) {
    return 0x00191D000001 + index;
}

/* All that the guest can observe beyond the GameCube's devices, files aside. */
typedef struct WiiState {
    IosFile files[IOS_FILES];
} WiiState;

struct Wii {
    WiiState state;
    Gamecube *gamecube;
};
