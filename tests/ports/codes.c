/* Lists of codes, on a machine that runs nothing. */
#include "base/file.h"
#include "mods/mods.h"
#include "support/testing.h"

#include <unistd.h>

enum { RAM_SIZE = 1 << 20 };

static const uint8_t rom[0x1000] = {0x80, 0x37, 0x12, 0x40, [0x13] = 1, [0x17] = 2, [0x3E] = 'E'};
static Machine *machine;
static Error error;

/* Before it, the words from 0x80010000 are 0x11223344 and a pointer to 0x80020000. */
static bool run(Bytes text, bool is_rom, const char *enabled, unsigned frames) {
    char path[] = "codes.XXXXXX";
    close(mkstemp(path));
    FILE *file = fopen(path, "wbe");
    assert_true(file && fwrite(text.data, text.size, 1, file) && !fclose(file));
    ConsoleGame game = {.program = is_rom ? (Bytes){rom, sizeof rom} : bytes_of_text("a program")};
    ModSwitches switches = {&(ModSwitch){enabled, .on = true}, .count = !!enabled};
    Mods *mods = mods_apply(&(Mod){"list", .path = path}, 1, &switches, NULL, false, &game, &error);
    unlink(path);
    uint8_t *ram = memset(machine_ram(machine, 0, RAM_SIZE), 0, 0x30000);
    store_be64(ram + 0x10000, 0x1122334480020000);
    while (mods && frames--)
        mods_frame(mods, machine, &(Pad){.buttons = frames ? PAD_L | PAD_R | PAD_Z : 0});
    mods_destroy(mods);
    return mods;
}

static uint64_t outcome(void) {
    return load_be64(machine_ram(machine, 0x20000, 8));
}

#define AR "[ActionReplay]\n+$Code\n"

/* What two frames leave at 0x80020000. */
static const struct {
    bool is_rom;
    const char *text;
    uint64_t outcome;
} cases[] = {
    {0, "00020001 000200AB\n02020006 0000CDEF", 0x00ABABAB0000CDEF},
    {0, "06020001 00000003\n41424344 00000000", 0x0041424300000000},
    {0, "08020000 00000010\n00030002 00000001", 0x1000110012001300},
    {0, "20010000 11223344\n04020000 00000001\n2A010001 FF000022\n04020004 00000002", 1ULL << 32},
    {0, "24010000 20000000\n04020000 00000001\nE2100000 00000000\n04020004 00000002", 2},
    {0, "48000000 80010004\nDE000000 80008180\n14000004 00000007\nE0000000 80008000", 7},
    {0,
     "4A000000 80020000\n60000002 00000000\n10000000 00000009\n4A100000 00000002\n"
     "62000000 00000000",
     0x0900090009000000},
    {0, "82100001 80010002\n86000001 00000001\n84200001 80020004", 0x3345},
    {0, "80100002 00000005\n84000012 80020006", 0x0A0A},
    {0, "80000000 80010000\n8A00040F 00020004", 0x11223344},
    {0, "A8000000 00000001\n04020004 00000001", 1},
    {0, "66000001 00000000\n04020000 00000001\n04020004 00000002", 2},
    {0, "C6020004 80020000", 0x4BFFFFFC},
    {0, "C2020004 00000001\n60000000 00000000", 0x4BFE1854},
    {0, "F6000001 80008003\n11223344 80020000\n14010004 00000006", 6},
    {0, AR "00020000 000002AB\n04020004 00000005", 0xABABAB0000000005},
    {0, AR "00020000 18000000\n04020004 00000005\n00000000 00000000\n04020004 00000006", 5},
    {0, AR "20010000 000000FE\n04020000 00000001\n24010000 FFFFFFFE\n04020004 00000002", 2},
    {0, AR "42010004 00031234", 0x1234},
    {0, AR "84020004 00000003\n86020000 3F800000", 0x4000000000000006},
    {0, AR "0C010000 00000000\n04020000 00000001\n04020004 00000002", 2},
    {0, AR "8A010000 00000000\n04020000 00000001\n00000000 40000000\n04020004 00000002", 2},
    {0, AR "00000000 82020000\n00000001 02020002", 0x0001000000030000},
    {0, AR "00000000 86020004\n80010000 00000004", 0x11223344},
    {0, "[OnFrame]\n$A\n0x80020000:word:0x12\n0x80020004:dword:1:2\n[OnFrame_Enabled]\n$A",
     0x12ULL << 48},
    {0, "\xEF\xBB\xBFGSBEFY\r\nTitle\r\n\r\nAdd #1 [me]\r\n* 0402000400000abc # why\r\nA note\r\n",
     0xABC},
    {1, "Lives\n80020000 0012\nA1020006 3456", 0x1200000000003456},
    {1, "D0010000 0011\n80020007 0001\nD3010000 1122\n80020006 0001", 1},
    {1, "80020006 0002\n88020006 0001\n88020007 0001", 0x0201},
    {1, "50000302 0001\n80020000 0005", 0x0500060007000000},
};

TEST(each_type_does_what_its_device_does) {
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (!run(bytes_of_text(cases[i].text), cases[i].is_rom, NULL, 2))
            fail_msg("%s", error.message);
        if (outcome() != cases[i].outcome)
            fail_msg("%s\nleaves %016llX", cases[i].text, (unsigned long long)outcome());
    }
}

TEST(codes_are_picked_by_name) {
    static const char list[] = "Star #1\n04020000 00000001\nStar #2\n04020004 00000002\n\n"
                               "Colour\n04020004 XXXXXXXX\n";
    assert_true(run(bytes_of_text(list), false, "star 2", 1));
    assert_int_equal(outcome(), 2);
    assert_false(run(bytes_of_text(list), false, "Colour", 1));
    assert_contains(error.message, ":7: the code 'Colour'");

    static const char database[] = "crc 00000001-00000003-C:45\n cn Laps\n  80020000 0001\n"
                                   "crc 00000001-00000002-C:45\ngn Game\n cn Laps\n"
                                   "  80020007 ???? 0001:\"One\",0002:\"Two\"\n";
    assert_true(run(bytes_of_text(database), true, "Laps=Two", 1));
    assert_int_equal(outcome(), 2);
    assert_false(run(bytes_of_text(database), true, "Laps", 1));
    assert_contains(error.message, "needs a value");
}

#define ONE "\n04020000 00000001\n"
#define TWO "\n04020004 00000002\n"

TEST(lists_are_read_as_people_write_them) {
    static const struct {
        const char *text, *enabled;
        uint64_t outcome;
    } lists[] = {
        {"A\n04020000 00000001 04020004 00000002", NULL, 0x100000002},
        {"Feedback" ONE "\n1000000 coins" TWO, "1000000 coins", 2},
        {"Exceeded" ONE "99999999 Score" TWO, "Exceeded", 0x100000000},
        {"[Wide]" ONE "[Fast]" TWO, NULL, 0x100000002},
        {"[Wide]" ONE "[60 FPS]\nA note" TWO, "60 fps", 2},
        {"A" ONE "\n[PAL] B" TWO, NULL, 0x100000002},
        {"[Action Replay]\nA" ONE "00000000 00000000\n\nB" TWO, NULL, 0x100000002},
        {"[ActionReplay]\nA" ONE "\nB" TWO, "B", 2},
        {"[ Gecko ]\nA note\n$A" ONE "$B" TWO "[ Gecko_Enabled ] # On\n$B", NULL, 2},
        {"[Speedhacks]\n0x80020000=200\n[Gecko]\n$A" ONE "$B" TWO
         "[Gecko_Enabled]\n$B\n[Gecko_RetroAchievements_Verified]\n$A\n$B",
         NULL, 2},
    };
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (!run(bytes_of_text(lists[i].text), false, lists[i].enabled, 1))
            fail_msg("%s", error.message);
        if (outcome() != lists[i].outcome)
            fail_msg("%s\nleaves %016llX", lists[i].text, (unsigned long long)outcome());
    }
}

TEST(what_cannot_run_is_refused_with_its_line) {
    static const char *const texts[][2] = {
        {"A\n0402000 00000001", ":2: the code 'A' needs a line such as"},
        {"A" ONE "402004 00000001", ":3: the code 'A' needs a line such as"},
        {"A" ONE "04020004 rrggbbaa", ":3: the code 'A' needs a line such as"},
        {"A\nC2020000 00000002\n60000000 00000000", ":2: the code 'A' has fewer lines"},
        {"A\n0A020000 00000002", "[ActionReplay]"},
        {AR "ABCD-EFGH-JKMNP", ":3: the code 'Code' is encrypted"},
        {"Only words", "is not an IPS"},
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_false(run(bytes_of_text(texts[i][0]), false, NULL, 1));
        assert_contains(error.message, texts[i][1]);
    }
}

TEST(no_code_harms_the_host) {
    assert_true(run(bytes_of_text("04020004 00000001\n6620FFFF 00000000"), false, NULL, 1));
    assert_int_equal(outcome(), 1);
    unsigned seed = 1;
    for (size_t i = 0; i < 1500; i++) {
        Bytes text = mutate(cases[i % COUNT_OF(cases)].text, &seed);
        error.kind = ERROR_NONE;
        assert_true(run(text, cases[i % COUNT_OF(cases)].is_rom, NULL, 1) || error.kind);
        file_free(&text);
    }
}

int main(void) {
    machine = machine_create(&ppc_model, RAM_SIZE, &error);
    int failures = RUN_TESTS();
    machine_destroy(machine);
    return failures;
}
