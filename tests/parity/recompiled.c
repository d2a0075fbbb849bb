/* A recompiled game as the port: seeded through a patch or whole, recorded, and run against itself.
 */
#include "testing.h"

#define PORT "ferry play counter.elf --parity --cpu interpreter"

static int start(void **state) {
    shell_start(state);
    shell("cp \"$FERRY_FOLDER\"/tests/parity/counter.elf " HERE "/patches/hooks.c .; mkdir states;"
          "cat >parity.ini <<'END'\n"
          "[port]\ncommand = " PORT " $PORT_WORDS\n[original a]\nsymbols = counter.elf\n"
          "[observables]\nlevel = s32 level\nticks = s32 ticks\nreach = s32 reach\ntwice = s32/0.5 "
          "level\n"
          "[class play]\nseed = level\ngate = ticks == original.ticks\n"
          "[channel all]\nkind = fields\nof = reach, twice\n"
          "[harvest later]\nwhen = ticks > 4\n[sequence run]\nticks = 12\nEND");
    return 0;
}

TEST(harvested_states_seed_the_port_whole_or_through_a_patch) {
    shell("PORT_WORDS='--patch hooks.c --set patch-hooks.cheat=on' ferry record --port --no-images "
          "--harvest >new.ini;"
          "cat new.ini >>parity.ini; grep -c '^.state later-run-' new.ini | grep -x 1;"
          "grep -c '\"cues\":.42.' report/recordings/run/port/ticks.jsonl | grep -x 1; ferry "
          "compare --filter later");
    assert_reported("rows/0/note", "The gate was met at tick 0.");
    assert_reported("rows/0/score", "1.0");

    shell("echo '1 write u32 level = 5' >in; echo '2 write u32 level = 5' >>in;"
          "ferry play counter.elf --headless --video none --cpu interpreter --frames 6 --input in "
          "--save-state states/five;"
          "printf '[state five]\\nfile = five\\n' >>parity.ini; PORT_WORDS='--patch hooks.c' ferry "
          "compare --filter five");
    assert_contains(reported("rows/five/channels/all/fields/reach/port"), "50");
    assert_reported("rows/five/channels/all/fields/twice/port", "10");
    assert_reported("rows/five/score", "1.0");
    shell("sed -i '/^seed/d' parity.ini; PORT_WORDS='--patch hooks.c' ferry compare --filter five");
    assert_contains(reported("rows/five/reason"), "the port wants level");
}

TEST(two_runs_part_at_the_frame_and_address_of_a_patchs_write) {
#define TWO "ferry compare counter.elf --frames 10 --both cpu=interpreter --second patch=hooks.c "
    assert_contains(shell(TWO).out, "the same memory after each of 10 frames");
    Result result = shell_run(TWO "--both symbols=counter.elf --second set=patch-hooks.cheat=on");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "frame   7\naddress 0x80");
    assert_contains(result.out, " level+0x3\nfirst   00000001\nsecond  00000002\n");
    assert_refused("ferry compare absent.dol --frames 1", 1, "absent.dol");
    assert_refused("ferry compare --ignore 0x80000000+4", 2, "--ignore needs --frames");
    assert_refused("ferry play --parity </dev/null", 2, "--parity is for");
}

int main(void) {
    return RUN_TESTS(.set_up = start, .tear_down = shell_stop);
}
