/* Packets: built up from pieces, and queued until the program asks for them. */
#pragma once

#include "base/bytes.h"

/* The controller's largest ACL packet, with its header. No event is longer. */
enum { ACL_DATA_LIMIT = 339, ACL_HEADER_SIZE = 4, PACKET_LIMIT = ACL_DATA_LIMIT + ACL_HEADER_SIZE };

#define BYTES(...) ((Bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})
#define LE16(value) (uint8_t)(value), (uint8_t)((value) >> 8)
#define BE16(value) (uint8_t)((value) >> 8), (uint8_t)(value)

static inline uint16_t packet_le16(const uint8_t *at) {
    return at[0] | at[1] << 8;
}

typedef struct Packet {
    uint16_t size;
    uint8_t data[PACKET_LIMIT];
} Packet;

/* Adds as much as fits. */
void packet_add(Packet *packet, Bytes bytes);
Bytes packet_bytes(const Packet *packet);

/* Each packet follows its size, in two bytes. Zero is empty. */
typedef struct PacketQueue {
    uint16_t used;
    uint8_t data[4096];
} PacketQueue;

/* A packet that finds no room is lost. */
void packet_queue_push(PacketQueue *queue, Bytes header, Bytes body);
/* Gives the packet's size. Of one that is larger than `room`, the rest stays for the next call, as
 * it does in a USB endpoint. */
size_t packet_queue_take(PacketQueue *queue, uint8_t *out, size_t room);
