#include "wii/rig.h"

#include "console/wii/boot.h"
#include "support/alarm.h"

#include <sys/stat.h>

enum { PPCMSG = 0, PPCCTRL = 4, ARMMSG = 8, X1 = 1, Y2 = 2, Y1 = 4, X2 = 8 };

enum { STEP = WII_TICKS_PER_SECOND / 10000, HEAP_SIZE = 32 << 20 };

Wii *wii;

static Alarm timer;
static uint32_t heap;
static Disc *disc;

void rig_stop(void) {
    if (wii)
        wii_destroy(wii);
    disc_close(disc);
    disc = NULL;
    wii = NULL;
}

void rig_start(ConsoleOptions options) {
    static const uint8_t branch_to_self[] = {0x48, 0, 0, 0};
    Error error;
    rig_stop();
    wii = wii_create(&options, &error);
    if (!wii)
        fail_msg("%s", error.message);
    ExecutableSegment segment = {0x80004000, {branch_to_self, sizeof branch_to_self}};
    wii_boot_executable(wii, &(Executable){.entry = segment.address, .segments = {&segment, 1, 1}},
                        0x54455354);
    alarm_attach(&timer, wii_machine(wii));
    machine_name_event(wii_machine(wii), timer.event, "alarm");
    heap = 0;
}

int rig_set_up(void **state) {
    int failed = folder_setup(state);
    rig_start((ConsoleOptions){0});
    return failed;
}

int rig_tear_down(void **state) {
    rig_stop();
    return folder_teardown(state);
}

void run_ticks(uint64_t ticks) {
    alarm_run_until(&timer, wii_now(wii) + ticks);
}

void run_frames(unsigned count) {
    Error error;
    while (count--) {
        assert_true(gamecube_run_frame(wii->gamecube, &error));
        wii_tend_saves(wii);
    }
}

uint8_t *ram(uint32_t address) {
    return machine_ram(wii_machine(wii), address, 1);
}

IosBuffer place(const void *data, size_t size) {
    heap = heap + size > HEAP_SIZE ? 0 : heap;
    IosBuffer buffer = {ram(WII_MEM2 + heap), WII_MEM2 + heap, size};
    heap += (size + DMA_BLOCK) & -DMA_BLOCK;
    if (data)
        memcpy(buffer.data, data, size);
    return buffer;
}

IosBuffer place_words(const uint32_t *words, size_t count) {
    IosBuffer buffer = place(NULL, 4 * count);
    for (size_t i = 0; i < count; i++)
        store_be32(buffer.data + 4 * i, words[i]);
    return buffer;
}

IosBuffer place_path(const char *path) {
    IosBuffer buffer = place(NULL, MAX(strlen(path) + 1, (size_t)IOS_PATH_SIZE));
    memcpy(buffer.data, path, strlen(path) + 1);
    return buffer;
}

static void take_answer(void) {
    if (ipc_read(wii, PPCCTRL) & Y1)
        ipc_write(wii, PPCCTRL, Y1 | X2);
}

uint32_t post(IosCommand command, int32_t file, const uint32_t arguments[5]) {
    const uint32_t *words = arguments;
    uint32_t request =
        WORDS(command, 0, file, words[0], words[1], words[2], words[3], words[4]).address;
    ipc_write(wii, PPCMSG, request);
    ipc_write(wii, PPCCTRL, X1);
    while (ipc_read(wii, PPCCTRL) & X1) {
        ipc_write(wii, PPCCTRL, Y2);
        take_answer();
        run_ticks(STEP);
    }
    assert_true(ipc_read(wii, PPCCTRL) & Y2);
    ipc_write(wii, PPCCTRL, Y2);
    return request;
}

int32_t await(uint32_t request, unsigned milliseconds) {
    enum { ANSWERED = 8 };
    for (unsigned steps = 10 * milliseconds; steps && load_be32(ram(request)) != ANSWERED;
         steps--) {
        run_ticks(STEP);
        take_answer();
    }
    return load_be32(ram(request)) == ANSWERED ? (int32_t)load_be32(ram(request + 4)) : IOS_LATER;
}

int32_t call(IosCommand command, int32_t file, uint32_t first, uint32_t second) {
    return await(post(command, file, (const uint32_t[5]){first, second}), 1000);
}

int32_t open_path(const char *path, uint32_t mode) {
    return call(IOS_OPEN, 0, place_path(path).address, mode);
}

uint32_t post_control(int32_t file, uint32_t code, IosBuffer in, IosBuffer out) {
    return post(IOS_IOCTL, file,
                (const uint32_t[]){code, in.address, in.size, out.address, out.size});
}

int32_t control(int32_t file, uint32_t code, IosBuffer in, IosBuffer out) {
    return await(post_control(file, code, in, out), 1000);
}

int32_t vectors(int32_t file, uint32_t code, unsigned out_count, const IosBuffer *buffers,
                size_t count) {
    IosBuffer list = place(NULL, 8 * count);
    for (size_t i = 0; i < count; i++)
        store_be64(list.data + 8 * i, (uint64_t)buffers[i].address << 32 | buffers[i].size);
    return await(post(IOS_IOCTLV, file,
                      (const uint32_t[5]){code, count - out_count, out_count, list.address}),
                 100);
}

bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

/* Its apploader loads nothing, and names itself as the game. */
Disc *insert_disc(void) {
    static const uint32_t code[] = {
        0x3CC08120, /* lis r6, 0x8120 */
        0x38E6001C, /* addi r7, r6, done */
        0x90E30000, /* stw r7, 0(r3) */
        0x90E40000, /* stw r7, 0(r4) */
        0x38E60024, /* addi r7, r6, close */
        0x90E50000, /* stw r7, 0(r5) */
        0x4E800020, /* blr */
        0x38600000, /* done: li r3, 0 */
        0x4E800020, /* blr */
        0x3866002C, /* close: addi r3, r6, game */
        0x4E800020, /* blr */
        0x48000000, /* game: b . */
    };
    uint8_t header[DISC_HEADER_SIZE] = "RFYP01", bi2[DISC_BI2_SIZE] = {[0x1B] = DISC_REGION_EUROPE};
    uint8_t apploader[0x60] = "2020/01/01", dol[0x120] = {0};
    store_be32(header + 0x18, 0x5D1C9EA3);
    store_be32(apploader + 0x10, 0x81200000);
    store_be32(apploader + 0x14, sizeof apploader - DISC_APPLOADER_HEADER_SIZE);
    for (size_t i = 0; i < COUNT_OF(code); i++)
        store_be32(apploader + DISC_APPLOADER_HEADER_SIZE + 4 * i, code[i]);
    store_be32(dol, 0x100);
    store_be32(dol + 0x48, 0x80004000);
    store_be32(dol + 0x90, 0x20);
    store_be32(dol + 0xE0, 0x80004000);
    put_file("disc/sys/boot.bin", (Bytes){header, sizeof header});
    put_file("disc/sys/bi2.bin", (Bytes){bi2, sizeof bi2});
    put_file("disc/sys/apploader.img", (Bytes){apploader, sizeof apploader});
    put_file("disc/sys/main.dol", (Bytes){dol, sizeof dol});
    put_file("disc/files/level.txt", bytes_of_text("the first level"));
    Error error;
    disc = disc_open("disc", &error);
    if (!disc)
        fail_msg("%s", error.message);
    drive_boot(wii->gamecube, (ConsoleGame){.discs = {disc}, .disc_count = 1});
    return disc;
}
