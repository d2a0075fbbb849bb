/* A module that is loaded somewhere else each time, and relocated to suit. */
#include "recomp/twins.h"
#include "support/testing.h"

/* Calls whatever r21 points at. The helper lies between the places that the module takes, so its
 * call is a backward branch, and a stop, only from some of them. */
static const char host[] = "round: mtctr r21; bctrl; stw r16,0x100(r2); b round\n"
                           ".org 0x80030000; helper: mulli r16,r16,33; blr";

static const char module[] =
    ".org %#x; mflr r30; la r4,count%u; lwz r5,0(r4); addi r5,r5,1; stw r5,0(r4)\n"
    "li r6,20; mtctr r6; again%u: add r16,r16,r5; bl helper; bdnz again%u\n"
    "andi. r3,r5,1; rlwinm r3,r3,2,0,29; la r4,table%u; lwzx r3,r4,r3; mtctr r3; bctr\n"
    "even%u: addi r16,r16,7; odd%u: mtlr r30; blr\n"
    ".long 0; count%u: .long 0; table%u: .long even%u; .long odd%u";

static void load(Twins *twins, unsigned n) {
    uint32_t address = 0x80020000 + n * 0x1234 * 4 % 0x20000;
    char *source = alloc_printf(module, address, n, n, n, n, n, n, n, n, n, n);
    twins_each(rig, twins) {
        assemble(&rig->assembler, source);
        machine_ram_written(rig->machine, address - RIG_RAM, 256);
        rig->cpu->gpr[21] = address;
    }
    free(source);
}

static uint64_t interpreted(const Twins *twins) {
    return machine_stats(twins->rigs[1]->machine).interpreted;
}

/* As the next run of the same game would. */
static void start_again(Twins *twins) {
    RecompOptions options = twins->options;
    recomp_finish(twins->recomp);
    recomp_destroy(twins->recomp);
    options.mode = RECOMP_WAIT;
    twins->recomp = recomp_create(twins->rigs[1]->machine, &options);
}

TEST(a_module_is_native_at_once_wherever_it_is_loaded_again) {
    Twins twins = twins_create(host, (RecompOptions){0});
    load(&twins, 0);
    twins_run(&twins, 100000);
    start_again(&twins);

    uint64_t before = interpreted(&twins);
    for (unsigned n = 1; n <= 7; n++) {
        load(&twins, n);
        twins_run(&twins, 50000);
    }
    assert_in_range(interpreted(&twins) - before, 0, 100);
    assert_int_equal(recomp_stats(twins.recomp).units_compiled, 0);
    twins_destroy(&twins);
}

/* Each round evicts the page, and the ISI handler brings it back in the other of two frames. */
static const char pager[] =
    "la r3,0x60000; mtspr 25,r3; li r3,0; mtsr 4,r3; la r23,0x70002; la r21,0x40000000\n"
    "round: li r3,0; la r4,0x80060000; stw r3,0(r4); tlbie r21\n"
    "mtctr r21; bctrl; stw r16,0x100(r2); b round\n"
    ".org 0x400; la r4,0x60000; xori r23,r23,0x1000; stw r23,4(r4); la r3,0x80000000; stw "
    "r3,0(r4); rfi\n"
    ".org 0x80070000; li r6,200; mtctr r6; one: mulli r16,r16,3; addi r16,r16,1; bdnz one; blr\n"
    ".org 0x80071000; li r6,200; mtctr r6; two: mulli r16,r16,3; addi r16,r16,1; bdnz two; blr";

TEST(code_that_is_paged_in_and_out_stays_native) {
    Twins twins = twins_create(pager, (RecompOptions){0});
    twins_run(&twins, 100000);
    start_again(&twins);
    twins_run(&twins, 10000);
    uint64_t before = interpreted(&twins);
    twins_run(&twins, 100000);
    assert_true(recomp_stats(twins.recomp).units_dropped > 100);
    assert_int_equal(interpreted(&twins), before);
    twins_destroy(&twins);
}

TEST(code_that_is_never_the_same_twice_is_given_up) {
    Twins twins = twins_create("top: mulli r16,r16,3; addi r16,r16,1; b top", (RecompOptions){0});
    start_again(&twins);
    for (unsigned n = 0; n < 30; n++) {
        twins_each(rig, &twins) {
            rig_at(rig, RIG_CODE)[3] = n;
            machine_ram_written(rig->machine, RIG_CODE - RIG_RAM, 4);
        }
        twins_run(&twins, 100);
        recomp_finish(twins.recomp);
    }
    assert_int_equal(recomp_stats(twins.recomp).units_compiled, 24);
    twins_destroy(&twins);
}

int main(void) {
    return RUN_TESTS(.set_up = folder_setup, .tear_down = folder_teardown);
}
