#include "console/wii/bluetooth/packet.h"

#include "base/alloc.h"
#include "base/log.h"

#include <string.h>

enum { PREFIX = 2 };

Bytes packet_bytes(const Packet *packet) {
    return (Bytes){packet->data, MIN(packet->size, sizeof packet->data)};
}

void packet_add(Packet *packet, Bytes bytes) {
    size_t start = packet_bytes(packet).size, size = MIN(bytes.size, sizeof packet->data - start);
    if (size)
        memcpy(packet->data + start, bytes.data, size);
    packet->size = start + size;
}

void packet_queue_push(PacketQueue *queue, Bytes header, Bytes body) {
    size_t size = header.size + body.size;
    if (queue->used + PREFIX + size > sizeof queue->data) {
        log_guest("Bluetooth packets were lost, because the program does not read them");
        return;
    }
    uint8_t *at = queue->data + queue->used;
    store_be16(at, size);
    memcpy(mempcpy(at + PREFIX, header.data, header.size), body.data, body.size);
    queue->used += PREFIX + size;
}

size_t packet_queue_take(PacketQueue *queue, uint8_t *out, size_t room) {
    size_t used = MIN(queue->used, sizeof queue->data);
    if (used < PREFIX)
        return queue->used = 0;
    size_t whole = MIN(load_be16(queue->data), used - PREFIX), size = MIN(whole, room);
    memcpy(out, queue->data + PREFIX, size);
    size_t gone = size == whole ? PREFIX + size : size;
    memmove(queue->data, queue->data + gone, used - gone);
    if (size < whole)
        store_be16(queue->data, whole - size);
    queue->used = used - gone;
    return size;
}
