/* Prints the greeting that is packed on its disc. */
#include "greet.h"

#include <dolphin/dvd.h>
#include <dolphin/os.h>

int main(void) {
    static uint8_t pack[1 << 16] __attribute__((aligned(32)));
    DVDFileInfo file;
    DVDInit();
    if (DVDOpen("/Content/files.pak", &file))
        DVDRead(&file, pack, OSRoundUp32B(DVDGetLength(&file)), 0);
    OSReport("greeting: %s\n", greeting_in(pack, sizeof pack));
    return 0;
}
