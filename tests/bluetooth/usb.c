/* The controller through IOS, in a Wii whose program only waits. */
#include "console/gamecube/boot.h"
#include "console/wii/devices.h"

#include "bluetooth/testing.h"

enum { CONTROL, BULK, INTERRUPT };
/* Each request has a block of RAM, with these parts. */
enum { BLOCKS = 0x100000, BLOCK_SIZE = 0x400, VECTORS = 0x20, ENDPOINT = 0x40, DATA = 0x60 };

static Wii *wii;
static uint32_t next_block, descriptor;
static int loudest;

static uint8_t *ram(uint32_t address) {
    return machine_ram(wii_machine(wii), address, 1);
}

static void store_words(uint32_t address, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        store_be32(ram(address + 4 * i), words[i]);
}

static uint32_t submit(IosCommand command, uint32_t code, uint8_t endpoint, Bytes data) {
    uint32_t at = next_block;
    next_block += BLOCK_SIZE;
    store_words(at,
                (uint32_t[]){command, 0, descriptor, command == IOS_OPEN ? at + DATA : code, 1, 1,
                             at + VECTORS},
                7);
    store_words(at + VECTORS, (uint32_t[]){at + ENDPOINT, 1, at + DATA, data.size}, 4);
    *ram(at + ENDPOINT) = endpoint;
    memcpy(ram(at + DATA), data.data, data.size);
    ios_serve(wii, at);
    return at;
}

static uint32_t ask_for_event(size_t room) {
    static const uint8_t empty[PACKET_LIMIT];
    return submit(IOS_IOCTLV, INTERRUPT, 0x81, (Bytes){empty, room});
}

static int32_t result_of(uint32_t request) {
    const Ipc *ipc = &wii->state.ipc;
    for (unsigned i = 0; i < ipc->answer_count; i++)
        if (ipc->answers[i].address == request)
            return ipc->answers[i].result;
    return IOS_LATER;
}

static Packet received(uint32_t request) {
    Packet packet = {0};
    packet_add(&packet, (Bytes){ram(request + DATA), MAX(result_of(request), 0)});
    return packet;
}

static void run(unsigned frames) {
    Error error;
    while (frames--)
        assert_true(gamecube_run_frame(wii->gamecube, &error));
}

static void listen_to(void *context, const SoundSample *samples, size_t count, double rate) {
    (void)context, (void)rate;
    for (size_t i = 0; i < count; i++)
        loudest = MAX(loudest, samples[i].left);
}

static int start(void **state) {
    (void)state;
    Error error;
    wii = wii_create(&(ConsoleOptions){.sound_sink = listen_to}, &error);
    assert_non_null(wii);
    ExecutableSegment loop = {0x80003100, BYTES(0x48, 0, 0, 0)};
    boot_executable(wii->gamecube, &(Executable){.entry = loop.address, .segments = {&loop, 1, 1}});
    next_block = BLOCKS;
    descriptor = result_of(submit(IOS_OPEN, 0, 0, bytes_of_text("/dev/usb/oh1/57e/305")));
    assert_in_range(descriptor, 0, IOS_FILES - 1);
    /* The program never collects its answers, so this one occupies the mailbox. */
    run(1);
    return 0;
}

static int stop(void **state) {
    (void)state;
    wii_destroy(wii);
    return 0;
}

TEST(a_read_waits_for_its_event_and_a_short_one_leaves_the_rest) {
    uint32_t first = ask_for_event(4), second = ask_for_event(64);
    run(1);
    assert_int_equal(result_of(first), IOS_LATER);
    assert_int_equal(result_of(submit(IOS_IOCTLV, CONTROL, 0x20, BYTES(0x03, 0x0C, 0))), 3);
    run(1);
    assert_starts(received(first), 0x0E, 4, 1, 0x03);
    assert_starts(received(second), 0x0C, 0);
    assert_int_equal(result_of(second), 2);
}

TEST(a_remote_calls_once_the_program_listens) {
    assert_false(bluetooth_set_remote(wii, 2, &(Remote){.connected = true}));
    submit(IOS_IOCTLV, CONTROL, 0x20, BYTES(0x1A, 0x0C, 1, 2));
    ask_for_event(64);
    uint32_t call = ask_for_event(64);
    run(6);
    assert_starts(received(call), 0x04, 10, 3, 0, 0, 0x1D, 0x19, 0);
}

TEST(reads_are_limited_and_closing_drops_them) {
    uint32_t first = ask_for_event(64);
    for (int i = 1; i < BLUETOOTH_READS; i++)
        ask_for_event(64);
    assert_int_equal(result_of(ask_for_event(64)), IOS_QUEUE_FULL);
    assert_int_equal(result_of(submit(IOS_IOCTLV, BULK, 0x05, BYTES(0))), IOS_INVALID);
    submit(IOS_IOCTLV, CONTROL, 0x20, BYTES(0x03, 0x0C, 0));
    submit(IOS_CLOSE, 0, 0, BYTES(0));
    run(1);
    assert_int_equal(result_of(first), IOS_LATER);
}

TEST(the_motor_and_the_speaker_reach_the_player) {
    Wiimote *wiimote = &wii->state.bluetooth.hci.links[1].wiimote;
    Packet answers = {0};
    wiimote_receive(wiimote, BYTES(0x14, 4), &answers);
    wiimote_receive(wiimote, BYTES(0x16, 4, 0xA2, 0, 1, 5, 0, 0x40, 0xD0, 0x07, 0xFF), &answers);
    wiimote_receive(wiimote, BYTES(0x18, 3 << 3 | 1, 100, 100, 100), &answers);
    assert_true(bluetooth_rumble(wii, 1) && !bluetooth_rumble(wii, 0));
    run(3);
    assert_int_equal(loudest, 100 * 256);
}

int main(void) {
    return RUN_TESTS(.set_up = start, .tear_down = stop);
}
