/* Save states of other emulators. The worked example's test reads real ones of Mupen64Plus's and
 * Dolphin's; those here, but for Mednafen's, are laid out as each emulator's source has them. */
#include "base/file.h"
#include "base/little.h"
#include "formats/states/snapshot.h"
#include "testing.h"

#include <lz4.h>
#include <zlib.h>

static uint32_t word_at(const Snapshot *snapshot, uint32_t address) {
    uint8_t bytes[4];
    return snapshot_read(snapshot, address, 4, bytes) ? load_be32(bytes) : 0xBAD;
}

static uint64_t register_of(const Snapshot *snapshot, const char *name) {
    array_each(item, &snapshot->registers) {
        if (!strcmp(item->name, name))
            return item->value;
    }
    return 0xBAD;
}

static void assert_corner(const Snapshot *snapshot, uint32_t width, uint32_t height,
                          uint32_t rgba) {
    Picture picture;
    assert_true(snapshot_picture(snapshot, &picture, &(Error){0}));
    assert_int_equal(picture.width, width);
    assert_int_equal(picture.height, height);
    assert_int_equal(load_be32(picture.pixels), rgba);
    free(picture.pixels);
}

/* The screenshot has the TV's black border round the frame, and nothing else. */
static void assert_is_screenshot(const Picture *frame, const char *path) {
    uint32_t width, height;
    uint8_t *shot = pixels_in(path, &width, &height);
    uint8_t *corner = memmem(shot, 4 * width * height, frame->pixels, 4 * frame->width);
    assert_non_null(corner);
    assert_true((corner - shot) / (4 * width) + frame->height <= height);
    for (uint32_t y = 0; y < frame->height; y++) {
        assert_memory_equal(corner + 4 * width * y, frame->pixels + 4 * frame->width * y,
                            4 * frame->width);
        memset(corner + 4 * width * y, 0, 4 * frame->width);
    }
    for (uint32_t i = 0; i < width * height; i++)
        assert_int_equal(load_be32(shot + 4 * i) >> 8, 0);
    free(shot);
}

TEST(mednafens_crop_is_its_own_screenshot) {
    static const struct {
        const char *name;
        uint32_t x, y, top, bottom, mode, width, height;
    } modes[] = {
        {"wrapped", 900, 400, 24, 248, 0x01, 320, 224},
        {"deep", 3, 16, 16, 256, 0x11, 320, 240},
        {"laced", 64, 0, 16, 256, 0x27, 640, 480},
        {"odd", 0, 0, 20, 250, 0x40, 366, 230},
    };
    shell("clang-19 --target=mipsel-none-elf -march=mips1 -msoft-float -mno-abicalls -fno-pic -w "
          "-c " HERE "/guest/display.S; llvm-objcopy-19 -O binary -j .text display.o display");
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        uint32_t words[] = {5 << 24 | modes[i].y << 10 | modes[i].x, 0x06C60260,
                            7 << 24 | modes[i].bottom << 10 | modes[i].top,
                            8 << 24 | modes[i].mode};
        put_file("words", (Bytes){(uint8_t *)words, sizeof words});
        setenv("NAME", modes[i].name, true);
        shell("cat display words >$NAME.exe");
    }
    shell(UNDER_X HERE "/mednafen.sh wrapped deep laced odd");
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        char *path = alloc_printf("%s.state", modes[i].name),
             *shot = alloc_printf("%s.png", modes[i].name);
        Snapshot snapshot;
        Picture frame;
        assert_true(snapshot_open(path, &snapshot, &(Error){0}) &&
                    snapshot_picture(&snapshot, &frame, &(Error){0}));
        assert_int_equal(frame.width, modes[i].width);
        assert_int_equal(frame.height, modes[i].height);
        assert_is_screenshot(&frame, shot);
        assert_int_equal(word_at(&snapshot, 0xA0611000), 0x78563412);
        assert_int_equal(word_at(&snapshot, 0x1F8003E8), 0x78563412);
        assert_int_equal(register_of(&snapshot, "r23"), 0x12345678);
        snapshot_close(&snapshot);
        free(frame.pixels);
        free(shot);
        free(path);
    }
    Result result = shell("ferry info deep.state; ferry extract deep.state -o out; ls out");
    assert_contains(result.out, "console       ps1\n");
    assert_contains(result.out, "frame.png\nram.bin\nscratchpad.bin\nvram.bin\n");
}

TEST(pcsx_redux_is_read_gzipped_or_bare) {
    shell("python3 -IS " HERE "/toy.py zipped:3:1; gunzip <zipped >bare");
    for (unsigned i = 0; i < 2; i++) {
        Snapshot snapshot;
        assert_true(snapshot_recognise(i ? "bare" : "zipped"));
        assert_true(snapshot_open(i ? "bare" : "zipped", &snapshot, &(Error){0}));
        assert_int_equal(word_at(&snapshot, 0x80001004), load_be32("town"));
        assert_int_equal(word_at(&snapshot, 0x1F800000), load_be32("pad!"));
        assert_int_equal(word_at(&snapshot, 0x1F8003FE), 0xBAD);
        assert_int_equal(register_of(&snapshot, "hi"), 0x2100);
        assert_int_equal(register_of(&snapshot, "pc"), 0x80012340);
        assert_corner(&snapshot, 64, 48, 0xC86030FF);
        snapshot_close(&snapshot);
    }
    assert_refused("head -c 99999 bare >cut; ferry info cut", 1, "cut: the state is damaged");
}

static ByteBuffer make_mupen(void) {
    ByteBuffer file = {0};
    uint8_t *state = buffer_extend(&file, 0x1002B40);
    memcpy(state, "M64+SAVE\0\1\x09", 12);
    const uint32_t vi[] = {2, 0x1000, 320, 0, 0, 0, 525, 0, 0, 0x6C02EC, 0x2301FD, 0, 0x200, 0x400};
    memcpy(state + 0xF8, vi, sizeof vi);
    store_le(state + 0x1BC + 0x1000, 0xF8011234, 4);
    state[0x10024B0 + 52 + 26] = 1; /* The second entry's odd page. */
    memcpy(state + 0x10024B0 + 52 + 40, (uint32_t[]){0x7000, 0x7FFF, 0x1000}, 12);
    return file;
}

static ByteBuffer wrap_as_retroarch(Bytes core) {
    enum { CHUNK = 1 << 17 };
    ByteBuffer blocks = {0}, file = {0};
    buffer_append(&blocks, "RASTATE\1RPLY\3\0\0\0abc\0\0\0\0\0MEM ", 28);
    buffer_le(&blocks, 4, core.size);
    buffer_append(&blocks, core.data, core.size);
    buffer_append(&blocks, "END \0\0\0", 8);
    buffer_append(&file, "#RZIPv\1#", 8);
    buffer_le(&file, 4, CHUNK, blocks.count, 0);
    for (size_t at = 0; at < blocks.count; at += CHUNK) {
        static uint8_t packed[CHUNK];
        uLongf size = sizeof packed;
        compress2(packed, &size, blocks.items + at, MIN(blocks.count - at, (size_t)CHUNK), 1);
        buffer_le(&file, 4, size);
        buffer_append(&file, packed, size);
    }
    free(blocks.items);
    return file;
}

/* No change to a file's first bytes, or to its length, does worse than have it refused. */
static void damage(ByteBuffer file) {
    unsigned seed = 1, refused = 0;
    for (unsigned i = 0; i < 12; i++) {
        Bytes copy = bytes_copy(
            (Bytes){file.items, i % 2 ? file.count : 99 + rand_r(&seed) % (file.count - 99)});
        ((uint8_t *)copy.data)[rand_r(&seed) % 64] ^= 1 << i % 8;
        Snapshot snapshot;
        refused += !snapshot_parse(copy, &snapshot, &(Error){0});
        snapshot_close(&snapshot);
        file_free(&copy);
    }
    assert_true(refused >= 6);
}

TEST(mupen64plus_is_read_through_retroarchs_wrapping) {
    ByteBuffer core = make_mupen(), file = wrap_as_retroarch(buffer_bytes(&core));
    Snapshot snapshot;
    assert_true(snapshot_parse(buffer_bytes(&file), &snapshot, &(Error){0}));
    assert_int_equal(word_at(&snapshot, 0xA0001001), 0x01123400);
    assert_int_equal(word_at(&snapshot, 0x7000), 0xF8011234);
    assert_corner(&snapshot, 320, 240, 0xFF0000FF);
    snapshot_close(&snapshot);
    put_file("n64.state", buffer_bytes(&file));
    Result result = shell(
        "ferry info n64.state; ferry extract n64.state -o out; od -An -tx1 -j4096 -N4 out/ram.bin");
    assert_contains(result.out, "emulator      mupen64plus\nwrapping      retroarch\n");
    assert_contains(result.out, " f8 01 12 34\n");
    damage(file);
    free(file.items);
    free(core.items);
}

/* A Wii, with the CPU after the devices. */
static ByteBuffer make_new_dolphin(void) {
    ByteBuffer state = {0}, file = {0};
    buffer_le(&state, 4, 0x2000000, 0x40000, 7, 0x42, 0x2000000, 0x40000);
    buffer_append(&state, "\0\0\0\0\0\1\0\0\0\4", 10);
    memcpy(buffer_extend(&state, 0x2040000) + 0x2000000, "lock", 5);
    buffer_le(&state, 4, 0x42, 0x42);
    memcpy(buffer_extend(&state, 0x4000000), "\x51\x5A\x51\xF0", 5);
    for (unsigned i = 1; i < 16; i++)
        memcpy(state.items + state.count - 0x4000000 + 4 * i, state.items + state.count - 0x4000000,
               4);
    buffer_le(&state, 4, 0x42, 0x42, 0, 0, 0x42, 0x10016, 0, 0, 0, 0, 0, 0, 0x10800000, 0x800001);
    store_le(buffer_extend(&state, 80) + 32, 0x0102, 2);
    buffer_le(&state, 4, 0x42);
    uint8_t *cpu = buffer_extend(&state, 5000);
    store_le(cpu + 128, 0x80003100, 4);
    store_le(cpu + 796 + 4 * 287, 0x00087102, 4);

    memcpy(buffer_extend(&file, 24), "RSHEFY", 7);
    buffer_le(&file, 4, 0xBAADBABE + 170, 4, 0x39303532, 0x10001, 0, state.count, 0);
    int room = LZ4_compressBound((int)state.count);
    array_reserve(&file, 4 + room);
    int size = LZ4_compress_default((char *)state.items, (char *)file.items + file.count + 4,
                                    (int)state.count, room);
    store_le(file.items + file.count, size, 4);
    file.count += 4 + size;
    free(state.items);
    return file;
}

TEST(dolphins_newer_format_is_read) {
    ByteBuffer file = make_new_dolphin();
    Snapshot snapshot;
    assert_true(snapshot_parse(buffer_bytes(&file), &snapshot, &(Error){0}));
    assert_int_equal(snapshot.console, SNAPSHOT_WII);
    assert_string_equal(snapshot.version, "2509");
    assert_int_equal(word_at(&snapshot, 0xD0000000), 0x515A51F0);
    assert_int_equal(word_at(&snapshot, 0xE0000000), load_be32("lock"));
    assert_int_equal(word_at(&snapshot, 0x81800000), 0xBAD);
    assert_int_equal(register_of(&snapshot, "pc"), 0x80003100);
    assert_corner(&snapshot, 16, 2, 0xFE0000FF);
    snapshot_close(&snapshot);
    damage(file);
    free(file.items);
}

TEST(the_frame_in_ferrys_own_state_is_its_screenshot) {
    shell(DRAWING "ferry play echo.dol --headless --cpu interpreter --frames 4 --save-state s "
                  "--screenshot s.png;"
                  "ferry extract s -o out; cmp s.png out/frame.png");
}

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
