/* Plays the console's Bluetooth stack, with packets spelt out as the specification gives them. */
#include "console/wii/bluetooth/bluetooth.h"

#include "bluetooth/testing.h"

static Bluetooth bluetooth;
static Hci *const hci = &bluetooth.hci;

#define ADDRESS(remote) 1 + (remote), 0, 0, 0x1D, 0x19, 0

static Packet take(PacketQueue *queue) {
    Packet packet;
    packet.size = packet_queue_take(queue, packet.data, sizeof packet.data);
    return packet;
}
#define event() take(&hci->events)

static void send_command(uint16_t opcode, Bytes parameters) {
    Packet packet = {3, {LE16(opcode), parameters.size}};
    packet_add(&packet, parameters);
    hci_command(hci, packet_bytes(&packet));
}
#define command(opcode, ...) send_command(opcode, BYTES(__VA_ARGS__))

/* To the first remote. */
static void send_frame(uint16_t channel, Bytes body) {
    Packet packet = {8, {0x00, 0x21, LE16(body.size + 4), LE16(body.size), LE16(channel)}};
    packet_add(&packet, body);
    hci_send_data(hci, packet_bytes(&packet));
}
#define frame(channel, ...) send_frame(channel, BYTES(__VA_ARGS__))

/* The next frame from it, starting with its channel. */
static Packet reply(void) {
    Packet packet = take(&hci->data), body = {0};
    assert_starts(packet, 0x00, 0x21, LE16(packet.size - 4), LE16(packet.size - 8));
    packet_add(&body, (Bytes){packet.data + 6, packet.size - 6});
    return body;
}

static void step(unsigned count) {
    while (count--)
        hci_step(hci, false);
}

static void start(unsigned remotes, uint8_t scan) {
    bluetooth = (Bluetooth){0};
    hci_init(hci);
    for (unsigned i = 0; i < remotes; i++)
        hci->links[i].wiimote.input.connected = true;
    command(0x0C1A, scan);
    assert_starts(event(), 0x0E, 4, 1, 0x1A, 0x0C, 0);
    step(WIIMOTE_RATE / 10);
}

static void configure(uint8_t ours, uint8_t theirs) {
    Packet request = reply();
    assert_starts(request, 1, 0, 4, request.data[3], 8, 0, ours, 0, 0, 0, 1, 2, 185, 0);
    frame(1, 5, request.data[3], 6, 0, theirs, 0, 0, 0, 0, 0, 4, 9, 8, 0, theirs, 0, 0, 0, 1, 2,
          0x80, 2);
    assert_starts(reply(), 1, 0, 5, 9, 10, 0, ours, 0, 0, 0, 0, 0, 1, 2, 0x80, 2);
}

static void accept_channel(uint8_t service, uint8_t ours) {
    step(1);
    Packet request = reply();
    uint8_t id = request.data[3], theirs = request.data[8];
    assert_starts(request, 1, 0, 2, id, 4, 0, service, 0);
    frame(1, 3, id, 8, 0, ours, 0, theirs, 0, 1, 0, 0, 0); /* Pending. */
    frame(1, 3, id, 8, 0, ours, 0, theirs, 0, 0, 0, 0, 0);
    configure(ours, theirs);
}

static void accept_remote(void) {
    assert_starts(event(), 0x04, 10, ADDRESS(0), 0x04, 0x25, 0, 1);
    command(0x0409, ADDRESS(0), 0);
    assert_starts(event(), 0x0F, 4, 0, 1, 0x09, 0x04);
    assert_starts(event(), 0x12, 8, 0, ADDRESS(0), 0);
    assert_starts(event(), 0x03, 11, 0, 0x00, 0x01, ADDRESS(0), 1, 0);
    accept_channel(0x11, 0x70);
    accept_channel(0x13, 0x71);
    assert_starts(event(), 0x13, 5, 1, 0x00, 0x01, 1, 0);
    hci->events.used = 0;
}

TEST(the_controller_describes_itself_and_keeps_its_settings) {
    start(0, 0);
    send_command(0x1005, (Bytes){0});
    assert_starts(event(), 0x0E, 11, 1, 0x05, 0x10, 0, 0x53, 0x01, 64, 10, 0, 0, 0);
    command(0x0C24, 4, 5, 6);
    event();
    send_command(0x0C23, (Bytes){0});
    assert_starts(event(), 0x0E, 7, 1, 0x23, 0x0C, 0, 4, 5, 6);
    command(0x0C0D, 0, 0, 0, 0, 0, 0, 1);
    assert_starts(event(), 0x15, 1 + 4 * 22, 4, ADDRESS(0));
    assert_starts(event(), 0x0E, 8, 1, 0x0D, 0x0C, 0, 16, 0, 4, 0);
    command(0xFC4C, 1, 2, 3);
    assert_starts(event(), 0x0E, 4, 1, 0x4C, 0xFC, 0);
    command(0x0406, 0, 1, 0x13);
    assert_starts(event(), 0x0F, 4, 2, 1, 0x06, 0x04);
    command(0x0C35, 1, 0, 1, 1, 0);
    assert_int_equal(event().size, 0);
}

TEST(remotes_call_in_turn_and_report_on_the_interrupt_channel) {
    start(2, 2);
    accept_remote();
    hci->links[0].wiimote.input.buttons = REMOTE_B;
    step(1);
    assert_starts(reply(), 0x71, 0, 0xA1, 0x30, 0, 4);
    assert_starts(event(), 0x04, 10, ADDRESS(1));
    frame(0x41, 0x52, 0x15, 0);
    assert_starts(reply(), 0x70, 0, 0);
    assert_starts(reply(), 0x71, 0, 0xA1, 0x20);
    hci_send_data(hci, BYTES(0x00, 0x21, 5, 0, 3, 0, 0x42, 0, 0xA2));
    hci_send_data(hci, BYTES(0x00, 0x11, 2, 0, 0x11, 0x12));
    assert_starts(reply(), 0x71, 0, 0xA1, 0x22, 0, 4, 0x11, 0);
}

TEST(a_remote_that_was_sent_away_returns_on_a_button) {
    start(1, 2);
    accept_remote();
    command(0x0406, 0x00, 0x01, 0x13);
    event();
    assert_starts(event(), 0x05, 4, 0, 0x00, 0x01, 0x16);
    step(10 * WIIMOTE_RATE);
    assert_int_equal(event().size, 0);
    hci->links[0].wiimote.input.buttons = REMOTE_A;
    step(1);
    accept_remote();
    hci->links[0].wiimote.input.connected = false;
    step(1);
    assert_starts(event(), 0x05, 4, 0, 0x00, 0x01, 0x15);
}

static void find_and_connect(void) {
    start(1, 0);
    command(0x0401, 0x00, 0x8B, 0x9E, 1, 0);
    step(2 * WIIMOTE_RATE);
    event();
    assert_starts(event(), 0x02, 15, 1, ADDRESS(0));
    assert_starts(event(), 0x01, 1, 0);
    command(0x0405, ADDRESS(0), 0x18, 0xCC, 1, 0, 0, 0, 0);
    event();
    assert_starts(event(), 0x03, 11, 0, 0x00, 0x01);
}

TEST(a_console_can_find_a_remote_and_pair_afresh) {
    find_and_connect();
    command(0x0419, ADDRESS(0), 1, 0, 0, 0);
    event();
    assert_string_equal(event().data + 9, "Nintendo RVL-CNT-01");
    command(0x0C12, ADDRESS(0), 0);
    assert_starts(event(), 0x0E, 6, 1, 0x12, 0x0C, 0, 1, 0);
    command(0x0411, 0x00, 0x01);
    event();
    assert_starts(event(), 0x17, 6, ADDRESS(0));
    command(0x040C, ADDRESS(0));
    assert_starts(event(), 0x0E, 10, 1, 0x0C, 0x04, 0, ADDRESS(0));
    assert_starts(event(), 0x16, 6, ADDRESS(0));
    command(0x040D, ADDRESS(0), 6, ADDRESS(0));
    event();
    assert_starts(event(), 0x18, 23, ADDRESS(0));
    assert_starts(event(), 0x06, 3, 0, 0x00, 0x01);
}

TEST(service_discovery_gives_the_hid_record_in_parts) {
    find_and_connect();
    frame(1, 2, 7, 4, 0, 1, 0, 0x60, 0);
    assert_starts(reply(), 1, 0, 3, 7, 8, 0, 0x40, 0, 0x60, 0, 0, 0);
    configure(0x60, 0x40);
    frame(0x40, 2, 0, 1, 0, 8, 0x35, 3, 0x19, 0x11, 0x24, 0, 9, 0);
    assert_starts(reply(), 0x60, 0, 3, 0, 1, 0, 9, 0, 1, 0, 1, 0, 1, 0, 0, 0);
    Packet record = {0}, continuation = {1, {0}};
    do {
        Packet request = {0};
        packet_add(&request, BYTES(4, 0, 2, 0, 11 + continuation.size, 0, 1, 0, 0, 1, 0, 0x35, 3,
                                   0x09, 2, 6));
        packet_add(&request, packet_bytes(&continuation));
        send_frame(0x40, packet_bytes(&request));
        Packet part = reply();
        size_t size = load_be16(part.data + 7);
        packet_add(&record, (Bytes){part.data + 9, size});
        continuation.size = 0;
        packet_add(&continuation, (Bytes){part.data + 9 + size, part.size - 9 - size});
    } while (continuation.data[0]);
    /* A real remote's descriptor has 0xD9 bytes. */
    assert_starts(record, 0x36, 0, 0xE4, 0x09, 2, 6, 0x35, 0xDF, 0x35, 0xDD, 0x08, 0x22, 0x25, 0xD9,
                  5, 1);
    assert_int_equal(record.size, 3 + 0xE4);
    frame(0x40, 4, 0, 3, 0, 12, 0, 9, 0, 0, 1, 0, 0x35, 3, 0x09, 0, 0, 0);
    assert_starts(reply(), 0x60, 0, 1, 0, 3, 0, 2, 0, 2);
}

TEST(a_program_that_reads_nothing_gets_no_pile_of_stale_reports) {
    start(1, 2);
    accept_remote();
    frame(0x42, 0xA2, 0x12, 4, 0x37);
    step(WIIMOTE_RATE);
    assert_in_range(hci->data.used, 1, 300);
}

static void visit(void *object, State *state) {
    state_struct(state, "bluetooth", &bluetooth_table, object);
}

/* Mostly bytes that mean something, so that the packets get past the first checks. */
static Bytes random_bytes(uint8_t *data, size_t size, unsigned *seed) {
    static const uint8_t likely[] = {0,    0,    0,    1,    1,    2,    3,    4,    4,    5,
                                     6,    8,    0x09, 0x11, 0x13, 0x19, 0x33, 0x35, 0x37, 0x3E,
                                     0x40, 0x41, 0x42, 0xA2, 0xA4, 0xA6, 0xB0, 0xF0, 0xFE};
    for (size_t i = 0; i < size; i++)
        data[i] = rand_r(seed) % 8 ? likely[rand_r(seed) % COUNT_OF(likely)] : rand_r(seed);
    return (Bytes){data, size};
}

static void send_something(unsigned *seed) {
    size_t size = 3 + rand_r(seed) % (rand_r(seed) % 16 ? 24 : 400);
    uint8_t *data = alloc_zeroed(size, 1);
    Bytes bytes = random_bytes(data, size, seed);
    unsigned kind = rand_r(seed) % 8;
    if (kind == 0) {
        data[0] = rand_r(seed) % 0x48, data[1] = rand_r(seed) % 6 << 2, data[2] = size - 3;
        memcpy(data + 3, rand_r(seed) % 2 ? "\0\1\0\0\0\0" : "\1\0\0\x1D\x19\0", MIN(size - 3, 6U));
        hci_command(hci, bytes);
    } else if (kind == 1) {
        data[0] = 0, data[1] = rand_r(seed) % 2 ? 0x21 : 0x11;
        hci_send_data(hci, bytes);
    } else if (kind < 5) {
        send_frame(kind == 2 ? 1 : 0x40 + kind - 3, bytes);
    } else {
        data[0] = 0xA2, data[1] = 0x10 + rand_r(seed) % 12;
        send_frame(0x42, bytes);
    }
    free(data);
}

TEST(random_packets_leave_a_state_that_can_be_saved_and_a_controller_that_works) {
    for (unsigned round = 0, seed = 1; round < 150; round++) {
        start(1, 2);
        accept_remote();
        frame(1, 2, 7, 4, 0, 1, 0, 0x60, 0);
        hci->links[0].wiimote.input =
            (Remote){true, .pointing = true, .motion_plus = round & 4, .extension = round % 3};
        for (int i = 0; i < 1000; i++) {
            send_something(&seed);
            step(1);
            SoundSample samples[16] = {0};
            wiimote_speaker_mix(&hci->links[0].wiimote.session.speaker, samples, 16, 32000);
            while (round % 8 && (event().size || take(&hci->data).size)) {
            }
        }
        Bytes saved;
        Error error;
        if (!state_save(visit, &bluetooth, &saved, &error) ||
            !state_load(visit, &bluetooth, saved, STATE_VERSION, &error))
            fail_msg("%s", error.message);
        free((void *)saved.data);
        send_command(0x0C03, (Bytes){0});
        assert_starts(event(), 0x0E, 4, 1, 0x03, 0x0C, 0);
    }
}

int main(void) {
    return RUN_TESTS();
}
