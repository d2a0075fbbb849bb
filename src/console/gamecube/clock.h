/* The GameCube's clocks, in the machine's ticks. */
#pragma once

enum { GAMECUBE_TICKS_PER_SECOND = 486000000, GAMECUBE_BUS_HERTZ = 162000000 };

/* The Wii's processor and bus run half as fast again. Video, sound and the serial lines do not. */
enum { WII_TICKS_PER_SECOND = 729000000, WII_BUS_HERTZ = 243000000 };
