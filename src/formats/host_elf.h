/* The host's own 64-bit ELF files, of either architecture: both are little-endian. */
#pragma once

#include "base/bytes.h"

#include <elf.h>

/* Copies one of <elf.h>'s structures out. Past the end, it reads zeros and yields false. */
static inline bool host_elf_read(Bytes file, uint64_t offset, void *to, size_t size) {
    Reader reader = reader_at(file, offset);
    Bytes bytes = reader_bytes(&reader, size);
    if (bytes.size)
        memcpy(to, bytes.data, size);
    else
        memset(to, 0, size);
    return bytes.size;
}

/* The section of a type, of which a file has at most one, and that of its strings. */
static inline bool host_elf_section(Bytes file, uint32_t type, Elf64_Shdr *section,
                                    Elf64_Shdr *strings) {
    Elf64_Ehdr header;
    host_elf_read(file, 0, &header, sizeof header);
    for (size_t i = 0; i < header.e_shnum; i++)
        if (host_elf_read(file, header.e_shoff + i * sizeof *section, section, sizeof *section) &&
            section->sh_type == type)
            return host_elf_read(file, header.e_shoff + section->sh_link * sizeof *strings, strings,
                                 sizeof *strings);
    return false;
}
