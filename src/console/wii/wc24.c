#include "console/wii/wc24.h"

#include <string.h>

#define FOLDER "/shared2/wc24/"

enum { MAGIC_SIZE = 4, VERSION = 4 };

static void write_settings(uint8_t *file, uint32_t size) {
    enum { NUMBER = 0x08, STAGE = 0x14, DOMAIN = 0x18 };
    static const char domain[] = "@wii.com";
    store_be64(file + NUMBER, WC24_NUMBER);
    store_be32(file + STAGE, WC24_NUMBER_MADE);
    memcpy(file + DOMAIN, domain, sizeof domain);
    uint32_t sum = 0;
    for (uint32_t at = 0; at < size - 4; at += 4)
        sum += load_be32(file + at);
    store_be32(file + size - 4, sum);
}

static void write_friends(uint8_t *file, uint32_t size) {
    enum { CAPACITY = 0x08, HEADER = 0x40, NUMBER_AND_RECORD = 8 + 0x140 };
    store_be32(file + CAPACITY, (size - HEADER) / NUMBER_AND_RECORD);
}

static void write_secret_friends(uint8_t *file, uint32_t size) {
    enum { CAPACITY = 0x08, FRIENDS = 336 };
    (void)size;
    store_be32(file + CAPACITY, FRIENDS);
}

static void write_downloads(uint8_t *file, uint32_t size) {
    enum { SUBTASKS = 0x10, RESERVED_TASKS = 0x12, TASKS = 0x14, HEADER = 0x800 };
    enum { TASK_TYPE = 2, TASK_SIZE = 0x200, UNUSED = 0xFF };
    uint32_t count = (size - HEADER) / TASK_SIZE;
    store_be16(file + SUBTASKS, 32);
    store_be16(file + RESERVED_TASKS, 8);
    store_be16(file + TASKS, count);
    for (uint32_t i = 0; i < count; i++) {
        uint8_t *task = file + HEADER + i * TASK_SIZE;
        store_be16(task, i);
        task[TASK_TYPE] = UNUSED;
    }
}

/* The sizes of the indexes, and of the FAT volumes that hold the messages. */
enum { SENT_INDEX = 0x4000, RECEIVED_INDEX = 0x8000, SENT_ROOM = 2 << 20, RECEIVED_ROOM = 7 << 20 };

/* A header, then a chain of free entries of the same size. */
static void write_index(uint8_t *file, uint32_t size) {
    enum { CAPACITY = 0x0C, SIZE = 0x14, NEXT_ID = 0x18, FIRST_FREE = 0x1C, ROOM = 0x24 };
    enum { ENTRY_SIZE = 0x80, ENTRY_NEXT_FREE = 0x0C };
    store_be32(file + CAPACITY, size / ENTRY_SIZE - 1);
    store_be32(file + SIZE, size);
    store_be32(file + NEXT_ID, 1);
    store_be32(file + FIRST_FREE, ENTRY_SIZE);
    store_be32(file + ROOM, size == SENT_INDEX ? SENT_ROOM : RECEIVED_ROOM);
    for (uint32_t at = ENTRY_SIZE; at < size; at += ENTRY_SIZE)
        store_be32(file + at + ENTRY_NEXT_FREE, (at + ENTRY_SIZE) % size);
}

/* Opening the library needs only that the volumes exist. They are empty files, so posting fails. */
static const struct {
    const char *path, *magic;
    uint32_t version, size;
    void (*write)(uint8_t *file, uint32_t size);
} files[] = {
    {FOLDER "nwc24msg.cfg", "WcCf", 8, 0x400, write_settings},
    {FOLDER "nwc24msg.cbk", "WcCf", 8, 0x400, write_settings},
    {FOLDER "nwc24fl.bin", "WcFl", 2, 0x8060, write_friends},
    {FOLDER "nwc24fls.bin", "WcFs", 2, 0x3200, write_secret_friends},
    {FOLDER "nwc24dl.bin", "WcDl", 1, 0xF800, write_downloads},
    {FOLDER "mbox/wc24send.ctl", "WcTf", 4, SENT_INDEX, write_index},
    {FOLDER "mbox/wc24recv.ctl", "WcTf", 4, RECEIVED_INDEX, write_index},
    {.path = FOLDER "mbox/wc24send.mbx"},
    {.path = FOLDER "mbox/wc24recv.mbx"},
};

void wc24_create_files(Nand *nand) {
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (nand_find(nand, files[i].path))
            continue;
        uint8_t *file = NULL;
        if (files[i].size) {
            file = memcpy(alloc_zeroed(files[i].size, 1), files[i].magic, MAGIC_SIZE);
            store_be32(file + VERSION, files[i].version);
            files[i].write(file, files[i].size);
        }
        nand_put(nand, files[i].path, &(Bytes){file, files[i].size}, true);
        free(file);
    }
}
