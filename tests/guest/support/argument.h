/* Before a program starts, the host leaves a word for it here, below the program in RAM. */
#pragma once

enum { ARGUMENT_ADDRESS = 0x3000 };

typedef enum StuckWay { STUCK_RETRYING, STUCK_WITHOUT_HANDLER, STUCK_SPINNING } StuckWay;
