/* What the sites have seen, kept from run to run. It guides the recompiler and nothing else, so a
 * stale profile costs only speed. The file is a hash and then records, in the host's byte order. */
#include "recomp/cache.h"

#include "base/file.h"

#include <string.h>
#include <xxhash.h>

enum { LARGEST_PROFILE = 1 << 28, LARGEST_COUNT = 1 << 30, IS_TARGET = 1 << 30 };

/* For an indirect branch's target, `saw` is IS_TARGET, `passed` the address and `taken` the count.
 */
typedef struct Record {
    uint32_t pc, saw, passed, taken;
} Record;

static void apply(Machine *machine, Record record) {
    Cpu *cpu = machine_cpu(machine);
    if (record.saw == IS_TARGET) {
        CpuTarget *target = cpu_find_target(cpu, record.pc, record.passed & ~3U);
        if (target)
            target->count = MAX(record.taken, 1);
        return;
    }
    CpuSite *site = cpu_use_site(cpu, record.pc);
    /* Other code may not be there yet, so it is compiled only once it runs again. */
    site->saw = record.saw & ~(machine_is_declared(machine, record.pc) ? 0 : CPU_SAW_RUN);
    site->passed = record.passed;
    site->taken = record.taken;
}

bool profile_load(const char *folder, Machine *machine) {
    char *path = alloc_printf("%s/profile", folder);
    Bytes file;
    Error error;
    bool sound = false;
    if (file_read(path, LARGEST_PROFILE, &file, &error)) {
        const Record *records = (const Record *)file.data;
        size_t count = file.size / sizeof(Record);
        XXH128_hash_t hash = XXH3_128bits(records + 1, count ? (count - 1) * sizeof(Record) : 0);
        sound = count && !memcmp(&hash, records, sizeof(Record));
        for (size_t i = 1; sound && i < count; i++)
            apply(machine, records[i]);
        file_free(&file);
    }
    free(path);
    return sound;
}

void profile_save(const char *folder, Cpu *cpu) {
    ARRAY(Record) records = {0};
    array_push(&records, (Record){0});
    array_each(page, &cpu->site_pages) {
        for (uint32_t pc = *page; pc != *page + CPU_PAGE; pc += 4) {
            const CpuSite *site = &cpu->core.sites[pc / 4];
            Record record = {pc,
                             site->saw & ~(CPU_SAW_COVERED | CPU_SAW_CONTEXT | CPU_SAW_ACCESSOR),
                             site->passed, site->taken};
            if (cpu_site_counts(site) && MAX(record.passed, record.taken) > LARGEST_COUNT) {
                record.passed -= record.passed / 2;
                record.taken -= record.taken / 2;
            }
            if (record.saw || record.passed || record.taken)
                array_push(&records, record);
        }
    }
    array_each(index, &cpu->used_targets) {
        const CpuTarget *target = &cpu->targets[*index];
        array_push(&records, (Record){target->pc, IS_TARGET, target->target, target->count});
    }
    XXH128_hash_t hash = XXH3_128bits(records.items + 1, (records.count - 1) * sizeof(Record));
    memcpy(records.items, &hash, sizeof(Record));
    char *path = alloc_printf("%s/profile", folder);
    Error error;
    if (file_make_folder(folder, &error))
        file_write(path, (Bytes){(const uint8_t *)records.items, records.count * sizeof(Record)},
                   &error);
    free(path);
    free(records.items);
}
