#include "formats/executable.h"
#include "support/testing.h"

#include <elf.h>

extern const uint8_t sample_dol[], sample_elf[];
extern const size_t sample_dol_size, sample_elf_size;

/* Words of the sample's DOL header. */
enum { TEXT_ADDRESS = 0x48, DATA_ADDRESS = 0x64, BSS_ADDRESS = 0xD8, ENTRY = 0xE0, TEXT = 0x100 };

static Executable program;
static Error error;
static uint8_t *copy;

static int clean_up(void **state) {
    (void)state;
    executable_free(&program);
    free(copy);
    copy = NULL;
    return 0;
}

/* With no slack after it, so that a sanitizer sees a read past the end. */
static Bytes copy_of(const uint8_t *data, size_t size) {
    clean_up(NULL);
    copy = memcpy(alloc_zeroed(size, 1), data, size);
    return (Bytes){copy, size};
}

static bool parse_patched(const uint8_t *data, size_t size, size_t offset, uint32_t word) {
    Bytes file = copy_of(data, size);
    store_be32(copy + offset, word);
    return executable_parse(file, &program, &error);
}

static bool parse_patched_dol(size_t offset, uint32_t word) {
    return parse_patched(sample_dol, sample_dol_size, offset, word);
}

TEST(a_dol_and_its_elf_load_alike) {
    Executable dol;
    assert_true(executable_parse((Bytes){sample_dol, sample_dol_size}, &dol, &error));
    assert_true(executable_parse(copy_of(sample_elf, sample_elf_size), &program, &error));
    assert_true(dol.format == FORMAT_DOL && program.format == FORMAT_ELF && !dol.is_wii);
    assert_int_equal(dol.entry, program.entry);
    assert_true(dol.segments.count == 2 && program.segments.count == 2);
    for (size_t i = 0; i < 2; i++) {
        const ExecutableSegment *a = &dol.segments.items[i], *b = &program.segments.items[i];
        assert_true(a->address == b->address && a->bytes.size == b->bytes.size);
        assert_memory_equal(a->bytes.data, b->bytes.data, a->bytes.size);
    }
    assert_true(dol.code.count == 1 && program.code.count == 1 && dol.bss.count == 1);
    assert_memory_equal(dol.code.items, program.code.items, sizeof(ExecutableRange));
    assert_memory_equal(dol.bss.items, program.bss.items, sizeof(ExecutableRange));
    assert_null(executable_function_at(&dol, dol.entry));
    executable_free(&dol);
}

TEST(an_elf_names_its_functions) {
    assert_true(executable_parse(copy_of(sample_elf, sample_elf_size), &program, &error));
    assert_string_equal(executable_function_at(&program, program.entry + 8)->name, "__start");
    unsigned mains = 0;
    array_each(function, &program.functions) {
        mains += strcmp(function->name, "main") == 0;
        assert_string_not_equal(function->name, "counter");
        assert_ptr_equal(executable_function_at(&program, function->address + function->size - 1),
                         function);
    }
    assert_int_equal(mains, 1);
    assert_null(executable_function_at(&program, program.entry - 4));
}

TEST(a_file_cut_anywhere_is_called_cut_short) {
    const Bytes files[] = {{sample_dol, sample_dol_size}, {sample_elf, sample_elf_size}};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        for (size_t size = 4; size < files[i].size; size += 1 + size / 16) {
            assert_false(executable_parse(copy_of(files[i].data, size), &program, &error));
            assert_int_equal(error.kind, ERROR_DAMAGED);
            assert_contains(error.message, "cut short");
        }
}

TEST(only_a_sliver_of_data_may_be_absent_from_a_dol) {
    enum { DATA_OFFSET = 0x1C, DATA_SIZE = 0xAC, STATED = 0x20000 };
    uint32_t offset = load_be32(sample_dol + DATA_OFFSET);
    uint8_t *file = memcpy(alloc_zeroed(offset + STATED, 1), sample_dol, offset);
    store_be32(file + DATA_SIZE, STATED);
    assert_false(executable_parse((Bytes){file, offset + STATED - 1025}, &program, &error));
    assert_contains(error.message, "cut short");
    assert_true(executable_parse((Bytes){file, offset + STATED - 1024}, &program, &error));
    assert_int_equal(program.segments.items[program.segments.count - 1].bytes.size, STATED - 1024);
    free(file);
}

TEST(impossible_layouts_are_refused) {
    assert_false(parse_patched_dol(DATA_ADDRESS, 0x817FFFF0));
    assert_contains(error.message, "outside the console's memory");
    assert_false(parse_patched_dol(DATA_ADDRESS, load_be32(sample_dol + TEXT_ADDRESS) + 32));
    assert_contains(error.message, "overlap");
    assert_false(parse_patched_dol(ENTRY, 0x81000000));
    assert_contains(error.message, "starts at 0x81000000");
    assert_int_equal(error.kind, ERROR_DAMAGED);
}

TEST(the_quirks_of_converters_are_accepted) {
    uint32_t text = load_be32(sample_dol + TEXT_ADDRESS),
             data = load_be32(sample_dol + DATA_ADDRESS);
    assert_true(parse_patched_dol(TEXT_ADDRESS, text & 0x01FFFFFF));
    assert_int_equal(program.code.items[0].address, text);
    assert_true(parse_patched_dol(DATA_ADDRESS, data - 8));
    assert_int_equal(program.code.items[0].size, data - 8 - text);
    assert_true(parse_patched_dol(BSS_ADDRESS, 0x8FFFFFFF));
    assert_int_equal(program.bss.count, 0);
}

TEST(a_wii_program_is_told_by_hid4_or_by_its_memory) {
    assert_true(parse_patched_dol(TEXT + 4, 0x7C73FBA6)); /* mtspr HID4, r3 */
    assert_true(program.is_wii);
    assert_true(parse_patched_dol(DATA_ADDRESS, 0x90000000));
    assert_true(program.is_wii);
}

TEST(other_elf_files_are_foreign) {
    size_t type = offsetof(Elf32_Ehdr, e_type);
    assert_false(parse_patched(sample_elf, sample_elf_size, type, ET_EXEC << 16 | EM_MIPS));
    assert_contains(error.message, "another processor");
    assert_false(parse_patched(sample_elf, sample_elf_size, type, ET_REL << 16 | EM_PPC));
    assert_contains(error.message, "object");
    assert_int_equal(error.kind, ERROR_FOREIGN);
}

static void check_promises(Bytes file) {
    uint64_t end = 0x80000000;
    array_each(segment, &program.segments) {
        assert_true(segment->address >= end);
        end = segment->address + segment->bytes.size;
        assert_true(end <= (program.is_wii ? 0x94000000 : 0x81800000));
        assert_true(segment->bytes.data + segment->bytes.size <= file.data + file.size);
    }
    array_each(range, &program.code) {
        assert_true((range->address | range->size) % 4 == 0 && range->address + range->size <= end);
    }
    array_each(function, &program.functions) {
        assert_ptr_equal(executable_function_at(&program, function->address), function);
        assert_null(strpbrk(function->name, " \n\033"));
    }
}

TEST(damaged_files_are_refused_or_keep_every_promise) {
    unsigned seed = 1, accepted = 0, runs = 20000;
    for (unsigned run = 0; run < runs; run++) {
        Bytes file =
            run % 2 ? copy_of(sample_elf, sample_elf_size) : copy_of(sample_dol, sample_dol_size);
        /* The tables are at the file's two ends. */
        for (int edits = 1 + rand_r(&seed) % 6; edits; edits--) {
            size_t at = rand_r(&seed) % 2 ? rand_r(&seed) % 256U
                                          : file.size - 1 - rand_r(&seed) % MIN(file.size, 3000U);
            copy[at] = rand_r(&seed) % 3 ? rand_r(&seed) : 0xFF;
        }
        if (executable_parse(file, &program, &error)) {
            check_promises(file);
            accepted++;
        } else {
            assert_true(error.kind == ERROR_DAMAGED || error.kind == ERROR_FOREIGN);
        }
    }
    assert_in_range(accepted, runs / 10, runs - runs / 10);
}

int main(void) {
    return RUN_TESTS(.stop = clean_up);
}
