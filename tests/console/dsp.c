#include "console/rig.h"

#include "cpu/dsp/assemble.h"

enum { TO_DSP = 0x5000, TO_CPU = 0x5004, CONTROL = 0x500A, ARAM_DMA = 0x5020, BUFFER = 0x100000 };
enum { RESET = 1, HALT = 4, ARAM_DONE = 0x20, MAILED = 0x80, MASKS = 0x140, BUSY = 0x200 };
enum { INTERRUPT_DSP = 2, FROM_ROM = 0x800, CODE_SIZE = 128, START_UP = 0x1000000 };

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
    run_ticks(MILLISECOND);
    assert_false(read16(TO_DSP) & 0x8000);
}

static uint32_t receive(void) {
    run_ticks(MILLISECOND);
    uint32_t mail = read16(TO_CPU) << 16;
    mail |= read16(TO_CPU + 2);
    return mail;
}

static void expect_task_mail(uint32_t mail) {
    assert_int_equal(receive(), mail);
    assert_true(raised(PI_DSP));
    write16(CONTROL, FROM_ROM | MASKS | MAILED);
}

static void assemble_at(uint32_t address, const char *text) {
    static uint16_t code[DSP_CODE_WORDS];
    Error error;
    assert_true(dsp_assemble(text, code, &error));
    for (size_t i = 0; i < CODE_SIZE / 2; i++)
        store_be16(rig.ram + address + 2 * i, code[i]);
}

/* As the SDKs do. The task starts at its word 16. */
static void start_task(const char *text) {
    const uint32_t boot[] = {0x80F3A001, 0x80000000 | BUFFER, 0x80F3C002, 0,          0x80F3A002,
                             CODE_SIZE,  0x80F3B002,          0,          0x80F3D001, 16};
    assemble_at(BUFFER, text);
    write16(CONTROL, FROM_ROM | MASKS | ARAM_DONE);
    assert_int_equal(receive(), 0x8071FEED);
    assert_false(read16(TO_CPU) & 0x8000);
    assert_false(raised(PI_DSP));
    for (size_t i = 0; i < COUNT_OF(boot); i++)
        send(boot[i]);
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
    assemble_at(START_UP, "si 0xFC, 0x54\n si 0xFD, 0x4348\n halt");
    write16(CONTROL, FROM_ROM | HALT | RESET);
    assert_false(read16(CONTROL) & RESET);
    write16(CONTROL, HALT);
    assert_false(receive() >> 31);
    write16(CONTROL, 0);
    assert_int_equal(receive(), 0x80544348);
}

TEST(a_task_answers_and_the_rom_is_ready_again) {
    start_task("org 16\n call 0x8078\n lrs ac0.l, 0xFF\n inc ac0\n si 0xFC, 0xDCD1\n"
               "srs 0xFD, ac0.l\n si 0xFB, 1\n call 0x807E\n jmp 0x8000");
    uint64_t executed = rig.gamecube->dsp_chip->executed;
    run_frame();
    assert_int_equal(rig.gamecube->dsp_chip->executed, executed);
    send(2);
    expect_task_mail(0xDCD10003);
    assert_int_equal(receive(), 0x8071FEED);
}

TEST(the_cpus_interrupt_waits_until_it_is_enabled) {
    start_task("org 14\n jmp handler\n call 0x8078\n sbset 5\n spin: jmp spin\n"
               "handler: si 0xFC, 0\n si 0xFD, 7\n si 0xFB, 1\n halt");
    write16(CONTROL, FROM_ROM | MASKS | INTERRUPT_DSP);
    run_ticks(MILLISECOND);
    assert_true(read16(CONTROL) & INTERRUPT_DSP);
    write32(TO_DSP, 0);
    expect_task_mail(0x80000007);
    assert_false(read16(CONTROL) & INTERRUPT_DSP);
}

TEST(the_accelerator_plays_from_aram) {
    store_be16(rig.ram + BUFFER, 0x1234);
    move_aram(false, BUFFER, 0x20000, 32);
    start_task("org 16\n si 0xD1, 6\n si 0xD8, 1\n lrs ac0.l, 0xD3\n srs 0xFD, ac0.l\n halt");
    assert_int_equal(receive() & 0xFFFF, 0x1234);
}

TEST(a_wii_with_the_users_roms_plays_from_its_second_ram) {
    enum { MEM2 = 0x10000000, MEM2_SIZE = 64 << 20, DEVICE = 0x5000 };
    assemble_at(BUFFER, "si 0xD1, 6\n si 0xD8, 0x0800\n lr ac0.l, 0xFFD3\n sr 0xFFFC, ac0.l\n"
                        "lr ac0.l, 0x1001\n sr 0xFFFD, ac0.l\n halt");
    Bytes rom = {rig.ram + BUFFER, CODE_SIZE};
    Error error;
    Gamecube *wii =
        gamecube_create_in_wii(&(ConsoleOptions){.dsp_rom = rom, .dsp_coefficients = rom}, &error);
    machine_add_ram(wii->machine, MEM2, MEM2_SIZE);
    store_be16(machine_ram(wii->machine, 0, 2), 0x1234);
    dsp_write(wii, ARAM_DMA - DEVICE + 10, 32);
    assert_int_equal(load_be16(machine_ram(wii->machine, MEM2, 2)), 0x1234);
    store_be16(machine_ram(wii->machine, 0, 2), 0);
    dsp_write(wii, CONTROL - DEVICE, FROM_ROM);
    assert_int_equal(wii->dsp_chip->hardware.to_cpu, 0x92340006);
    gamecube_destroy(wii);
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .tear_down = rig_tear_down);
}
