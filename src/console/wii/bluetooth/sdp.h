/* A remote's service discovery server: what a console asks while pairing. */
#pragma once

#include "console/wii/bluetooth/packet.h"

#define WIIMOTE_NAME "Nintendo RVL-CNT-01"

/* Every answer fits L2CAP's smallest MTU; a long one is fetched in parts. */
void sdp_answer(Bytes request, Packet *answer);
