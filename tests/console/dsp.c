#include "console/rig.h"

enum { TO_DSP = 0x5000, TO_CPU = 0x5004, CONTROL = 0x500A, ARAM_DMA = 0x5020, BUFFER = 0x100000 };
enum { RESET = 1, HALT = 4, ARAM_DONE = 0x20, MAILED = 0x80, MASKS = 0x140, BUSY = 0x200 };
enum { FROM_ROM = 0x800 };

static void move_aram(bool to_ram, uint32_t ram, uint32_t aram, uint32_t size) {
    write16(CONTROL, FROM_ROM | HALT | MASKS | ARAM_DONE);
    write32(ARAM_DMA, ram);
    write32(ARAM_DMA + 4, aram);
    write32(ARAM_DMA + 8, (uint32_t)to_ram << 31 | size);
    assert_true(read16(CONTROL) & BUSY && !raised(PI_DSP));
    run_ticks(MILLISECOND);
    assert_true(!(read16(CONTROL) & BUSY) && raised(PI_DSP));
}

static void send(uint32_t mail) {
    write32(TO_DSP, mail);
    assert_false(read16(TO_DSP) & 0x8000);
}

static uint32_t receive(void) {
    run_ticks(MILLISECOND);
    uint32_t mail = read16(TO_CPU) << 16;
    mail |= read16(TO_CPU + 2);
    assert_false(read16(TO_CPU) & 0x8000);
    return mail;
}

static void expect_task_mail(uint32_t mail) {
    assert_int_equal(receive(), mail);
    assert_true(raised(PI_DSP));
    write16(CONTROL, FROM_ROM | MASKS | MAILED);
}

static uint8_t *start_mixer(uint32_t voice_command) {
    const uint32_t boot[] = {0x80F3A001, 0x00F3D001, 0x80F3C002, 0, 0x80F3D001, 0x10};
    write16(CONTROL, FROM_ROM | MASKS);
    assert_int_equal(receive(), 0x8071FEED);
    assert_false(raised(PI_DSP));
    for (size_t i = 0; i < COUNT_OF(boot); i++)
        send(boot[i]);
    expect_task_mail(0xDCD10000);
    send(voice_command);
    send(BUFFER);
    return rig.ram + BUFFER;
}

static void mix(uint32_t command) {
    send(command);
    expect_task_mail(0xDCD10004);
}

TEST(aram_keeps_bytes_and_has_no_expansion) {
    memset(rig.ram + BUFFER, 0xA5, 128);
    move_aram(false, BUFFER, ARAM_SIZE - 32, 64);
    memset(rig.ram + BUFFER, 1, 128);
    move_aram(true, BUFFER, ARAM_SIZE - 64, 96);
    const uint8_t expected[] = {0, 0xA5, 0, 1};
    for (size_t i = 0; i < 128; i++)
        assert_int_equal(rig.ram[BUFFER + i], expected[i / 32]);
}

TEST(the_start_up_code_answers_only_once_it_runs) {
    write16(CONTROL, FROM_ROM | HALT | RESET);
    assert_false(read16(CONTROL) & RESET);
    write16(CONTROL, HALT);
    assert_false(receive() >> 31);
    write16(CONTROL, 0);
    assert_int_equal(receive(), 0x80544348);
}

TEST(a_task_ends_and_the_rom_is_ready_again) {
    start_mixer(0x123);
    send(0x999);
    expect_task_mail(0xDCD10003);
    send(0xCDD10002);
    assert_int_equal(receive(), 0x8071FEED);
}

TEST(an_asnd_voice_plays_through_both_its_buffers_and_stops) {
    enum { STEP = 8, AT = 12, END = 16, HERTZ = 20, NEXT = 36, NEXT_END = 40 };
    uint8_t *voice = start_mixer(0x123);
    store_be16(voice + STEP, 4);
    store_be64(voice + AT, 0x200000ULL << 32 | 0x200C00);
    store_be32(voice + HERTZ, 24000);
    store_be64(voice + NEXT, 0x300000ULL << 32 | 0x300800);
    const uint32_t positions[] = {0x200800, 0x300400, 0};
    for (size_t i = 0; i < COUNT_OF(positions); i++) {
        mix(0x111);
        assert_int_equal(load_be32(voice + AT), positions[i]);
        mix(0x666);
    }
}

TEST(an_aesnd_voice_goes_round_its_ring) {
    enum { FIRST = 4, AT = 12, RATIO = 22, FLAGS = 40, RUNNING_STEREO = 0x40000001 };
    uint8_t *voice = start_mixer(0xFACE0080);
    store_be64(voice + FIRST, 1000ULL << 32 | 1299);
    store_be32(voice + AT, 1000);
    store_be32(voice + RATIO, 0x10000);
    store_be32(voice + FLAGS, RUNNING_STEREO);
    mix(0xFACE0010);
    mix(0xFACE0020);
    assert_int_equal(load_be32(voice + AT), 1000 + 4 * 96 - 300);
    assert_int_equal(load_be32(voice + FLAGS), RUNNING_STEREO | 1 << 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(aram_keeps_bytes_and_has_no_expansion),
        RIG_TEST(the_start_up_code_answers_only_once_it_runs),
        RIG_TEST(a_task_ends_and_the_rom_is_ready_again),
        RIG_TEST(an_asnd_voice_plays_through_both_its_buffers_and_stops),
        RIG_TEST(an_aesnd_voice_goes_round_its_ring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
