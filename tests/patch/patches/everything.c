/* Changes each thing that guest/subject.c prints. */
#include <ferry/patch.h>

#include <string.h>

#ifdef FOR_N64
#define ADDS "34055151 03e00008 2482????"
#define FLIPS "34055151 03e00008 3882????"
enum { ARGUMENT = 4 };
#else
#define ADDS "38805151 3863????"
#define FLIPS "38805151 6863????"
enum { ARGUMENT = 3 };
#endif

typedef struct Hero {
    be_s16 lives;
    be_f32 height;
    be_u32 name;
} Hero;

FERRY_SLIDER(lives, "Lives", 9, 1, 20, 1);

static uint32_t name;
static struct {
    unsigned last, branch, again, calls, frames, waits;
} counts;
FERRY_KEEP(counts);

FERRY_START(make_name) {
    name = ferry_allocate(16);
}

FERRY_REPLACE(thrice, .symbol = "twice") {
    ferry_return(3 * ferry_argument(0));
}

/* The call must leave every register alone. */
FERRY_HOOK(bump_more, .symbol = "bump_middle") {
    ferry_set_register(ARGUMENT,
                       ferry_register(ARGUMENT) + ferry_call(ferry_symbol("measure"), "ab").word);
}

FERRY_HOOK(at_last, .symbol = "bump_last") {
    counts.last++;
}

FERRY_HOOK(at_branch, .symbol = "count_down_branch") {
    counts.branch++;
}

FERRY_HOOK(at_again, .symbol = "count_down_again") {
    counts.again++;
}

FERRY_REPLACE(wherever, .expect = ADDS) {
    ferry_return(ferry_original().word + 1);
}

FERRY_HOOK(one_overlay, .symbol = "overlay_place", .overlay = true, .expect = FLIPS) {
    ferry_return(7);
}

FERRY_REPLACE(outer, .symbol = "fibonacci") {
    counts.calls++;
    ferry_original();
}

FERRY_REPLACE(inner, .symbol = "fibonacci") {
    if (ferry_argument(0) == 1)
        ferry_return(2);
    else
        ferry_original();
}

FERRY_REPLACE(swap, .symbol = "mix", .takes = "ifdiif") {
    double b = ferry_float_argument(1);
    ferry_set_float_argument(1, ferry_float_argument(5));
    ferry_set_float_argument(5, b);
    ferry_set_float_argument(2, ferry_float_argument(2) + 4);
    ferry_set_argument(4, ferry_argument(4) + 3);
    ferry_return(ferry_original().real + 1);
}

FERRY_REPLACE(wait, .symbol = "wait_a_frame") {
    uint64_t before = ferry_frame();
    ferry_original();
    counts.waits += ferry_frame() > before;
}

FERRY_HOOK(rename, .symbol = "hot_loop") {
    Hero *hero = FERRY_AT(Hero, ferry_symbol("hero"));
    memcpy(ferry_memory(name, 7), "Pippin", 7);
    ferry_set(hero->name, name);
    ferry_set(hero->lives, ferry_setting(lives) * ferry_get(hero->height) / 1.5F);
}

FERRY_LOAD(shout, .expect = "66726f6d 20746865") {
    memcpy(ferry_memory(ferry_loaded().address, 4), "FROM", 4);
}

FERRY_FRAME(report) {
    if (++counts.frames == 39)
        ferry_log("%u %u %u %u, %s, %.0f", counts.last, counts.branch, counts.again, counts.calls,
                  counts.waits ? "waited" : "never waited",
                  ferry_call(ferry_symbol("mix"), 1, 2.0F, 3.0, 4, 5, 6.0F).real);
}
