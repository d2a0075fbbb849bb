#include "gx/record.h"

#include <revolution/nand.h>

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* A program with no disc has a folder for each build. This one's build wrote records. */
#define RECORDS_FOLDER "/title/00010001/4a0c13a5/data/"

static bool read_record(const char *folder, const char *name, u8 bytes[RECORD_SIZE]) {
    char path[NAND_MAX_PATH];
    NANDFileInfo file;
    snprintf(path, sizeof path, "%s%s", folder, name);
    if (NANDOpen(path, &file, NAND_ACCESS_READ))
        return false;
    s32 size = NANDRead(&file, bytes, RECORD_SIZE);
    return !NANDClose(&file) && size == RECORD_SIZE;
}

void records_read(uint8_t records[RECORDS][RECORD_SIZE]) {
    static _Alignas(32) u8 bytes[RECORD_SIZE];
    for (int i = 0; i < RECORDS; i++)
        if (read_record("", record_names[i], bytes) ||
            read_record(RECORDS_FOLDER, record_names[i], bytes))
            memcpy(records[i], bytes, RECORD_SIZE);
}
