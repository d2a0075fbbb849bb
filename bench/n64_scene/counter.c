/* A video plugin for Mupen64Plus that counts retraces, as ferry does with FERRY_DEBUG. It is linked
 * to a real one, in which the emulator finds every other function. */
#include <dlfcn.h>
#include <stdio.h>

void UpdateScreen(void);

void UpdateScreen(void) {
    static void (*update)(void);
    static unsigned retraces;
    if (!update)
        *(void **)&update = dlsym(RTLD_NEXT, "UpdateScreen");
    update();
    if (++retraces % 20 == 0)
        fprintf(stderr, "%u retraces have run\n", retraces);
}
