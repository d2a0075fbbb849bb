/* Adds to two best times, as the demo keeps them. */
#include "best.h"
#include "platform.h"

int main(void) {
    platform_init();
    best_store("first", best_load("first") + 1.5f);
    best_store("second", best_load("second") + 40);
    return 0;
}
