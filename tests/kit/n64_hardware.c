/* What the Nintendo 64's back end does for a console, where no picture or log would show a fault.
 */
#include "base/file.h"
#include "console/n64/devices.h"
#include "support/testing.h"

enum { START, END, CURRENT, STATUS, START_PENDING = 1 << 10, WORD = 8 };
enum { MOST_FRAMES = 600 };

static N64 *n64;
static N64Rom rom;
static bool is_shown;

static void take_text(void *context, const char *line) {
    (void)context;
    is_shown |= strstr(line, "shown") != NULL;
}

static void start(const char *path, char country, ConsolePak pak) {
    enum { COUNTRY = 0x3E };
    Error error;
    Bytes file = bytes_in(path);
    ((uint8_t *)file.data)[COUNTRY] = country;
    assert_true(n64_rom_parse(file, &rom, &error));
    file_free(&file);
    n64 = n64_create(&rom, &(ConsoleOptions){.text_sink = take_text, .n64.pak = pak}, &error);
    assert_non_null(n64);
    is_shown = false;
}

static int stop(void **state) {
    (void)state;
    n64_destroy(n64);
    n64_rom_free(&rom);
    return 0;
}

static void run(unsigned frames, uint32_t buttons) {
    Error error;
    n64_set_pad(n64, 0, &(Pad){.connected = true, .buttons = buttons});
    while (frames--)
        assert_true(n64_run_frame(n64, &error));
}

static void run_until_shown(uint32_t buttons) {
    for (int frame = 0; !is_shown; frame++) {
        assert_true(frame < MOST_FRAMES);
        run(1, buttons);
    }
}

/* Emulators' RDPs take commands at once. This one fetches a few each time that it is asked how far
 * it is, with the console's registers: a second range can wait behind the one in progress. */
static struct {
    RspBus real;
    uint32_t start, end, current, limit, noted;
    bool start_is_pending, end_is_pending;
    ARRAY(uint64_t) sent; /* Each word, as it was when the RSP handed it over. */
    size_t fetched, laps;
    unsigned seed;
} slow;

static void fetch(size_t words) {
    for (; words; words--, slow.current += WORD) {
        if (slow.current == slow.limit && slow.end_is_pending) {
            slow.current = slow.start, slow.limit = slow.end;
            slow.start_is_pending = slow.end_is_pending = false;
        }
        if (slow.current == slow.limit)
            return;
        assert_true(slow.fetched < slow.sent.count);
        assert_int_equal(load_be64(n64->ram + slow.current), slow.sent.items[slow.fetched++]);
    }
}

static uint32_t read_slowly(void *context, unsigned number) {
    (void)context;
    fetch(rand_r(&slow.seed) % 128);
    return number == CURRENT ? slow.current : slow.start_is_pending * START_PENDING;
}

static void write_slowly(void *context, unsigned number, uint32_t value) {
    if (number == START) {
        assert_false(slow.start_is_pending);
        slow.start = slow.noted = value;
        slow.start_is_pending = true;
        slow.laps++;
    } else {
        for (slow.end = value; slow.noted < value; slow.noted += WORD)
            array_push(&slow.sent, load_be64(n64->ram + slow.noted));
        slow.end_is_pending = slow.start_is_pending;
        slow.limit = slow.start_is_pending ? slow.limit : value;
        fetch(1);
    }
    slow.real.write_rdp(context, number, value);
}

/* The CPU waits for the RDP before it starts the RSP again. */
static void finish_slowly(void *context, bool raised) {
    fetch(SIZE_MAX);
    slow.real.interrupt(context, raised);
}

TEST(the_rsp_never_overwrites_what_a_slow_rdp_has_yet_to_read) {
    start(BUILT "n64_extremes/n64/n64_extremes.z64", 'E', CONSOLE_PAK_NONE);
    RspBus *bus = &n64->rsp->bus;
    slow.real = *bus;
    n64->rsp->core.read_rdp = read_slowly;
    bus->write_rdp = write_slowly, bus->interrupt = finish_slowly;
    run_until_shown(PAD_A);
    fetch(SIZE_MAX);
    assert_int_equal(slow.fetched, slow.sent.count);
    assert_true(slow.laps > 12);
    free(slow.sent.items);
}

TEST(rumble_leaves_a_controller_pak_alone) {
    static uint8_t before[N64_PAK_SIZE];
    start(BUILT "trial/n64/trial.z64", 'E', CONSOLE_PAK_MEMORY);
    memcpy(before, n64->saves[N64_PAKS].data, sizeof before);
    run_until_shown(0);
    run(6, PAD_B);
    assert_memory_equal(before, n64->saves[N64_PAKS].data, sizeof before);
    run(6, 0);

    n64->options.n64.pak = CONSOLE_PAK_RUMBLE;
    run(6, PAD_B);
    assert_true(n64->state.controllers[0].rumbling);
    run(6, 0);
    assert_false(n64->state.controllers[0].rumbling);
}

TEST(a_pal_console_gets_its_own_timing_and_pitch) {
    start(BUILT "trial/n64/trial.z64", 'P', CONSOLE_PAK_NONE);
    run(10, 0);
    assert_float_equal(n64_retrace_rate(n64), 50, 0.1);
    assert_float_equal((float)n64_video_clock(n64) / (n64->state.ai.divider + 1), 32000, 16);
}

int main(void) {
    return RUN_TESTS(.tear_down = stop);
}
