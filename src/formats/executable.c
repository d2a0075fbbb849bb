/* The checks and the order that DOL and ELF files share. */
#include "formats/executable.h"

#include "base/order.h"

#include "formats/dol.h"
#include "formats/elf.h"

#include <inttypes.h>
#include <string.h>

static const ExecutableRange main_ram = {0x80000000, 24 << 20}, wii_ram = {0x90000000, 64 << 20};

/* Some linkers round a section's size up to a DMA block, into the next section. */
enum { PADDING = 32 };

bool executable_slice(Bytes file, uint64_t offset, uint64_t size, const char *what, Bytes *slice,
                      Error *error) {
    Reader reader = reader_at(file, offset);
    *slice = reader_bytes(&reader, size);
    return !reader.overrun ||
           error_set(error, ERROR_DAMAGED,
                     "the file is cut short: %s ends at byte %" PRIu64 ", but there are only %zu",
                     what, offset + size, file.size);
}

/* Physical and uncached addresses name the same RAM. */
static uint32_t cached(uint32_t address) {
    return address >> 30 == 1 ? address : (address & 0x3FFFFFFF) | main_ram.address;
}

static bool within(ExecutableRange range, uint32_t address, uint64_t size) {
    return address >= range.address && address - range.address + size <= range.size;
}

static ExecutableRange segment_range(const ExecutableSegment *segment) {
    return (ExecutableRange){segment->address, (uint32_t)segment->bytes.size};
}

/* Of several names for one address, the one that covers most comes first. Like ranges and segments,
 * symbols begin with their address. */
static int compare_symbols(const void *left, const void *right) {
    const ExecutableSymbol *a = left, *b = right;
    if (a->address != b->address)
        return order_by_u32(a, b);
    return a->size != b->size ? order_by_u32(&b->size, &a->size) : strcmp(a->name, b->name);
}

#define sort(array, compare)                                                                       \
    ((array)->count ? qsort((array)->items, (array)->count, sizeof *(array)->items, compare)       \
                    : (void)0)

static int locate_in_segment(const void *key, const void *item) {
    uint32_t address = *(const uint32_t *)key;
    return within(segment_range(item), address, 1) ? 0 : order_by_u32(key, item);
}

static const ExecutableSegment *segment_at(const Executable *executable, uint32_t address) {
    return bsearch(&address, executable->segments.items, executable->segments.count,
                   sizeof(ExecutableSegment), locate_in_segment);
}

static bool place_segments(Executable *executable, Error *error) {
    if (executable->segments.count == 0)
        return error_set(error, ERROR_DAMAGED, "the program has nothing to load");
    array_each(segment, &executable->segments) {
        uint32_t stated = segment->address;
        segment->address = cached(stated);
        if (within(wii_ram, segment->address, segment->bytes.size))
            executable->is_wii = true;
        else if (!within(main_ram, segment->address, segment->bytes.size))
            return error_set(error, ERROR_DAMAGED,
                             "the program loads %zu bytes at 0x%08X, outside the console's memory",
                             segment->bytes.size, stated);
    }
    sort(&executable->segments, order_by_u32);
    for (size_t i = 1; i < executable->segments.count; i++) {
        ExecutableSegment *before = &executable->segments.items[i - 1];
        uint32_t room = before[1].address - before->address;
        if (room == 0 || before->bytes.size >= (size_t)room + PADDING)
            return error_set(error, ERROR_DAMAGED, "two parts of the program overlap at 0x%08X",
                             before[1].address);
        before->bytes.size = MIN(before->bytes.size, room);
    }
    return true;
}

/* Converters often state a wrong extent, and the program's own start-up does not use it. */
static void place_bss(Executable *executable) {
    size_t kept = 0;
    array_each(range, &executable->bss) {
        uint32_t address = cached(range->address);
        if (range->size &&
            (within(main_ram, address, range->size) || within(wii_ram, address, range->size)))
            executable->bss.items[kept++] = (ExecutableRange){address, range->size};
    }
    executable->bss.count = kept;
}

/* Keeps the whole words that are loaded, each once. */
static void place_code(Executable *executable) {
    array_each(range, &executable->code) {
        range->address = cached(range->address);
    }
    sort(&executable->code, order_by_u32);
    size_t kept = 0;
    uint32_t covered = 0;
    array_each(range, &executable->code) {
        const ExecutableSegment *segment = segment_at(executable, range->address);
        if (!segment)
            continue;
        uint32_t start = MAX((range->address + 3) & ~3U, covered);
        uint32_t end =
            MIN((uint64_t)range->address + range->size, segment->address + segment->bytes.size) &
            ~3U;
        if (start < end) {
            executable->code.items[kept++] = (ExecutableRange){start, end - start};
            covered = end;
        }
    }
    executable->code.count = kept;
}

/* Leaves one name for each address. A function reaches to the next one at most, and all the way if
 * it states no size. */
static void place_functions(Executable *executable) {
    sort(&executable->functions, compare_symbols);
    size_t kept = 0;
    array_each(function, &executable->functions) {
        const ExecutableSegment *segment = segment_at(executable, function->address);
        ExecutableSymbol *before = kept ? &executable->functions.items[kept - 1] : NULL;
        if (!segment || (before && before->address == function->address))
            continue;
        if (before)
            before->size = MIN(before->size, function->address - before->address);
        uint32_t room = segment->address + segment->bytes.size - function->address;
        function->size = function->size ? MIN(function->size, room) : room;
        executable->functions.items[kept++] = *function;
    }
    executable->functions.count = kept;
}

/* Only the Wii's processor has HID4, and every Wii program's start-up sets it. */
static bool writes_hid4(const Executable *executable) {
    const uint32_t mtspr_hid4 = 0x7C13FBA6, source_register = 0x03E00000;
    for (size_t i = 0; i < executable->code.count; i++) {
        const ExecutableRange *range = &executable->code.items[i];
        const ExecutableSegment *segment = segment_at(executable, range->address);
        const uint8_t *words = segment->bytes.data + (range->address - segment->address);
        for (uint32_t offset = 0; offset < range->size; offset += 4)
            if ((load_be32(words + offset) & ~source_register) == mtspr_hid4)
                return true;
    }
    return false;
}

static bool place(Executable *executable, Error *error) {
    if (!place_segments(executable, error))
        return false;
    uint32_t stated = executable->entry;
    executable->entry = cached(stated);
    if (stated % 4 || !segment_at(executable, executable->entry))
        return error_set(error, ERROR_DAMAGED,
                         "the program starts at 0x%08X, where it loads no instruction", stated);
    place_bss(executable);
    place_code(executable);
    place_functions(executable);
    executable->is_wii |= writes_hid4(executable);
    return true;
}

bool executable_parse(Bytes file, Executable *executable, Error *error) {
    Format format = format_identify(file);
    *executable = (Executable){.format = format};
    if (format != FORMAT_DOL && format != FORMAT_ELF)
        return error_set(error, ERROR_FOREIGN, "the file is %s; a DOL or ELF program is needed",
                         format_description(format));
    if ((format == FORMAT_DOL ? dol_parse : elf_parse)(file, executable, error) &&
        place(executable, error))
        return true;
    executable_free(executable);
    return false;
}

void executable_free(Executable *executable) {
    free(executable->segments.items);
    free(executable->bss.items);
    free(executable->code.items);
    free(executable->functions.items);
    *executable = (Executable){0};
}

static int locate_in_function(const void *key, const void *item) {
    const ExecutableSymbol *function = item;
    ExecutableRange range = {function->address, function->size};
    return within(range, *(const uint32_t *)key, 1) ? 0 : order_by_u32(key, item);
}

const ExecutableSymbol *executable_function_at(const Executable *executable, uint32_t address) {
    if (executable->functions.count == 0)
        return NULL;
    return bsearch(&address, executable->functions.items, executable->functions.count,
                   sizeof(ExecutableSymbol), locate_in_function);
}
