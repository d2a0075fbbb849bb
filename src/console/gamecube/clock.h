/* The GameCube's clocks, in the machine's ticks. */
#pragma once

enum { GAMECUBE_TICKS_PER_SECOND = 486000000, GAMECUBE_BUS_HERTZ = 162000000 };
