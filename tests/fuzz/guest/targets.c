/* The targets that play a guest, behind the same two calls as those that parse a file. */
#include "fuzz/targets.h"

#include "fuzz/guest/guest.h"

#include <string.h>

static const struct {
    const char *name;
    const GuestPlan *plan;
    GuestKind first, last; /* Of the consoles that it is for. */
    bool draws;
} targets[] = {
    {"gamecube", &plan_gamecube, GUEST_GAMECUBE, GUEST_WII, false},
    {"gx", &plan_gx, GUEST_GAMECUBE, GUEST_WII, false},
    {"gx-drawn", &plan_gx, GUEST_GAMECUBE, GUEST_GAMECUBE, true},
    {"dsp-code", &plan_dsp, GUEST_GAMECUBE, GUEST_WII, false},
    {"gekko", &plan_gekko, GUEST_GAMECUBE, GUEST_WII, false},
    {"ios", &plan_ios, GUEST_WII, GUEST_WII, false},
    {"bluetooth", &plan_bluetooth, GUEST_WII, GUEST_WII, false},
    {"n64", &plan_n64, GUEST_N64, GUEST_N64, false},
    {"rdp", &plan_rdp, GUEST_N64, GUEST_N64, false},
    {"rdp-drawn", &plan_rdp, GUEST_N64, GUEST_N64, true},
    {"gbi", &plan_gbi, GUEST_N64, GUEST_N64, false},
    {"gbi-drawn", &plan_gbi, GUEST_N64, GUEST_N64, true},
    {"rsp-code", &plan_rsp, GUEST_N64, GUEST_N64, false},
    {"vr4300", &plan_vr4300, GUEST_N64, GUEST_N64, false},
    {"changed-state", &plan_states, GUEST_GAMECUBE, GUEST_N64, false},
};

size_t fuzz_list(const char *name, FILE *stream) {
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        if (fuzz_is_chosen(name, targets[i].name, "guests"))
            count += fprintf(stream, "%s\n", targets[i].name) > 0;
    return count;
}

size_t fuzz_run(const char *name, Bytes input) {
    size_t i = 0;
    while (strcmp(name, targets[i].name) != 0)
        if (++i == COUNT_OF(targets))
            return 0;
    dice = reader_at(input, 0);
    guest_start(targets[i].first + below(targets[i].last - targets[i].first + 1), targets[i].draws);
    guest_prepare(targets[i].plan);
    while (!dice.overrun && !guest.ended)
        guest_move(targets[i].plan);
    guest_end_frame();
    guest_stop();
    return 1;
}
