#include "disc.h"

#include <dolphin/dvd.h>
#include <dolphin/os.h>
#include <dolphin/os/OSModule.h>

static const char path[] = "/levels/drift.rel";

const Level *disc_load_level(void) {
    DVDFileInfo file;
    if (!DVDOpen(path, &file))
        return &level_home;
    DVDInit();
    s32 size = OSRoundUp32B(DVDGetLength(&file));
    OSModuleHeader *module = OSAllocFromArenaLo(size, 32);
    if (DVDRead(&file, module, size, 0) != size ||
        !OSLink(&module->info, OSAllocFromArenaLo(module->bssSize, 32))) {
        OSReport("%s cannot be loaded\n", path);
        return &level_home;
    }
    const Level *level = ((LevelProlog *)module->prolog)(); /* NOLINT(performance-no-int-to-ptr) */
    OSReport("level: %s, from %s\n", level->name, path);
    return level;
}
