#include "console/wii/bluetooth/l2cap.h"

#include "base/alloc.h"
#include "base/log.h"
#include "console/wii/bluetooth/sdp.h"

#include <string.h>

enum { HEADER_SIZE = 4, SIGNALS = 1, FIRST_CHANNEL = 0x40, MTU = 185, ACL_FIRST = 0x2000 };

enum {
    REJECT = 1,
    CONNECT,
    CONNECT_ANSWER,
    CONFIGURE,
    CONFIGURE_ANSWER,
    DISCONNECT,
    DISCONNECT_ANSWER,
    ECHO,
    ECHO_ANSWER,
    INFORMATION,
    INFORMATION_ANSWER,
};

enum { SUCCESS = 0, PENDING = 1, NO_SUCH_SERVICE = 2, NO_RESOURCES = 4, NOT_SUPPORTED = 1 };
enum { NOT_UNDERSTOOD = 0, NO_SUCH_CHANNEL = 2, OPTION_MTU = 1, MORE_OPTIONS = 1 };

/* The first byte of a HID message. */
enum { HID_SUCCESS = 0x00, HID_UNSUPPORTED = 0x03, HID_CONTROL = 0x10, HID_SET_OUTPUT = 0x52 };
enum { HID_SET_PROTOCOL = 0x70, HID_SET_IDLE = 0x90, HID_INPUT = 0xA1, HID_OUTPUT = 0xA2 };

/* While this much waits for the console, a remote holds its reports back. */
enum { BACKLOG_LIMIT = 256 };

static const uint16_t multiplexers[L2CAP_SERVICES] = {0x01, 0x11, 0x13};

static void send_frame(const L2cap *link, unsigned peer, Bytes body, PacketQueue *out) {
    packet_queue_push(out,
                      BYTES(LE16(link->handle | ACL_FIRST), LE16(body.size + HEADER_SIZE),
                            LE16(body.size), LE16(peer)),
                      body);
}

static void send_signal(const L2cap *link, uint8_t code, uint8_t id, Bytes data, PacketQueue *out) {
    Packet body = {HEADER_SIZE, {code, id, LE16(data.size)}};
    packet_add(&body, data);
    send_frame(link, SIGNALS, packet_bytes(&body), out);
}

static void send_request(L2cap *link, uint8_t code, Bytes data, PacketQueue *out) {
    link->last_signal = link->last_signal % 255 + 1;
    send_signal(link, code, link->last_signal, data, out);
}

static bool is_open(const L2capChannel *channel) {
    return channel->configured_here && channel->configured_there;
}

bool l2cap_ready(const L2cap *link) {
    return is_open(&link->channels[L2CAP_INTERRUPT]);
}

static L2capChannel *channel_numbered(L2cap *link, unsigned number) {
    return number - FIRST_CHANNEL < L2CAP_SERVICES ? &link->channels[number - FIRST_CHANNEL] : NULL;
}

/* Signals */

static void establish(L2cap *link, L2capChannel *channel, unsigned peer, PacketQueue *out) {
    *channel = (L2capChannel){.peer = peer};
    send_request(link, CONFIGURE, BYTES(LE16(peer), LE16(0), OPTION_MTU, 2, LE16(MTU)), out);
}

static void accept_channel(L2cap *link, uint8_t id, const uint8_t *data, PacketQueue *out) {
    unsigned service = 0, peer = packet_le16(data + 2);
    while (service < L2CAP_SERVICES && multiplexers[service] != packet_le16(data))
        service++;
    L2capChannel *channel = channel_numbered(link, FIRST_CHANNEL + service);
    unsigned result = !channel ? NO_SUCH_SERVICE : channel->peer ? NO_RESOURCES : SUCCESS;
    unsigned number = result ? 0 : FIRST_CHANNEL + service;
    send_signal(link, CONNECT_ANSWER, id, BYTES(LE16(number), LE16(peer), LE16(result), LE16(0)),
                out);
    if (result == SUCCESS)
        establish(link, channel, peer, out);
}

static void hear_answer(L2cap *link, const uint8_t *data, PacketQueue *out) {
    L2capChannel *channel = channel_numbered(link, packet_le16(data + 2));
    unsigned result = packet_le16(data + 4);
    if (result != SUCCESS && result != PENDING)
        link->refused = link->calling;
    else if (result == SUCCESS && channel && channel->requested)
        establish(link, channel, packet_le16(data), out);
}

/* Any options will do, and the answer repeats them. */
static void configure(L2cap *link, L2capChannel *channel, uint8_t id, Bytes request,
                      PacketQueue *out) {
    unsigned more = request.data[2] & MORE_OPTIONS;
    Packet answer = {6, {LE16(channel->peer), LE16(more), LE16(SUCCESS)}};
    packet_add(&answer, (Bytes){request.data + 4, request.size - 4});
    send_signal(link, CONFIGURE_ANSWER, id, packet_bytes(&answer), out);
    channel->configured_there = !more;
}

static void obey_signal(L2cap *link, uint8_t code, uint8_t id, Bytes request, PacketQueue *out) {
    Packet padded = {0};
    packet_add(&padded, request);
    const uint8_t *data = padded.data;
    L2capChannel *channel = channel_numbered(link, packet_le16(data));
    bool known = channel && channel->peer && request.size >= 4;
    if (!known && (code == CONFIGURE || code == DISCONNECT)) {
        send_signal(link, REJECT, id, BYTES(LE16(NO_SUCH_CHANNEL), data[0], data[1], 0, 0), out);
        return;
    }
    switch (code) {
    case CONNECT: accept_channel(link, id, data, out); break;
    case CONNECT_ANSWER: hear_answer(link, data, out); break;
    case CONFIGURE: configure(link, channel, id, request, out); break;
    case CONFIGURE_ANSWER:
        if (known)
            channel->configured_here = true;
        break;
    case DISCONNECT:
        *channel = (L2capChannel){0};
        send_signal(link, DISCONNECT_ANSWER, id, (Bytes){data, 4}, out);
        break;
    case ECHO: send_signal(link, ECHO_ANSWER, id, request, out); break;
    case INFORMATION:
        send_signal(link, INFORMATION_ANSWER, id, BYTES(data[0], data[1], LE16(NOT_SUPPORTED)),
                    out);
        break;
    case REJECT:
    case DISCONNECT_ANSWER:
    case ECHO_ANSWER:
    case INFORMATION_ANSWER: break;
    default: send_signal(link, REJECT, id, BYTES(LE16(NOT_UNDERSTOOD)), out);
    }
}

static void receive_signals(L2cap *link, Bytes body, PacketQueue *out) {
    for (Reader reader = reader_at(body, 0); reader.position + HEADER_SIZE <= body.size;) {
        const uint8_t *header = reader_bytes(&reader, HEADER_SIZE).data;
        Bytes request = reader_bytes(&reader, packet_le16(header + 2));
        if (reader.overrun)
            return;
        obey_signal(link, header[0], header[1], request, out);
    }
}

/* HID */

static void send_report(const L2cap *link, const Packet *report, PacketQueue *out) {
    if (report->size > 1 && l2cap_ready(link))
        send_frame(link, link->channels[L2CAP_INTERRUPT].peer, packet_bytes(report), out);
}

/* Games send their reports on the interrupt channel, and older homebrew on the control channel. */
static void receive_hid(L2cap *link, Wiimote *wiimote, bool control, Bytes body, PacketQueue *out) {
    unsigned kind = body.data[0], request = kind & 0xF0;
    bool is_report = kind == (control ? HID_SET_OUTPUT : HID_OUTPUT);
    bool supported = is_report || request == HID_SET_PROTOCOL || request == HID_SET_IDLE;
    if (control && request != HID_CONTROL)
        send_frame(link, link->channels[L2CAP_CONTROL].peer,
                   BYTES(supported ? HID_SUCCESS : HID_UNSUPPORTED), out);
    Packet answer = {1, {HID_INPUT}};
    if (is_report)
        wiimote_receive(wiimote, (Bytes){body.data + 1, body.size - 1}, &answer);
    send_report(link, &answer, out);
}

static void receive_frame(L2cap *link, Wiimote *wiimote, unsigned number, Bytes body,
                          PacketQueue *out) {
    const L2capChannel *channel = channel_numbered(link, number);
    if (number == SIGNALS) {
        receive_signals(link, body, out);
    } else if (!channel || !channel->peer || !body.size) {
        log_guest("a Wii Remote was sent data on channel %x, which is not open", number);
    } else if (number == FIRST_CHANNEL + L2CAP_SDP) {
        Packet answer = {0};
        sdp_answer(body, &answer);
        send_frame(link, channel->peer, packet_bytes(&answer), out);
    } else {
        receive_hid(link, wiimote, number == FIRST_CHANNEL + L2CAP_CONTROL, body, out);
    }
}

void l2cap_receive(L2cap *link, Wiimote *wiimote, Bytes fragment, bool first, PacketQueue *out) {
    if (first)
        link->arriving.size = 0;
    packet_add(&link->arriving, fragment);
    Bytes frame = packet_bytes(&link->arriving);
    size_t size = packet_le16(frame.data);
    if (frame.size < HEADER_SIZE + size)
        return;
    link->arriving.size = 0;
    if (size <= MTU)
        receive_frame(link, wiimote, packet_le16(frame.data + 2),
                      (Bytes){frame.data + HEADER_SIZE, size}, out);
}

/* First the control channel, then the interrupt channel. */
static void open_hid(L2cap *link, PacketQueue *out) {
    unsigned service = is_open(&link->channels[L2CAP_CONTROL]) ? L2CAP_INTERRUPT : L2CAP_CONTROL;
    L2capChannel *channel = &link->channels[service];
    if (!channel->peer && !channel->requested) {
        channel->requested = true;
        send_request(link, CONNECT,
                     BYTES(LE16(multiplexers[service]), LE16(FIRST_CHANNEL + service)), out);
    }
}

void l2cap_step(L2cap *link, Wiimote *wiimote, bool wide_screen, PacketQueue *out) {
    if (!l2cap_ready(link)) {
        if (link->calling)
            open_hid(link, out);
        return;
    }
    link->calling = false;
    Packet report = {1, {HID_INPUT}};
    if (out->used < BACKLOG_LIMIT)
        wiimote_step(wiimote, wide_screen, &report);
    send_report(link, &report, out);
}
