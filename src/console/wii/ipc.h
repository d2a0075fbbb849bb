/* Hollywood's registers that the CPU can reach, chiefly IPC: the mailbox through which it hands
 * requests to IOS and gets them back answered. */
#pragma once

#include "console/wii/ios.h"

enum { HOLLYWOOD_SIZE = 0x400, IPC_ANSWERS = 96 };

typedef struct IpcAnswer {
    uint64_t due;
    uint32_t address, command;
    int32_t result;
} IpcAnswer;

typedef struct Ipc {
    uint32_t registers[HOLLYWOOD_SIZE / 4];
    uint64_t listen_at; /* IOS takes no request before this. */
    bool loading;       /* It is being loaded again, until then. */
    uint32_t answer_count;
    IpcAnswer answers[IPC_ANSWERS]; /* Soonest first. */
} Ipc;

void ipc_attach(Wii *wii);
uint32_t ipc_read(Wii *wii, uint32_t offset);
void ipc_write(Wii *wii, uint32_t offset, uint32_t value);

void ipc_answer(Wii *wii, IpcAnswer answer);

/* Drops all answers, and starts IOS afresh after a while. */
void ipc_reload_ios(Wii *wii);
