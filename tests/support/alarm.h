/* Runs a machine up to a time of the test's choosing. */
#pragma once

#include "machine/machine.h"

typedef struct Alarm {
    Machine *machine;
    MachineEvent event;
    bool rang;
} Alarm;

static inline void alarm_ring(void *context, uint64_t due) {
    (void)due;
    Alarm *alarm = context;
    alarm->rang = true;
    machine_pause(alarm->machine);
}

static inline void alarm_attach(Alarm *alarm, Machine *machine) {
    *alarm = (Alarm){machine, machine_add_event(machine, alarm_ring, alarm), false};
}

static inline void alarm_run_until(Alarm *alarm, uint64_t time) {
    machine_schedule(alarm->machine, alarm->event, time);
    for (alarm->rang = false; !alarm->rang;)
        machine_run(alarm->machine);
}
