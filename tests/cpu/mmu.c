/* Address translation, as chapter 7 of PowerPC's Programming Environments manual has it. */
#include "machine/rig.h"
#include "support/testing.h"

enum {
    TABLE = 0x60000,
    FRAME = 0x70000,
    VSID = 0x123,
    PAGE = 0x41235000, /* Segment 4, page index 0x1235, whose upper six bits are 4. */
    READ_WRITE = 2,
    READ_ONLY = 3,
    CHANGED = 0x80,
    REFERENCED = 0x100,
    STORE = 1 << 25,
    PROTECTED = 1 << 27,
    NO_PAGE = 1 << 30,
};

static Rig *rig;

static int create(void **state) {
    (void)state;
    rig = rig_create("load: lwz r3,0(r4); b done; store: stw r3,0(r4); b done\n"
                     "jump: mtctr r4; bctr; flush: dcbf 0,r4; b done; clear: dcbz 0,r4\n"
                     "done: b done\n"
                     ".org 0x300; dsi: b dsi; .org 0x400; isi: b isi; .org 0x600; odd: b odd");
    rig->cpu->spr[PPC_SDR1] = TABLE;
    rig->cpu->sr[4] = VSID;
    return 0;
}

static int destroy(void **state) {
    (void)state;
    rig_destroy(rig);
    return 0;
}

/* Yields the entry's second word. */
static uint8_t *map_page(uint32_t address, uint32_t physical, bool secondary) {
    uint32_t hash = VSID ^ (address >> 12 & 0xFFFF);
    uint8_t *entry = rig_at(rig, TABLE + ((secondary ? ~hash : hash) & 0x3FF) * 64 + 8 * 5);
    store_be32(entry, 1U << 31 | VSID << 7 | secondary << 6 | (address >> 22 & 0x3F));
    store_be32(entry + 4, physical);
    return entry + 4;
}

/* Runs from a label with an address in r4. Yields the exception's vector, or 0. */
static uint32_t attempt_as(uint32_t msr, const char *label, uint32_t address) {
    rig->cpu->msr = PPC_MSR_IR | msr;
    rig->cpu->pc = rig_label(rig, label);
    rig->cpu->gpr[4] = address;
    rig_run(rig, 10);
    return rig->cpu->msr & PPC_MSR_IR ? 0 : rig->cpu->pc;
}

static uint32_t attempt(const char *label, uint32_t address) {
    return attempt_as(PPC_MSR_DR, label, address);
}

static void assert_loads(uint32_t address, uint32_t value) {
    assert_int_equal(attempt("load", address), 0);
    assert_int_equal(rig->cpu->gpr[3], value);
}

static void assert_faults(const char *label, uint32_t address, uint32_t cause) {
    assert_int_equal(attempt(label, address), PPC_DSI);
    assert_int_equal(rig->cpu->spr[PPC_DSISR], cause);
    assert_int_equal(rig->cpu->spr[PPC_DAR], address);
    assert_int_equal(rig->cpu->spr[PPC_SRR0], rig_label(rig, label));
}

static void set_bat(uint32_t upper, uint32_t lower) {
    rig->cpu->spr[PPC_DBAT0U + 6] = upper;
    rig->cpu->spr[PPC_DBAT0U + 7] = lower;
}

TEST(every_view_of_ram_shows_the_same_word) {
    store_be32(rig_at(rig, FRAME), 77);
    assert_loads(RIG_RAM + FRAME, 77);
    assert_loads(RIG_UNCACHED + FRAME, 77);
    assert_faults("load", FRAME, NO_PAGE);
    rig->cpu->gpr[3] = 0;
    assert_int_equal(attempt_as(0, "load", FRAME), 0);
    assert_int_equal(rig->cpu->gpr[3], 77);
}

TEST(a_bat_maps_its_length_and_no_more) {
    set_bat(0x50000000 | 1 << 2 | 2, 0x40000 | READ_WRITE); /* 256 KiB. */
    store_be32(rig_at(rig, 0x7FFFC), 77);
    assert_loads(0x5003FFFC, 77);
    assert_faults("load", 0x50040000, NO_PAGE);
    set_bat(0, 0);
    assert_faults("load", 0x5003FFFC, NO_PAGE);
}

TEST(a_bat_protects_by_intent_and_by_privilege) {
    set_bat(0x50000000 | 2, READ_ONLY);
    assert_loads(0x50000000, 0);
    assert_faults("store", 0x50000000, PROTECTED | STORE);
    assert_int_equal(attempt_as(PPC_MSR_DR | PPC_MSR_PR, "load", 0x50000000), PPC_DSI);
    set_bat(0x50000000 | 2, 0);
    assert_faults("load", 0x50000000, PROTECTED);
}

TEST(a_page_is_found_by_either_hash) {
    store_be32(rig_at(rig, FRAME + 0x678), 77);
    for (int secondary = 0; secondary < 2; secondary++) {
        assert_faults("load", PAGE + 0x678, NO_PAGE);
        uint8_t *entry = map_page(PAGE, FRAME | READ_WRITE, secondary);
        assert_loads(PAGE + 0x678, 77);
        store_be32(entry - 4, 0);
    }
}

TEST(accesses_mark_a_page_as_referenced_and_changed) {
    const uint8_t *entry = map_page(PAGE, FRAME | READ_WRITE, false);
    uint32_t word;
    assert_true(cpu_peek(&rig->ppc->base, PAGE, &word));
    assert_int_equal(load_be32(entry), FRAME | READ_WRITE);
    attempt("load", PAGE);
    assert_int_equal(load_be32(entry), FRAME | READ_WRITE | REFERENCED);
    attempt("store", PAGE);
    assert_int_equal(load_be32(entry), FRAME | READ_WRITE | REFERENCED | CHANGED);
}

TEST(the_key_and_the_protection_bits_decide_access) {
    static const char *const allowed[2][4] = {{"rw", "rw", "rw", "r"}, {"", "r", "rw", "r"}};
    for (unsigned i = 0; i < 8; i++) {
        rig->cpu->sr[4] = VSID | i / 4 << 30;
        map_page(PAGE, FRAME | i % 4, false);
        assert_int_equal(!attempt("load", PAGE), !!strchr(allowed[i / 4][i % 4], 'r'));
        assert_int_equal(!attempt("store", PAGE), !!strchr(allowed[i / 4][i % 4], 'w'));
    }
}

TEST(a_store_across_two_pages_happens_in_both_or_in_neither) {
    map_page(PAGE, FRAME | READ_WRITE, false);
    rig->cpu->gpr[3] = 0x11223344;
    assert_int_equal(attempt("store", PAGE + 0xFFF), PPC_DSI);
    assert_int_equal(*rig_at(rig, FRAME + 0xFFF), 0);
    map_page(PAGE + 0x1000, (FRAME + 0x3000) | READ_WRITE, false);
    assert_int_equal(attempt("store", PAGE + 0xFFF), 0);
    assert_int_equal(*rig_at(rig, FRAME + 0xFFF), 0x11);
    assert_int_equal(load_be32(rig_at(rig, FRAME + 0x3000)), 0x22334400);
    assert_loads(PAGE + 0xFFF, 0x11223344);
}

TEST(code_runs_from_a_page_unless_its_segment_forbids_it) {
    store_be32(rig_at(rig, FRAME), assemble_word("b 0"));
    assert_int_equal(attempt("jump", PAGE), PPC_ISI);
    assert_int_equal(rig->cpu->spr[PPC_SRR0], PAGE);
    assert_true(rig->cpu->spr[PPC_SRR1] & NO_PAGE);
    map_page(PAGE, FRAME | READ_ONLY, false);
    rig->cpu->sr[4] = VSID | 1 << 28;
    assert_int_equal(attempt("jump", PAGE), PPC_ISI);
    rig->cpu->sr[4] = VSID;
    assert_int_equal(attempt("jump", PAGE), 0);
    assert_int_equal(rig->cpu->pc, PAGE);
}

TEST(cache_instructions_fault_as_accesses_do_but_on_a_direct_store_segment) {
    assert_faults("flush", PAGE, NO_PAGE);
    assert_faults("clear", PAGE, NO_PAGE | STORE);
    assert_int_equal(attempt("clear", RIG_UNCACHED + FRAME), PPC_ALIGNMENT);
    rig->cpu->sr[4] = 1U << 31;
    assert_int_equal(attempt("flush", PAGE) | attempt("clear", PAGE), 0);
    assert_int_equal(attempt("load", PAGE), PPC_DSI);
}

int main(void) {
    return RUN_TESTS(.set_up = create, .tear_down = destroy);
}
