/* What the tests of Bluetooth and the remotes share. */
#pragma once

#include "console/wii/bluetooth/packet.h"
#include "support/testing.h"

/* The packet starts with these bytes. */
#define assert_starts(packet, ...)                                                                 \
    do {                                                                                           \
        Packet actual = (packet);                                                                  \
        Bytes wanted = BYTES(__VA_ARGS__);                                                         \
        assert_in_range(actual.size, wanted.size, PACKET_LIMIT);                                   \
        assert_memory_equal(actual.data, wanted.data, wanted.size);                                \
    } while (0)
