/* Tasks. Microcode tells of its state by a mail and an interrupt, and when it has yielded or ended
 * waits for an order. */
#include "dsp/registers.h"

#include <dolphin/dsp.h>

#define ROM_GREETING 0x8071feedu
#define ROM_NAME 0x80f30000u
#define NEWS 0xdcd10000u
#define ORDER 0xcdd10000u

enum { CODE_SOURCE = 0xa001, CODE_LENGTH, DATA_LENGTH = 0xb002, CODE_PLACE = 0xc002, GO = 0xd001 };
enum { STARTED, RESUMED, YIELDED, ENDED, REQUESTED };
enum { CHANGE_TASK = 1, GO_TO_ROM, GO_ON };

DSPTaskInfo *__DSP_first_task, *__DSP_last_task, *__DSP_curr_task;
static DSPTaskInfo *urgent;

static u32 receive(void) {
    while (!DSPCheckMailFromDSP()) {
    }
    return DSPReadMailFromDSP();
}

static void send(u32 mail) {
    DSPSendMailToDSP(mail);
    while (DSPCheckMailToDSP()) {
    }
}

static void send_block(const void *data, u32 length, u32 place) {
    send(length ? OSCachedToPhysical(data) : 0);
    send(length);
    send(place);
}

void __DSP_boot_task(DSPTaskInfo *task) {
    const u32 pairs[][2] = {{CODE_SOURCE, OSCachedToPhysical(task->iram_mmem_addr)},
                            {CODE_PLACE, task->iram_addr},
                            {CODE_LENGTH, task->iram_length},
                            {DATA_LENGTH, 0},
                            {GO, task->dsp_init_vector}};
    while (receive() != ROM_GREETING) {
    }
    for (u32 i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        send(ROM_NAME | pairs[i][0]);
        send(pairs[i][1]);
    }
}

void __DSP_exec_task(DSPTaskInfo *old, DSPTaskInfo *next) {
    static const DSPTaskInfo none;
    BOOL is_new = next->state == DSP_TASK_STATE_INIT;
    const DSPTaskInfo *saved = old ? old : &none, *restored = is_new ? &none : next;
    send_block(saved->dram_mmem_addr, saved->dram_length, saved->dram_addr);
    send_block(next->iram_mmem_addr, next->iram_length, next->iram_addr);
    send(is_new ? next->dsp_init_vector : next->dsp_resume_vector);
    send_block(restored->dram_mmem_addr, restored->dram_length, restored->dram_addr);
}

void __DSP_insert_task(DSPTaskInfo *task) {
    DSPTaskInfo *after = __DSP_first_task;
    if (!after)
        __DSP_curr_task = task;
    while (after && after->priority <= task->priority)
        after = after->next;
    task->next = after;
    task->prev = after ? after->prev : __DSP_last_task;
    *(task->prev ? &task->prev->next : &__DSP_first_task) = task;
    *(after ? &after->prev : &__DSP_last_task) = task;
}

/* The task after it becomes the current one. */
void __DSP_remove_task(DSPTaskInfo *task) {
    task->flags = DSP_TASK_FLAG_CLEARALL;
    task->state = DSP_TASK_STATE_DONE;
    *(task->prev ? &task->prev->next : &__DSP_first_task) = task->next;
    *(task->next ? &task->next->prev : &__DSP_last_task) = task->prev;
    __DSP_curr_task = task->next ? task->next : __DSP_first_task;
}

DSPTaskInfo *__DSPGetCurrentTask(void) {
    return __DSP_curr_task;
}

static void tell(DSPCallback callback, DSPTaskInfo *task) {
    if (callback)
        callback(task);
}

static DSPTaskInfo *successor(const DSPTaskInfo *task) {
    DSPTaskInfo *next = urgent ? urgent : task->next ? task->next : __DSP_first_task;
    urgent = NULL;
    return next;
}

static void yield(DSPTaskInfo *task) {
    DSPTaskInfo *next = successor(task);
    send(ORDER | (next == task ? GO_ON : CHANGE_TASK));
    if (next == task) {
        tell(task->res_cb, task);
        return;
    }
    __DSP_exec_task(task, next);
    task->state = DSP_TASK_STATE_YIELD;
    __DSP_curr_task = next;
}

/* The callback comes last, so that it may add the task again. */
static void end(DSPTaskInfo *task) {
    __DSP_remove_task(task);
    DSPTaskInfo *next = __DSP_curr_task = successor(task);
    send(ORDER | (next ? CHANGE_TASK : GO_TO_ROM));
    if (next)
        __DSP_exec_task(NULL, next);
    tell(task->done_cb, task);
}

__attribute__((weak)) void __DSPHandler(__OSInterrupt interrupt, OSContext *context) {
    (void)interrupt, (void)context;
    dsp_change_control(DSP_MAIL_CAUSE, 0);
    DSPTaskInfo *task = __DSP_curr_task;
    if (!task)
        return;
    u32 news = receive() - NEWS;
    if (news == STARTED || news == RESUMED) {
        task->state = DSP_TASK_STATE_RUN;
        tell(news == STARTED ? task->init_cb : task->res_cb, task);
    } else if (news == ENDED || (news == YIELDED && task->flags & DSP_TASK_FLAG_CANCEL)) {
        urgent = urgent == task ? NULL : urgent;
        end(task);
    } else if (news == YIELDED) {
        yield(task);
    } else if (news == REQUESTED) {
        tell(task->req_cb, task);
    }
}

__attribute__((weak)) DSPTaskInfo *DSPAddTask(DSPTaskInfo *task) {
    BOOL enabled = OSDisableInterrupts();
    BOOL is_alone = !__DSP_first_task;
    task->state = DSP_TASK_STATE_INIT;
    task->flags = DSP_TASK_FLAG_ATTACHED;
    __DSP_insert_task(task);
    if (is_alone) {
        urgent = NULL;
        __DSP_boot_task(task);
    }
    OSRestoreInterrupts(enabled);
    return task;
}

DSPTaskInfo *DSPCancelTask(DSPTaskInfo *task) {
    BOOL enabled = OSDisableInterrupts();
    task->flags |= DSP_TASK_FLAG_CANCEL;
    OSRestoreInterrupts(enabled);
    return task;
}

DSPTaskInfo *DSPAssertTask(DSPTaskInfo *task) {
    BOOL enabled = OSDisableInterrupts();
    const DSPTaskInfo *running = __DSP_curr_task;
    BOOL wins = running && task->flags & DSP_TASK_FLAG_ATTACHED &&
                (task == running || task->priority < running->priority);
    if (wins)
        urgent = task;
    if (wins && task != running && running->state == DSP_TASK_STATE_RUN)
        DSPAssertInt();
    OSRestoreInterrupts(enabled);
    return wins ? task : NULL;
}
