/* Each target that plays a guest, on seeded choices. For a longer hunt, FERRY_SEEDS=FIRST-LAST. */
#include "fuzz/guest/guest.h"
#include "fuzz/targets.h"
#include "support/testing.h"

#include <sys/resource.h>

enum { MOST_KILOBYTES = 2 << 20 };

/* Runs a target on so many seeds, of `size` choices each. */
static void play(const char *target, unsigned seeds, size_t size) {
    const char *wanted = getenv("FERRY_SEEDS");
    char *rest = NULL;
    unsigned first = wanted ? strtoul(wanted, &rest, 10) : 1;
    unsigned last = !wanted ? seeds : *rest ? strtoul(rest + 1, NULL, 10) : first;
    uint8_t *choices = alloc_zeroed(size, 1);
    guest_tally = (GuestTally){0};
    for (unsigned seed = first; seed <= last; seed++) {
        if (wanted)
            fprintf(stderr, "%s: seed %u\n", target, seed);
        unsigned state = seed * 0x9E3779B1;
        for (size_t i = 0; i < size; i++)
            choices[i] = rand_r(&state) >> 16;
        assert_int_equal(fuzz_run(target, (Bytes){choices, size}), 1);
    }
    free(choices);
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
    assert_in_range(usage.ru_maxrss, 0, MOST_KILOBYTES);
}

TEST(gamecube_and_wii_registers_take_anything) {
    play("gamecube", 4, 2000);
    assert_true(guest_tally.frames > 20);
}

TEST(gx_records_sound_frames_of_any_commands) {
    play("gx", 4, 6000);
    assert_true(guest_tally.draws > 100 && guest_tally.scenes);
}

TEST(ios_takes_any_request) {
    play("ios", 4, 12000);
    assert_true(guest_tally.answers > 200);
}

TEST(bluetooth_takes_any_packet) {
    play("bluetooth", 3, 5000);
    assert_true(guest_tally.reports > 100);
}

TEST(n64_registers_take_anything) {
    play("n64", 4, 4000);
    assert_true(guest_tally.frames > 20);
}

TEST(rdp_records_sound_frames_of_any_commands) {
    play("rdp", 4, 3000);
    assert_true(guest_tally.draws > 100);
}

TEST(gbi_records_sound_frames_of_any_lists) {
    play("gbi", 6, 5000);
    assert_true(guest_tally.draws > 100 && guest_tally.scenes);
}

TEST(gekko_runs_any_program) {
    play("gekko", 4, 30000);
}

TEST(vr4300_runs_any_program) {
    play("vr4300", 4, 30000);
}

TEST(dsp_runs_any_program) {
    play("dsp-code", 3, 12000);
}

TEST(rsp_runs_any_program) {
    play("rsp-code", 3, 30000);
}

TEST(states_with_changed_fields_are_refused_or_run) {
    play("changed-state", 3, 2000);
    assert_true(guest_tally.states > 3);
}

TEST(drawn_gx_commands_are_valid_vulkan) {
    play("gx-drawn", 1, 1000);
    assert_true(guest_tally.draws);
}

TEST(drawn_rdp_commands_are_valid_vulkan) {
    play("rdp-drawn", 1, 300);
    assert_true(guest_tally.draws);
}

TEST(drawn_gbi_lists_are_valid_vulkan) {
    play("gbi-drawn", 1, 400);
    assert_true(guest_tally.draws);
}

int main(void) {
    return RUN_TESTS();
}
