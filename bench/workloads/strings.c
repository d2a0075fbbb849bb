/* Builds asset paths and looks them up, without regard to case, in a chained hash table. */
#include "workload.h"

enum { ENTRIES = 3000, BUCKETS = 1021, LOOKUPS = 1500, PATH = 48 };

const unsigned workload_passes = 768;

typedef struct Entry {
    struct Entry *next;
    uint32_t uses;
    char path[PATH];
} Entry;

static Entry entries[ENTRIES], *buckets[BUCKETS];

static char *append(char *out, const char *text) {
    while (*text)
        *out++ = *text++;
    *out = 0;
    return out;
}

static char *append_number(char *out, unsigned number) {
    if (number >= 10)
        out = append_number(out, number / 10);
    *out = '0' + number % 10;
    return out + 1;
}

static void random_path(char *out) {
    static const char *const folders[] = {"Stage/", "ObjectData/", "Sound/Banks/", "Layout/"};
    static const char *const names[] = {"Planet", "coin", "Walker", "BRIDGE", "lantern", "Sky"};
    static const char *const endings[] = {".model", ".anim", ".tex"};
    out = append(out, folders[random_below(COUNT(folders))]);
    out = append(out, names[random_below(COUNT(names))]);
    out = append_number(out, random_below(120));
    append(out, endings[random_below(COUNT(endings))]);
}

static int lower(int letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + 'a' - 'A' : letter;
}

static Entry **bucket_of(const char *path) {
    uint32_t hash = 2166136261u;
    for (; *path; path++)
        hash = (hash ^ lower(*path)) * 16777619;
    return &buckets[hash % BUCKETS];
}

static bool same(const char *a, const char *b) {
    for (; lower(*a) == lower(*b); a++, b++)
        if (!*a)
            return true;
    return false;
}

static Entry *find(const char *path) {
    Entry *entry = *bucket_of(path);
    while (entry && !same(entry->path, path))
        entry = entry->next;
    return entry;
}

void workload_prepare(void) {
    for (Entry *entry = entries; entry < entries + ENTRIES; entry++) {
        random_path(entry->path);
        Entry **bucket = bucket_of(entry->path);
        entry->next = *bucket;
        *bucket = entry;
    }
}

uint32_t workload_pass(void) {
    uint32_t sum = 0;
    for (unsigned i = 0; i < LOOKUPS; i++) {
        char path[PATH];
        random_path(path);
        Entry *entry = find(path);
        sum = digest(sum, entry ? ++entry->uses : 0);
    }
    return sum;
}
