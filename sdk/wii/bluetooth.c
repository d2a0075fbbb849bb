#include "wii/bluetooth.h"

#include <revolution/ipc.h>
#include <string.h>

#define LE16(value) (u8)(value), (u8)((value) >> 8)
#define ADDRESS(at) (at)[0], (at)[1], (at)[2], (at)[3], (at)[4], (at)[5]

/* USB */
enum { CONTROL_TRANSFER, BULK_TRANSFER, INTERRUPT_TRANSFER };
enum { DATA_OUT = 0x02, EVENTS_IN = 0x81, DATA_IN = 0x82, CLASS_REQUEST = 0x20 };

/* HCI */
enum { ACCEPT = 0x0409, REJECT = 0x040a, RESET = 0x0c03, WRITE_SCAN = 0x0c1a, SCAN_PAGES = 2 };
enum { CONNECTED = 3, CALLED = 4, DISCONNECTED = 5, COMMAND_COMPLETE = 14, NO_ROOM = 0x0d };
enum { ACL_FIRST = 0x2000, HEADERS_SIZE = 8 };

/* L2CAP, in which our number for a channel is its service's, plus FIRST_CHANNEL. */
enum { SIGNALS = 1, FIRST_CHANNEL = 0x40, HID_INTERRUPT = 0x13, OPTION_MTU = 1, MTU = 185 };
enum { CONNECT = 2, CONNECT_ANSWER, CONFIGURE, CONFIGURE_ANSWER };
enum { HID_INPUT = 0xa1, HID_OUTPUT = 0xa2 };

typedef struct Transfer {
    u8 data[384];
    u8 endpoint, zero[2];
    u16 size;
} __attribute__((aligned(32))) Transfer;

static const BluetoothClient *client;
static s32 device;
static Transfer events = {.endpoint = EVENTS_IN}, incoming = {.endpoint = DATA_IN};

static struct {
    BOOL taken;
    u16 handle;
    u16 peers[HID_INTERRUPT + 1]; /* The remote's number for each service's channel. */
    u32 configured;               /* A bit for each side of the interrupt channel. */
} link;

static u16 le16(const u8 *at) {
    return at[0] | at[1] << 8;
}

static void ignore_result(s32 result, void *context) {
    (void)result, (void)context;
}

/* IOS is done with one long before its turn comes again. */
static Transfer *next_outgoing(void) {
    static Transfer ring[16];
    static u32 count;
    return &ring[count++ % 16];
}

/* A control transfer's fields are little-endian. */
static void send_command(u32 opcode, const u8 *parameters, u32 size) {
    Transfer *out = next_outgoing();
    *out = (Transfer){{LE16(opcode), size}, CLASS_REQUEST, .size = __builtin_bswap16(3 + size)};
    memcpy(out->data + 3, parameters, size);
    IPCIOVector vectors[] = {{&out->endpoint, 1},  {out->zero, 1},  {out->zero, 2},
                             {out->zero, 2},       {&out->size, 2}, {out->zero, 1},
                             {out->data, 3 + size}};
    IOS_IoctlvAsync(device, CONTROL_TRANSFER, 6, 1, vectors, ignore_result, NULL);
}

static void start_transfer(Transfer *transfer, u32 size, IPCCallback callback) {
    transfer->size = size;
    IPCIOVector vectors[] = {
        {&transfer->endpoint, 1}, {&transfer->size, 2}, {transfer->data, size}};
    IOS_IoctlvAsync(device, transfer == &events ? INTERRUPT_TRANSFER : BULK_TRANSFER, 2, 1, vectors,
                    callback, NULL);
}

static void send_frame(u32 channel, u8 first, const u8 *rest, u32 size) {
    Transfer *out = next_outgoing();
    *out = (Transfer){
        {LE16(link.handle | ACL_FIRST), LE16(size + 5), LE16(size + 1), LE16(channel), first},
        .endpoint = DATA_OUT};
    memcpy(out->data + HEADERS_SIZE + 1, rest, size);
    start_transfer(out, HEADERS_SIZE + 1 + size, ignore_result);
}

void bluetooth_send_report(const u8 *report, u32 size) {
    send_frame(link.peers[HID_INTERRUPT], HID_OUTPUT, report, size);
}

static void note_configured(u32 service, u32 side) {
    if (service != HID_INTERRUPT || link.configured & side)
        return;
    link.configured |= side;
    if (link.configured == 3)
        client->on_link(TRUE);
}

/* A signal is a code, a number that its answer repeats, a length, and then a service or channel. */
static void take_signal(const u8 *signal) {
    u32 service = le16(signal + 4) - (signal[0] == CONNECT ? 0 : FIRST_CHANNEL);
    if (service > HID_INTERRUPT)
        return;
    u16 *peer = &link.peers[service];
    if (signal[0] == CONNECT) {
        *peer = le16(signal + 6);
        send_frame(SIGNALS, CONNECT_ANSWER,
                   BYTES(signal[1], 8, 0, LE16(FIRST_CHANNEL + service), LE16(*peer), 0, 0, 0, 0));
        send_frame(SIGNALS, CONFIGURE,
                   BYTES(service, 8, 0, LE16(*peer), 0, 0, OPTION_MTU, 2, LE16(MTU)));
    } else if (signal[0] == CONFIGURE) {
        send_frame(SIGNALS, CONFIGURE_ANSWER, BYTES(signal[1], 6, 0, LE16(*peer), 0, 0, 0, 0));
        note_configured(service, 1);
    } else if (signal[0] == CONFIGURE_ANSWER) {
        note_configured(service, 2);
    }
}

static void on_data(s32 size, void *context) {
    (void)context;
    const u8 *body = incoming.data + HEADERS_SIZE;
    if (size > HEADERS_SIZE && le16(body - 2) == SIGNALS)
        take_signal(body);
    else if (size > HEADERS_SIZE + 1 && body[0] == HID_INPUT)
        client->on_report(body + 1, size - HEADERS_SIZE - 1);
    if (size >= 0)
        start_transfer(&incoming, sizeof incoming.data, on_data);
}

static void take_event(u32 code, const u8 *details) {
    if (code == COMMAND_COMPLETE && le16(details + 1) == RESET) {
        send_command(WRITE_SCAN, BYTES(SCAN_PAGES));
    } else if (code == CALLED) {
        send_command(link.taken ? REJECT : ACCEPT,
                     BYTES(ADDRESS(details), link.taken ? NO_ROOM : 0));
        link.taken = TRUE;
    } else if (code == CONNECTED && !details[0]) {
        link.handle = le16(details + 1);
    } else if (code == DISCONNECTED || (code == CONNECTED && details[0] != NO_ROOM)) {
        memset(&link, 0, sizeof link);
        client->on_link(FALSE);
    }
}

static void on_event(s32 size, void *context) {
    (void)context;
    if (size > 2)
        take_event(events.data[0], events.data + 2);
    if (size >= 0)
        start_transfer(&events, sizeof events.data, on_event);
}

void bluetooth_start(const BluetoothClient *new_client) {
    client = new_client;
    device = IOS_Open("/dev/usb/oh1/57e/305", 0);
    if (device < 0)
        return;
    send_command(RESET, events.zero, 0);
    start_transfer(&incoming, sizeof incoming.data, on_data);
    start_transfer(&events, sizeof events.data, on_event);
}
