/* Packets for the Bluetooth controller, and through it for each layer of a remote. */
#include "console/wii/bluetooth/bluetooth.h"
#include "fuzz/guest/guest.h"

enum { HANDLE = 0x100, SIGNALS = 1, SDP = 0x40, CONTROL, INTERRUPT, STEP = 729000000 / 200 };

static int32_t file;
static unsigned remote;

static int32_t transfer(unsigned code, uint8_t endpoint, Bytes data) {
    GuestBuffer in = guest_place(BYTES(endpoint));
    return guest_call(file, code, in, guest_place(data));
}

static void send_command(uint16_t opcode, Bytes parameters) {
    Packet packet = {3, {LE16(opcode), one_in(16) ? below(256) : parameters.size}};
    packet_add(&packet, parameters);
    transfer(0, 0x20, packet_bytes(&packet));
}

/* Sometimes in two fragments, or with a wrong length. */
static void send_frame(unsigned channel, Bytes body) {
    uint16_t length = one_in(64) ? any_word() : body.size;
    Packet frame = {4, {LE16(length), LE16(channel)}};
    packet_add(&frame, body);
    size_t first = one_in(8) ? below(frame.size) : frame.size;
    for (size_t start = 0, end = first; start < frame.size; start = end, end = frame.size) {
        Packet packet = {4, {LE16(HANDLE + remote + (start ? 0x1000 : 0x2000)), LE16(end - start)}};
        packet_add(&packet, (Bytes){frame.data + start, end - start});
        transfer(1, 0x02, packet_bytes(&packet));
    }
}

static void send_signal(uint8_t code, Bytes data) {
    Packet packet = {4, {code, 1, LE16(data.size)}};
    packet_add(&packet, data);
    send_frame(SIGNALS, packet_bytes(&packet));
}

static void add_noise(Packet *packet, size_t most) {
    uint8_t noise[256];
    size_t size = one_in(8) ? below(sizeof noise) : most;
    fill_with_noise(noise, size);
    packet_add(packet, (Bytes){noise, size});
}

static void read_packets(void) {
    static const uint8_t room[PACKET_LIMIT];
    for (unsigned endpoint = 0x81; endpoint <= 0x82; endpoint++) {
        Bytes buffer = {room, one_in(8) ? 1 + below(16) : sizeof room};
        for (unsigned left = 64; left && transfer(2, endpoint, buffer) > 0; left--)
            guest_tally.reports += endpoint == 0x82;
    }
}

static Packet address_of_remote(void) {
    return (Packet){6, {remote + 1, 0, 0, 0x1D, 0x19, 0}};
}

static void connect_remote(void) {
    static const uint8_t services[] = {0x01, 0x11, 0x13};
    remote = below(HCI_REMOTES);
    console_set_pad(guest.console, remote, &(Pad){.remote.connected = true});
    Packet call = address_of_remote();
    add_noise(&call, 7);
    send_command(0x0405, packet_bytes(&call));
    for (unsigned i = 0; i < COUNT_OF(services); i++) {
        send_signal(2, BYTES(LE16(services[i]), LE16(0x80 + i)));
        send_signal(4, BYTES(LE16(SDP + i), 0, 0));
        send_signal(5, BYTES(LE16(SDP + i), 0, 0));
    }
}

static void prepare(void) {
    file = guest_open(bluetooth_device.path);
    connect_remote();
}

static void command_controller(void) {
    static const uint16_t groups[] = {0x0400, 0x0400, 0x0800, 0x0C00, 0x1000, 0x1400, 0xFC00};
    Packet parameters = one_in(2) ? address_of_remote() : (Packet){2, {LE16(HANDLE + remote)}};
    parameters.size *= !one_in(4);
    add_noise(&parameters, 22);
    uint16_t opcode = any_of(groups);
    opcode += below(opcode == 0x0C00 ? 0x48 : 0x20);
    send_command(opcode, packet_bytes(&parameters));
}

static void signal_remote(void) {
    Packet data = {0};
    for (unsigned left = below(5); left; left--)
        packet_add(&data, BYTES(one_in(2) ? SDP + below(4) : below(20), 0));
    if (one_in(4))
        add_noise(&data, 0);
    send_signal(below(13), packet_bytes(&data));
}

static void ask_for_services(void) {
    Packet request = {5, {2 + 2 * below(3)}};
    packet_add(&request,
               request.data[0] == 4 ? BYTES(0, 1, 0, below(3)) : BYTES(0x35, 3, 0x19, 0x01, 0x00));
    packet_add(&request, BYTES(0, below(256), 0x35, 5, 0x0A, 0, 0, 0xFF, 0xFF, 2));
    uint16_t place = below(1024);
    packet_add(&request, BYTES(BE16(place)));
    for (unsigned left = below(3); left; left--) {
        uint8_t *byte = &request.data[below(request.size)];
        *byte = below(256);
    }
    send_frame(SDP, packet_bytes(&request));
}

/* Memory is read and written at the registers that mean something. */
static void send_report(void) {
    static const uint8_t devices[] = {0x00, 0xA2, 0xA4, 0xA6, 0xB0};
    static const uint8_t places[] = {0x00, 0x01, 0x30, 0x33, 0x40, 0xF0, 0xF1, 0xFE, 0xFF};
    bool control = one_in(8);
    Packet report = {3, {control ? 0x52 : 0xA2, 0x10 + below(12)}};
    report.data[2] = one_in(2) ? 0xA4 : below(256);
    if (report.data[1] == 0x12) {
        packet_add(&report, BYTES(0x30 + below(16)));
    } else if (one_in(2) || report.data[1] == 0x16 || report.data[1] == 0x17) {
        report.data[1] = 0x16 + one_in(4);
        packet_add(&report, BYTES(any_of(devices), 0));
        packet_add(&report, BYTES(any_of(places)));
        packet_add(&report, BYTES(below(17)));
        packet_add(&report, BYTES(one_in(2) ? below(8) : 0x55));
    }
    add_noise(&report, 20);
    send_frame(control ? CONTROL : INTERRUPT, packet_bytes(&report));
}

static void let_remotes_step(void) {
    guest_run_ticks(STEP * (1 + below(16)));
}

const GuestPlan plan_bluetooth = {prepare,
                                  {{4, let_remotes_step},
                                   {1, guest_end_frame},
                                   {2, guest_touch_pad},
                                   {4, read_packets},
                                   {1, connect_remote},
                                   {8, command_controller},
                                   {3, signal_remote},
                                   {3, ask_for_services},
                                   {24, send_report}}};
