/* A program with code, data and BSS, as the linker writes it. */
#include <dolphin/os.h>

static volatile int counter;

int main(void) {
    OSReport("the sample counted to %d\n", ++counter);
    return 0;
}
