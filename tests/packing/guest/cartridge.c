/* Prints the greeting that is packed in its DragonFS, in the first folder's first file. */
#include "greet.h"

#include <n64.h>

typedef struct Entry {
    uint32_t next, kind_and_size;
    char name[244];
    uint32_t offset;
} Entry;

int main(void) {
    static uint8_t pack[1 << 14] __attribute__((aligned(16)));
    static Entry entry __attribute__((aligned(16)));
    const uint8_t *file_system = (const uint8_t *)0xb0101000;
    n64_read_cartridge(&entry, file_system + sizeof entry, sizeof entry);
    n64_read_cartridge(&entry, file_system + entry.offset, sizeof entry);
    n64_read_cartridge(pack, file_system + entry.offset, (entry.kind_and_size + 1) & ~1);
    n64_print("greeting: %s\n", greeting_in(pack, sizeof pack));
    n64_show(pack, 320, 16); /* mupen_run stops only at a retrace. */
    for (;;)
        n64_wait_for_retrace();
}
