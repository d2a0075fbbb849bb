/* Shows what mods change: a variable, a function's result, and some of its disc's files. */
#ifdef __mips__
#include <n64.h>
#define say n64_print
#define wait_for_retrace n64_wait_for_retrace
#else
#include <dolphin/dvd.h>
#include <dolphin/os.h>
#include <dolphin/vi.h>
#define say OSReport
#define wait_for_retrace VIWaitForRetrace
#endif

enum { ROUNDS = 20 };

volatile unsigned lives = 3;
volatile float speed = 1.5F;

static __attribute__((noinline)) int add(int a, int b) {
    return a + b;
}

int (*volatile adder)(int, int) = add;

#ifdef __mips__
static void start(void) {
    static _Alignas(8) uint16_t pixels[240][320];
    n64_show(pixels, 320, 16);
}
#else
static void show_file(const char *path) {
    static char text[64] ATTRIBUTE_ALIGN(32);
    DVDFileInfo file;
    if (!DVDOpen(path, &file) || DVDRead(&file, text, 32, 0) < 0)
        return;
    text[DVDGetLength(&file) % sizeof text] = 0;
    say("%s %s.\n", path, text);
}

static void start(void) {
    VIInit();
    DVDInit();
    show_file("greeting.txt");
    show_file("new/extra.txt");
}
#endif

int main(void) {
    start();
    for (int round = 0; round < ROUNDS; round++) {
        wait_for_retrace();
        adder(round, (int)speed);
    }
    say("lives %u, sum %d\n", lives, adder(20, 2));
    for (;;)
        wait_for_retrace();
}
