// A game with the habits of a decompiled one: its own operator new, constructors that call the OS,
// pointers kept in 32 bits, and 16-bit text.
#include <dolphin/gx.h>
#include <dolphin/os/OSThread.h>
#include <dolphin/vi.h>
#include <ferry/port.h>
#include <revolution/mem.h>
#include <revolution/os.h>

#include <cstdio>
#include <cstdlib>
#include <cwchar>
#include <stdexcept>

const FerryPort ferry_port = {"Outside", "ROUEFY", FERRY_CONTENT_OPTIONAL, nullptr, nullptr};

static MEMHeapHandle heap;

void *operator new(size_t size) {
    if (!heap)
        heap = MEMCreateExpHeap(OSAllocFromMEM2ArenaLo(1 << 20, 32), 1 << 20);
    return MEMAllocFromExpHeap(heap, size);
}

void operator delete(void *memory) noexcept {
    MEMFreeToExpHeap(heap, memory);
}

void operator delete(void *memory, size_t) noexcept {
    MEMFreeToExpHeap(heap, memory);
}

// ferry has a function of this name too.
extern "C" int file_read(void) {
    return 7;
}

static struct Early {
    OSTime time = OSGetTime();
    u32 address = (u32)(uintptr_t)new int(file_read());
} early;

static void *work(void *) {
    try {
        throw std::runtime_error("a message that is too long for a small string");
    } catch (const std::exception &error) {
        OSReport("caught %.9s in MEM%d\n", error.what(), 1 + OSIsMEM2Region(error.what()));
    }
    return nullptr;
}

int main() {
    static OSThread thread;
    static u8 stack[4096];
    OSCreateThread(&thread, work, nullptr, stack + sizeof stack, sizeof stack, 1, 0);
    OSResumeThread(&thread);

    wchar_t wide[32];
    char *narrow = (char *)reallocarray(malloc(1), 32, 2);
    swprintf(wide, 32, L"%-4ls|%03ld|%.1f|%s", L"ab", (s32)-5, 2.5, "cd");
    wcstombs(narrow, wcscat(wide, L"!"), 64);
    VIInit();
    GXInit(OSAllocFromArenaLo(64 << 10, 32), 64 << 10);
    GXDrawDone();
    VIWaitForRetrace();
    fprintf(stdout, "%d %d %s %zu %zu\n", early.time > 0, *(int *)(uintptr_t)early.address, narrow,
            wcslen(wide), sizeof(wchar_t));
}
