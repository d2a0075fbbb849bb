/* Seeded random requests, most of them nearly right, must harm neither the host nor its files. */
#include "wii/rig.h"

static const char *const paths[] = {
    "/dev/es",
    "/dev/fs",
    "/dev/fs",
    "/dev/di",
    "/dev/di",
    "/dev/sdio/slot0",
    "/dev/stm/immediate",
    "/dev/stm/eventhook",
    "/dev/net/kd/request",
    "/dev/net/kd/time",
    "/dev/net/ncd/manage",
    "/dev/net/ip/top",
    "/dev/usb/oh0",
    "/dev/usb/hid",
    "/dev/usb/oh1/57e/305",
    "/shared2/sys/SYSCONF",
    "/",
    "/tmp",
    "/tmp/a",
    "/a",
    "/a/a",
    "/..",
    "/../..",
    "/../mine",
    "/../../mine",
    "/sys/a",
    "",
};

static unsigned seed;

static uint32_t below(uint32_t limit) {
    return rand_r(&seed) % limit;
}

static uint32_t any_word(void) {
    static const uint32_t edges[] = {0,    0,    1,   1,   3,       18,         25,      36,
                                     0x40, 0x41, 512, 512, 0x14000, UINT32_MAX, 1U << 31};
    return below(4) ? edges[below(COUNT_OF(edges))] : (uint32_t)rand_r(&seed) << 1 >> below(32);
}

static void put_path(IosBuffer buffer, uint32_t offset) {
    const char *path = paths[COUNT_OF(paths) - 1 - below(12)];
    if (offset + strlen(path) < buffer.size)
        memcpy(buffer.data + offset, path, strlen(path) + 1);
}

static IosBuffer any_buffer(void) {
    static const uint32_t sizes[] = {0, 1, 4, 8, 32, 36, 64, 76, 128, 128, 0x2A4, 0x5000};
    IosBuffer buffer = place(NULL, sizes[below(COUNT_OF(sizes))]);
    for (uint32_t at = 0; at + 4 <= MIN(buffer.size, 0x200U); at += 4)
        store_be32(buffer.data + at, any_word());
    if (below(2)) {
        put_path(buffer, below(2) * 6);
        put_path(buffer, IOS_PATH_SIZE);
    }
    switch (below(24)) {
    case 0: return (IosBuffer){NULL, any_word() | 1 << 23, any_word() >> below(2) * 16};
    case 1: return (IosBuffer){NULL, WII_MEM2 + WII_MEM2_SIZE - below(64), below(64)};
    default: return buffer;
    }
}

static uint32_t any_code(void) {
    static const uint32_t rare[] = {0x70, 0x71, 0x71, 0x7A, 0x8B, 0x8D, 0xAB,   0x90,
                                    0x92, 0x94, 0xDA, 0xE0, 0xE1, 0xE4, 0x1000, 0x3002};
    return below(4) ? below(below(2) ? 0x0E : 0x46) : rare[below(COUNT_OF(rare))];
}

static uint32_t post_any(void) {
    int32_t file = (int32_t)below(IOS_FILES + 1);
    IosBuffer in = any_buffer(), out = any_buffer();
    switch (below(16)) {
    case 0:
    case 1:
        return post(
            IOS_OPEN, 0,
            (const uint32_t[5]){place_path(paths[below(COUNT_OF(paths))]).address, below(4)});
    case 2:
    case 3: return post(below(IOS_IOCTL), file, (const uint32_t[5]){in.address, in.size});
    case 4 ... 9: return post_control(file, any_code(), in, out);
    default: {
        IosBuffer third = any_buffer(), fourth = any_buffer();
        IosBuffer list = WORDS(in.address, in.size, out.address, out.size, third.address,
                               third.size, fourth.address, fourth.size);
        return post(IOS_IOCTLV, file,
                    (const uint32_t[5]){any_code(), below(3), below(64) ? below(3) : any_word(),
                                        list.address});
    }
    }
}

TEST(random_requests_harm_nothing) {
    const char *more = getenv("FERRY_WILD_REQUESTS");
    put_file("mine", bytes_of_text("mine"));
    rig_start((ConsoleOptions){.saves_folder = "saves"});
    insert_disc();
    seed = 1;
    unsigned succeeded = 0;
    for (long left = more ? strtol(more, NULL, 10) : 20000; left > 0; left--) {
        uint32_t request = post_any();
        int32_t result = await(request, 1);
        succeeded += result >= 0;
        if (result == IOS_LATER && below(2)) /* Spoil it while it is held. */
            store_be32(ram(request + 4 * below(8)), any_word());
        wii->gamecube->state.dma_bytes = 0;
    }
    rig_stop();
    assert_true(succeeded > 2000);
    assert_file("mine", "mine");
    assert_false(exists("saves/mine") || exists("a") || exists("saves/a"));
}

TEST(random_writes_to_hollywood_harm_nothing) {
    seed = 2;
    for (unsigned i = 0; i < 20000; i++) {
        ipc_write(wii, below(2) ? 4 * below(3) : below(HOLLYWOOD_SIZE),
                  below(2) ? any_buffer().address : any_word());
        run_ticks(below(20000));
    }
    ipc_write(wii, 0x04, 6);
    assert_true(open_path("/dev/es", 0) >= 0);
}

int main(void) {
    return RUN_TESTS(.set_up = rig_set_up, .tear_down = rig_tear_down);
}
