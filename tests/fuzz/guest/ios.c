/* Requests to IOS, made from each device's own table of calls, with buffers that are nearly right.
 */
#include "console/sd/volume.h"
#include "console/wii/devices.h"
#include "console/wii/wii.h"
#include "fuzz/guest/guest.h"

#include <string.h>

enum { PPCMSG = 0x0D000000, PPCCTRL = 0x0D000004, X1 = 1, Y2 = 2, Y1 = 4, X2 = 8, ANSWERED = 8 };
enum { HEAP = WII_MEM2 + 0x10000, HEAP_SIZE = 1 << 20, STEP = WII_TICKS_PER_SECOND / 10000 };

/* The card is first. */
static const IosDevice *const devices[] = {
    &sdio_device,      &fs_device,         &es_device,          &disc_device,
    &stm_device,       &stm_hook_device,   &net_daemon_device,  &net_time_device,
    &net_setup_device, &net_socket_device, &usb_hub_device,     &usb_vendor_device,
    &usb_hid_device,   &bluetooth_device,  &usb_keyboard_device};

static int32_t files[COUNT_OF(devices)];
static uint32_t heap;
static GuestBuffer last_request;

GuestBuffer guest_place(Bytes bytes) {
    heap = heap + bytes.size > HEAP_SIZE ? 0 : heap;
    GuestBuffer buffer = {HEAP + heap, bytes.size};
    heap += (bytes.size + 32) & -32;
    guest_store(buffer.address, bytes);
    return buffer;
}

static GuestBuffer place_words(const uint32_t *words, size_t count) {
    uint8_t bytes[4 * 4 * IOS_BUFFERS];
    for (size_t i = 0; i < count; i++)
        store_be32(bytes + 4 * i, words[i]);
    return guest_place((Bytes){bytes, 4 * count});
}

#define WORDS(...)                                                                                 \
    place_words((const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__})))

static int32_t post(GuestBuffer request) {
    const uint8_t *block = machine_ram(guest.machine, request.address, request.size);
    last_request = request;
    guest_write(PPCMSG, 4, request.address);
    guest_write(PPCCTRL, 4, X1 | Y1 | Y2 | X2);
    for (unsigned steps = 0; steps < 24 && load_be32(block) != ANSWERED; steps++) {
        guest_run_ticks(STEP << steps / 8);
        guest_write(PPCCTRL, 4, Y1 | Y2 | X2);
    }
    int32_t result = load_be32(block) == ANSWERED ? (int32_t)load_be32(block + 4) : IOS_LATER;
    guest_tally.answers += result >= 0;
    return result;
}

static int32_t open_with(const char *path, uint32_t mode) {
    GuestBuffer name = guest_place((Bytes){(const uint8_t *)path, strlen(path) + 1});
    return post(WORDS(IOS_OPEN, 0, 0, name.address, mode));
}

int32_t guest_open(const char *path) {
    return open_with(path, 0);
}

int32_t guest_call(int32_t file, uint32_t code, GuestBuffer in, GuestBuffer out) {
    GuestBuffer list = WORDS(in.address, in.size, out.address, out.size);
    return post(WORDS(IOS_IOCTLV, 0, file, code, 1, 1, list.address));
}

static void open_devices(void) {
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        files[i] = guest_open(devices[i]->path);
}

static void prepare(void) {
    heap = 0;
    last_request = (GuestBuffer){0};
    open_devices();
}

/* What buffers hold */

static const char *const names[] = {"a", "a", "tmp", "..", "..", ".", "", "__2e__", "\1*\377"};

static void any_path(char path[2 * IOS_PATH_SIZE]) {
    static const char *const starts[] = {"",
                                         "",
                                         "/tmp",
                                         "/shared2/sys/SYSCONF",
                                         "/shared2/wc24",
                                         "/title",
                                         "/title/00000001/00000002/data/setting.txt",
                                         "/title/00010000/52465950/data"};
    char *end = stpcpy(path, any_of(starts));
    for (unsigned left = one_in(8) ? below(9) : below(3); left; left--)
        end = stpcpy(stpcpy(end, "/"), any_of(names));
}

static uint32_t any_argument(void) {
    static const uint32_t usual[] = {0,  0,  1,    1,    2,   9,       18,        25,        36,
                                     58, 32, 0x40, 0x41, 512, 0x14000, 0x3E00000, 0x460A0000};
    return one_in(8) ? any_word() : any_of(usual);
}

static GuestBuffer any_buffer(uint32_t least, bool has_paths) {
    static const uint16_t sizes[] = {0, 4, 4, 8, 16, 32, 64, 128, 0x180, 0x2A4, 0x400};
    uint8_t bytes[0x800] = {0};
    uint32_t size = least && !one_in(8) ? least : any_of(sizes);
    for (uint32_t at = 0; !has_paths && at < MIN(size, 28); at += 4)
        store_be32(bytes + at, any_argument());
    if (has_paths && size >= IOS_PATH_SIZE) {
        any_path((char *)bytes + (size % IOS_PATH_SIZE ? 6 : 0));
        if (size >= 2 * IOS_PATH_SIZE)
            any_path((char *)bytes + IOS_PATH_SIZE);
    } else if (one_in(8)) {
        fill_with_noise(bytes, size);
    }
    GuestBuffer buffer = guest_place((Bytes){bytes, size});
    if (one_in(12)) {
        buffer.address = any_address();
        buffer.size = one_in(2) ? size : any_size(1 << 16);
    }
    return buffer;
}

/* Moves */

static void send(int32_t file, const IosDevice *device) {
    static const uint8_t drive[] = {0x71, 0x71, 0x79, 0x8D, 0xAB, 0xE0, 0xE1, 0xE3, 0xE4};
    const IosCall *call = &device->calls[below(device->call_count)];
    bool ends_run =
        (device == &stm_device && call->code - 0x2001 < 4) || call->command == IOS_CLOSE;
    if (call->command == IOS_OPEN || (ends_run && !one_in(16)))
        return;
    uint32_t code = call->code != IOS_ANY ? call->code : one_in(2) ? any_of(drive) : any_word();
    uint32_t counts[2] = {1, 1}, vectors[4 * IOS_BUFFERS], *next = vectors;
    for (unsigned side = 0; side < 2; side++) {
        if (call->command == IOS_IOCTLV)
            counts[side] = one_in(8) ? below(IOS_BUFFERS + 1) : 2 + !side - one_in(4);
        for (unsigned i = 0; i < counts[side]; i++) {
            uint32_t least = i >= COUNT_OF(call->out) ? 0 : side ? call->out[i] : call->in[i];
            GuestBuffer buffer = any_buffer(least, device == &fs_device);
            *next++ = buffer.address;
            *next++ = buffer.size;
        }
    }
    uint32_t list = place_words(vectors, next - vectors).address;
    if (call->command == IOS_IOCTLV)
        post(WORDS(IOS_IOCTLV, 0, file, code, counts[0], counts[1], list));
    else if (call->command == IOS_IOCTL)
        post(WORDS(IOS_IOCTL, 0, file, code, vectors[0], vectors[1], vectors[2], vectors[3]));
    else if (call->command == IOS_SEEK)
        post(WORDS(IOS_SEEK, 0, file, any_argument(), vectors[1] % 4));
    else
        post(WORDS(call->command, 0, file, vectors[0], vectors[1]));
}

static void call_device(void) {
    size_t i = one_in(4) ? below(COUNT_OF(devices)) : below(4);
    send(files[i], devices[i]);
}

static void use_file(void) {
    enum { CREATE_FOLDER = 3, CREATE_FILE = 9, BLOCK_SIZE = 76 };
    char block[6 + 2 * IOS_PATH_SIZE] = {0}, *path = block + 6;
    any_path(path);
    uint32_t address = guest_place((Bytes){(const uint8_t *)block, BLOCK_SIZE}).address;
    post(WORDS(IOS_IOCTL, 0, files[1], one_in(2) ? CREATE_FILE : CREATE_FOLDER, address, BLOCK_SIZE,
               0, 0));
    int32_t file = open_with(path, one_in(4) ? any_word() : 3);
    for (unsigned left = file < 0 ? 0 : below(6); left; left--)
        send(file, &file_device);
    if (!one_in(8))
        post(WORDS(IOS_CLOSE, 0, file));
}

static void move_sector(SdCommand command, uint32_t sector, GuestBuffer buffer) {
    GuestBuffer words = WORDS(command, 0, 0, sector * SD_SECTOR, 1, SD_SECTOR, buffer.address);
    post(WORDS(IOS_IOCTL, 0, files[0], 7, words.address, words.size, 0, 0));
}

/* A long name, and the short one that it belongs to. */
static void make_slots(uint8_t *slots) {
    uint8_t *entry = slots + SLOT_SIZE;
    const char *name = one_in(4) ? "../../a" : any_of(names);
    memset(entry, 'A' + (int)below(4), SLOT_NAME_SIZE);
    entry[SLOT_ATTRIBUTES] = one_in(2) ? FAT_FOLDER : FAT_ARCHIVE;
    fat_store(entry + SLOT_CLUSTER_LOW, 2, FAT_FIRST_CLUSTER + below(8));
    fat_store(entry + SLOT_FILE_SIZE, 4, any_size(2 * SD_BLOCK));
    slots[0] = one_in(8) ? below(256) : SLOT_LAST_PART | 1;
    slots[SLOT_ATTRIBUTES] = FAT_LONG_NAME;
    slots[SLOT_CHECKSUM] = fat_checksum(entry);
    for (size_t i = 0; name[i]; i++)
        slots[fat_letter_places[i]] = name[i];
}

/* The links of the SD card's first clusters, and a folder in one of them. */
static void write_card(void) {
    enum { RESERVED_SECTORS = 0x0E, FAT_SECTORS = 0x24 };
    uint8_t sector[SD_SECTOR] = {0};
    GuestBuffer buffer = guest_place((Bytes){sector, sizeof sector});
    move_sector(SD_READ_BLOCK, 0, buffer);
    const uint8_t *boot = machine_ram(guest.machine, buffer.address, buffer.size);
    uint32_t place = fat_load(boot + RESERVED_SECTORS, 2);
    if (one_in(3)) {
        for (unsigned i = 0; i < 12; i++)
            fat_store(sector + 4 * i, 4, one_in(4) ? any_size(12) : FAT_END);
    } else {
        place += 2 * fat_load(boot + FAT_SECTORS, 4) + below(3) * SD_BLOCK_SECTORS;
        for (unsigned i = below(3); i--;)
            make_slots(sector + 2 * SLOT_SIZE * i);
    }
    move_sector(SD_WRITE_BLOCK, place, guest_place((Bytes){sector, sizeof sector}));
}

static void send_nonsense(void) {
    uint32_t words[8] = {0};
    words[0] = below(9);
    words[2] = below(IOS_FILES + 1);
    for (unsigned i = 3; i < COUNT_OF(words); i++)
        words[i] = one_in(2) ? any_address() : any_argument();
    post(place_words(words, COUNT_OF(words)));
}

/* IOS may be holding it. */
static void spoil_request(void) {
    uint8_t word[4];
    store_be32(word, one_in(2) ? any_argument() : any_address());
    guest_store(last_request.address + 4 * below(8), (Bytes){word, sizeof word});
    guest_run_ticks(WII_TICKS_PER_SECOND / 16);
}

const GuestPlan plan_ios = {prepare,
                            {{2, guest_wait},
                             {1, guest_end_frame},
                             {40, call_device},
                             {10, use_file},
                             {4, write_card},
                             {4, send_nonsense},
                             {4, spoil_request},
                             {1, open_devices}}};
