/* Requests to IOS, the system on the Wii's other processor. A negative result is an error. Buffers
 * that IOS writes are aligned to 32 bytes and fill whole lines of the cache. */
#pragma once

#include <dolphin/types.h>

enum { IPC_ACCESS_READ = 1, IPC_ACCESS_WRITE, IPC_MOST_VECTORS = 8 };

typedef struct IPCIOVector {
    void *base;
    u32 length;
} IPCIOVector;

/* Called from the interrupt. */
typedef void (*IPCCallback)(s32 result, void *context);

s32 IOS_Open(const char *path, u32 mode);
s32 IOS_Close(s32 file);
s32 IOS_Read(s32 file, void *data, u32 size);
s32 IOS_Write(s32 file, const void *data, u32 size);

/* With no callback these wait, and return IOS's result. */
s32 IOS_IoctlAsync(s32 file, u32 code, const void *in, u32 in_size, void *out, u32 out_size,
                   IPCCallback callback, void *context);
s32 IOS_IoctlvAsync(s32 file, u32 code, u32 in_count, u32 out_count, const IPCIOVector *vectors,
                    IPCCallback callback, void *context);
#define IOS_Ioctl(...) IOS_IoctlAsync(__VA_ARGS__, NULL, NULL)
#define IOS_Ioctlv(...) IOS_IoctlvAsync(__VA_ARGS__, NULL, NULL)
