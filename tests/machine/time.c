/* The clock: events, idle time, the decrementer and interrupts. */
#include "machine/rig.h"
#include "support/testing.h"

#define BUSY "top: addi r3,r3,1; b top;"
#define ENABLE "mfmsr r9; ori r9,r9,0x8000; mtmsr r9;"
/* Counts in r20, and notes the time base in r21. */
#define ON_DECREMENTER ".org 0x900; mftb r21; addi r20,r20,1; rfi;"

static Rig *rig;
static uint64_t dues[8], times[8];
static unsigned event_count;

static int forget(void **state) {
    (void)state;
    rig_destroy(rig);
    event_count = 0;
    return 0;
}

/* Also sets the first word of data, for a guest that waits. */
static void note_event(void *context, uint64_t due) {
    (void)context;
    dues[event_count] = due;
    times[event_count++] = machine_now(rig->machine);
    store_be32(rig_at(rig, RIG_DATA), 1);
}

static MachineEvent event_at(uint64_t due) {
    MachineEvent event = machine_add_event(rig->machine, note_event, NULL);
    machine_schedule(rig->machine, event, due);
    return event;
}

TEST(each_instruction_takes_a_tick) {
    rig = rig_create(BUSY);
    rig_run(rig, 1001);
    assert_int_equal(machine_now(rig->machine), 1002);
    assert_int_equal(rig->cpu->gpr[3], 501);
    assert_int_equal(machine_stats(rig->machine).interpreted, 1002);
}

TEST(events_run_in_order_at_the_first_stop_that_is_not_early) {
    rig = rig_create("top: addi r3,r3,1; addi r3,r3,1; addi r3,r3,1; b top");
    event_at(103);
    event_at(40);
    event_at(101);
    rig_run(rig, 1000);
    assert_memory_equal(dues, ((uint64_t[]){40, 101, 103}), 3 * sizeof *dues);
    assert_memory_equal(times, ((uint64_t[]){40, 104, 104}), 3 * sizeof *times);
}

TEST(an_event_can_be_moved_or_cancelled) {
    rig = rig_create(BUSY);
    machine_schedule(rig->machine, event_at(10), 500);
    machine_cancel(rig->machine, event_at(20));
    rig_run(rig, 1000);
    assert_int_equal(event_count, 1);
    assert_int_equal(times[0], 500);
}

static void schedule_on_write(void *context, uint32_t offset, unsigned size, uint32_t value) {
    (void)context, (void)offset, (void)size;
    event_at(machine_now(rig->machine) + value);
}

TEST(a_device_sets_an_event_within_the_running_slice) {
    rig = rig_create("la r4,0xCD000000; li r5,50; stw r5,0(r4);" BUSY);
    machine_map_device(rig->machine, (MachineDevice){0x0D000000, 4, .write = schedule_on_write});
    rig_run(rig, 100000);
    assert_int_equal(dues[0], 53);
    assert_int_equal(times[0], 54);
}

TEST(a_polling_loop_skips_to_the_event_that_ends_it) {
    rig = rig_create("wait: lwz r4,0(r2); cmpwi cr0,r4,0; beq wait;" BUSY);
    event_at(10000000000);
    rig_run(rig, 10000000103);
    assert_int_equal(times[0], 10000000000);
    assert_int_equal(rig->cpu->gpr[3], 50);
    assert_int_equal(machine_stats(rig->machine).executed, 106);
}

static uint32_t read_line(void *context, uint32_t offset, unsigned size) {
    (void)context, (void)offset, (void)size;
    uint64_t line = machine_now(rig->machine) / 1000;
    machine_wake_at(rig->machine, 1000 * (line + 1));
    return (uint32_t)line;
}

TEST(a_loop_that_polls_a_counter_sees_its_every_value) {
    rig = rig_create("la r4,0xCD000000; wait: lwz r5,0(r4); cmpwi cr0,r5,7; bne wait\n"
                     "mftb r6; end: b end");
    machine_map_device(rig->machine, (MachineDevice){0x0D000000, 4, .read = read_line});
    rig_run(rig, 100000);
    assert_int_equal(rig->cpu->gpr[6], 7003 / PPC_TICKS_PER_TIME_BASE);
    assert_true(machine_stats(rig->machine).executed < 40);
}

TEST(the_decrementer_interrupts_once_as_it_passes_zero) {
    rig = rig_create("li r4,100; mtspr 22,r4;" ENABLE BUSY ON_DECREMENTER);
    rig_run(rig, 100000);
    assert_int_equal(rig->cpu->gpr[20], 1);
    assert_int_equal(rig->cpu->gpr[21], 101);
    assert_int_equal(ppc_decrementer(rig->ppc), (uint32_t)(100 - machine_now(rig->machine) / 12));
}

TEST(a_negative_value_in_the_decrementer_interrupts_at_once) {
    rig = rig_create("li r4,100; mtspr 22,r4;" ENABLE "li r4,-5; mtspr 22,r4;" BUSY ON_DECREMENTER);
    rig_run(rig, 30);
    assert_int_equal(rig->cpu->gpr[20], 1);
}

TEST(an_interrupt_waits_until_it_is_enabled) {
    rig = rig_create("li r4,1; mtspr 22,r4; li r4,600; mtctr r4; wait: bdnz wait;" ENABLE
                     "after: addi r3,r3,1;" BUSY ON_DECREMENTER);
    rig_run(rig, 1000);
    assert_int_equal(rig->cpu->gpr[20], 1);
    assert_int_equal(rig->cpu->spr[PPC_SRR0], rig_label(rig, "after"));
}

TEST(a_dozing_cpu_sleeps_until_an_interrupt) {
    rig = rig_create("la r4,1000000; mtspr 22,r4; mfmsr r9; oris r9,r9,4; ori r9,r9,0x8000\n"
                     "top: sync; mtmsr r9; isync; b top;" ON_DECREMENTER);
    rig_run(rig, 20000000);
    assert_int_equal(rig->cpu->gpr[21], 1000001);
    assert_true(machine_stats(rig->machine).executed < 100);
}

TEST(the_external_line_is_a_level_and_goes_before_the_decrementer) {
    rig = rig_create(
        "li r4,0; mtspr 22,r4; li r4,50; mtctr r4; wait: bdnz wait;" ENABLE BUSY ON_DECREMENTER
        ".org 0x500; addi r22,r22,1; rfi");
    machine_set_interrupt(rig->machine, true);
    rig_run(rig, 200);
    assert_true(rig->cpu->gpr[22] > 1 && rig->cpu->gpr[20] == 0);
    machine_set_interrupt(rig->machine, false);
    rig_run(rig, 200);
    assert_true(rig->cpu->gpr[3] > 0 && rig->cpu->gpr[20] == 1);
}

TEST(the_time_base_is_set_by_halves_and_carries) {
    rig = rig_create("li r4,7; mtspr 285,r4; li r4,-1; mtspr 284,r4; li r4,12; mtctr r4\n"
                     "wait: bdnz wait; mftbu r5; mftb r6; end: b end");
    rig_run(rig, 100);
    assert_int_equal(rig->cpu->gpr[5], 8);
    assert_int_equal(rig->cpu->gpr[6], 0);
}

TEST(the_pipe_sends_whole_bursts_before_an_event) {
    rig = rig_create("la r4,0xCC008000; li r5,19; mtctr r5; more: stw r5,0(r4); bdnz more;" BUSY);
    rig_run(rig, 100);
    assert_int_equal(rig->piped, 64);
}

int main(void) {
    return RUN_TESTS(.tear_down = forget);
}
