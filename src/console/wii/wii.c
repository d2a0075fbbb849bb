#include "console/wii/wii.h"

#include "base/log.h"
#include "console/wii/system_files.h"
#include "console/wii/wc24.h"

Wii *wii_create(const ConsoleOptions *options, Error *error) {
    Wii *wii = alloc_zeroed(1, sizeof *wii);
    if (nand_open(&wii->nand, options->saves_folder, error) &&
        (!options->import_path || nand_import(&wii->nand, options->import_path, error)))
        wii->gamecube = gamecube_create_in_wii(options, error);
    if (!wii->gamecube) {
        nand_close(&wii->nand);
        free(wii);
        return NULL;
    }
    machine_add_ram(wii_machine(wii), WII_MEM2, WII_MEM2_SIZE);
    ipc_attach(wii);
    bluetooth_attach(wii);
    disc_device_attach(wii);
    system_files_create(wii);
    wc24_create_files(&wii->nand);
    return wii;
}

static bool store_saves(void *nand, Error *error) {
    return nand_store(nand, error);
}

void wii_destroy(Wii *wii) {
    host_folder_finish(&wii->nand.folder, store_saves, &wii->nand);
    nand_close(&wii->nand);
    disc_volume_close(wii->disc_host.volume);
    gamecube_destroy(wii->gamecube);
    free(wii);
}

void wii_tend_saves(Wii *wii) {
    host_folder_tick(&wii->nand.folder, wii->nand.version, store_saves, &wii->nand);
}

void wii_finish(Wii *wii) {
    wii->gamecube->state.pi.reset_requested = true;
    machine_pause(wii_machine(wii));
}
