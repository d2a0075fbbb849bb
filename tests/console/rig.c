#include "console/rig.h"

#include "console/gamecube/boot.h"
#include "console/gamecube/bus.h"

Rig rig;

void rig_start(ConsoleRegion region) {
    static const uint8_t branch_to_self[] = {0x48, 0, 0, 0};
    rig_tear_down(NULL);
    Error error;
    ConsoleOptions options = {.region = region, .text_sink = hear_text, .sound_sink = hear_sound};
    rig.gamecube = gamecube_create(&options, &error);
    assert_non_null(rig.gamecube);
    ExecutableSegment segment = {0x80003100, {branch_to_self, sizeof branch_to_self}};
    boot_executable(rig.gamecube,
                    &(Executable){.entry = segment.address, .segments = {&segment, 1, 1}});
    rig.ram = machine_ram(rig.gamecube->machine, 0, GAMECUBE_RAM_SIZE);
    alarm_attach(&rig.alarm, rig.gamecube->machine);
}

int rig_set_up(void **state) {
    (void)state;
    rig_start(CONSOLE_NTSC);
    return 0;
}

int rig_tear_down(void **state) {
    (void)state;
    if (rig.gamecube)
        gamecube_destroy(rig.gamecube);
    heard_forget();
    rig = (Rig){0};
    return 0;
}

uint32_t read16(uint32_t offset) {
    return bus_read(rig.gamecube, BUS_BASE + offset, 2);
}

uint32_t read32(uint32_t offset) {
    return bus_read(rig.gamecube, BUS_BASE + offset, 4);
}

void write16(uint32_t offset, uint32_t value) {
    bus_write(rig.gamecube, BUS_BASE + offset, 2, value);
}

void write32(uint32_t offset, uint32_t value) {
    bus_write(rig.gamecube, BUS_BASE + offset, 4, value);
}

bool raised(PiInterrupt line) {
    return read32(0x3000) & line;
}

void run_ticks(uint64_t ticks) {
    alarm_run_until(&rig.alarm, gamecube_now(rig.gamecube) + ticks);
}

void run_frame(void) {
    Error error;
    assert_true(gamecube_run_frame(rig.gamecube, &error));
}

void rig_visit(void *context, State *state) {
    (void)context;
    gamecube_state(rig.gamecube, state);
}

Bytes rig_save(void) {
    Bytes records = {0};
    Error error;
    if (!state_save(rig_visit, NULL, &records, &error))
        fail_msg("%s", error.message);
    return records;
}

bool rig_load(Bytes records, Error *error) {
    return state_load(rig_visit, NULL, records, STATE_VERSION, error);
}
