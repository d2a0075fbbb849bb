#include "trouble/trouble.h"

int trouble_start(void **state) {
    shell_start(state);
    char *folder = realpath(".", NULL), *temporary = alloc_printf("%s/tmp", folder);
    char *path = alloc_printf("%s/bin:%s", folder, getenv("PATH"));
    setenv("STRIDE", STRIDE, false);
    setenv("CC", "quickly() { '" COMPILER "' \"$@\" -O0; }; quickly", true);
    setenv("TMPDIR", temporary, true);
    setenv("PATH", path, true);
    setenv("PLAY", "ferry play --headless --video none --cpu interpreter", true);
    free(path);
    free(temporary);
    free(folder);
    shell("built=$FERRY_FOLDER/tests/trouble; mkdir tmp bin;"
          "ln -s \"$built/sabotage\" \"$SOURCE_FOLDER/tests/trouble/sweep.sh\" bin;"
          "cp \"$built/keeper_gamecube.dol\" gamecube.dol; cp \"$built/keeper_wii.dol\" wii.dol;"
          "cp \"$built/keeper_n64.z64\" n64.z64; echo 0-999 A >a; echo 0-999 B >b");
    return 0;
}
