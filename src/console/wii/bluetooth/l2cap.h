/* A remote's end of its link with the console: L2CAP channels, and HID on two of them. */
#pragma once

#include "console/wii/bluetooth/wiimote.h"

typedef enum L2capService {
    L2CAP_SDP,
    L2CAP_CONTROL,
    L2CAP_INTERRUPT,
    L2CAP_SERVICES
} L2capService;

/* A remote has one channel for each service at most. Zero is closed. */
typedef struct L2capChannel {
    uint16_t peer; /* The console's number for it. */
    bool requested, configured_here, configured_there;
} L2capChannel;

typedef struct L2cap {
    uint16_t handle; /* Of the ACL connection. */
    bool calling;    /* The remote made the connection, so it is the one to open HID. */
    bool refused;    /* And the console would not have it. */
    uint8_t last_signal;
    L2capChannel channels[L2CAP_SERVICES];
    Packet arriving;
} L2cap;

/* ACL packets for the console go to `out`. */
void l2cap_receive(L2cap *link, Wiimote *wiimote, Bytes fragment, bool first, PacketQueue *out);
void l2cap_step(L2cap *link, Wiimote *wiimote, bool wide_screen, PacketQueue *out);

/* Whether reports can pass. */
bool l2cap_ready(const L2cap *link);
