#include <stdlib.h>

#include <dolphin/os.h>

int abs(int value) {
    return value < 0 ? -value : value;
}

void exit(int status) {
    OSResetSystem(OS_RESET_HOTRESET, status, FALSE);
}

void abort(void) {
    exit(1);
}
