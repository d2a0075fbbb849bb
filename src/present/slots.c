#include "present/slots.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

char *slots_path_apart(SlotOwner owner, unsigned slot) {
    return alloc_printf("%s/states/%s-%016" PRIx64 ".%u.state", owner.saves_folder, owner.id,
                        owner.program_hash, slot);
}

static char *if_present(char *path) {
    if (access(path, F_OK) == 0)
        return path;
    free(path);
    return NULL;
}

static char *plain_path(SlotOwner owner, const char *id, unsigned slot) {
    return alloc_printf("%s/states/%s.%u.state", owner.saves_folder, id, slot);
}

char *slots_path(SlotOwner owner, unsigned slot) {
    char *path = if_present(slots_path_apart(owner, slot));
    path = path ? path : if_present(plain_path(owner, owner.id, slot));
    for (const uint64_t *hash = owner.former_hashes; !path && hash && *hash; hash++) {
        char id[17];
        snprintf(id, sizeof id, "%016" PRIx64, *hash);
        path = if_present(plain_path(owner, id, slot));
    }
    return path ? path : plain_path(owner, owner.id, slot);
}

static void add_slot(Menu *menu, MenuItem item, const char *path, bool saves) {
    char date[64] = "Empty";
    struct stat status;
    struct tm local;
    bool is_used = !stat(path, &status);
    if (is_used && localtime_r(&status.st_mtime, &local))
        strftime(date, sizeof date, "%e %B %Y, %H:%M:%S", &local);
    item.choose = is_used || saves ? item.choose : NULL;
    item.value = date;
    item.text = path;
    if (item.number != SLOT_OF_RESCUE || (is_used && !saves))
        menu_add(menu, item);
}

void slots_list(Menu *menu, SlotOwner owner, bool saves, MenuAction *choose) {
    if (saves)
        owner.former_hashes = NULL;
    for (unsigned row = 0; row <= SLOTS; row++) {
        unsigned slot = row ? row : SLOT_OF_RESCUE;
        char *path = slots_path(owner, slot), label[16];
        snprintf(label, sizeof label, "Slot %u", slot);
        add_slot(menu, (MenuItem){row ? label : "Where it was cut off", choose, .number = slot},
                 path, saves);
        free(path);
    }
}
