#include "base/log.h"
#include "console/wii/boot.h"
#include "console/wii/devices.h"

#include <string.h>

enum { BASE = 0x0D000000, STARLET_BASE = 0x0D800000 };

/* Indices of words. The others, which set clocks and pins, read as they were written. */
enum {
    PPCMSG = 0x00 / 4,
    PPCCTRL = 0x04 / 4,
    ARMMSG = 0x08 / 4,
    TIMER = 0x10 / 4,
    PPCIRQFLAG = 0x30 / 4,
    PPCIRQMASK = 0x34 / 4,
    AHBPROT = 0x64 / 4,
    GPIOB_IN = 0xC8 / 4,
    VERSION = 0x214 / 4,
};

enum {
    X1 = 1 << 0, /* A request waits. */
    Y2 = 1 << 1, /* IOS has taken it. */
    Y1 = 1 << 2, /* An answer waits. */
    X2 = 1 << 3, /* The program has taken that. */
    IY1 = 1 << 4,
    IY2 = 1 << 5,
    IRQ_IPC = 1 << 30,
};

enum { REQUEST_SIZE = 12, REQUEST_RESULT = 4, REQUEST_FILE = 8, COMMAND_ANSWER = 8 };

enum { TICKS_PER_TIMER = WII_TICKS_PER_SECOND / WII_BUS_HERTZ * 128 };

/* Guesses. A console takes most of a second to load IOS. */
enum { TAKE_TICKS = WII_TICKS_PER_SECOND / 120000, LOAD_TICKS = WII_TICKS_PER_SECOND / 100 };

static uint64_t request_time(const Ipc *ipc) {
    bool room = ipc->answer_count < IPC_ANSWERS / 2; /* The rest is for requests that are held. */
    return ipc->loading || (ipc->registers[PPCCTRL] & X1 && room) ? ipc->listen_at : UINT64_MAX;
}

static uint64_t answer_time(const Ipc *ipc) {
    bool ready = ipc->answer_count && !(ipc->registers[PPCCTRL] & (Y1 | Y2));
    return ready ? ipc->answers[0].due : UINT64_MAX;
}

static void update(Wii *wii) {
    Ipc *ipc = &wii->state.ipc;
    uint32_t *registers = ipc->registers, control = registers[PPCCTRL];
    if ((control & Y1 && control & IY1) || (control & Y2 && control & IY2))
        registers[PPCIRQFLAG] |= IRQ_IPC;
    pi_set_interrupt(wii->gamecube, PI_HOLLYWOOD, registers[PPCIRQFLAG] & registers[PPCIRQMASK]);
    uint64_t next = MIN(request_time(ipc), answer_time(ipc));
    if (next == UINT64_MAX)
        machine_cancel(wii_machine(wii), wii->ipc_event);
    else
        machine_schedule(wii_machine(wii), wii->ipc_event, MAX(next, wii_now(wii)));
}

void ipc_answer(Wii *wii, IpcAnswer answer) {
    Ipc *ipc = &wii->state.ipc;
    if (ipc->answer_count == IPC_ANSWERS) {
        log_guest("the program takes none of the answers that IOS has for it");
        return;
    }
    IpcAnswer *place = &ipc->answers[ipc->answer_count++];
    for (; place > ipc->answers && place[-1].due > answer.due; place--)
        *place = place[-1];
    *place = answer;
    update(wii);
}

static void deliver_answer(Wii *wii) {
    Ipc *ipc = &wii->state.ipc;
    IpcAnswer answer = ipc->answers[0];
    memmove(ipc->answers, ipc->answers + 1, --ipc->answer_count * sizeof answer);
    uint8_t *request = machine_ram(wii_machine(wii), answer.address, REQUEST_SIZE);
    if (!request)
        return;
    store_be32(request, COMMAND_ANSWER);
    store_be32(request + REQUEST_RESULT, answer.result);
    store_be32(request + REQUEST_FILE, answer.command);
    machine_ram_written(wii_machine(wii), answer.address, REQUEST_SIZE);
    ipc->registers[ARMMSG] = answer.address;
    ipc->registers[PPCCTRL] = (ipc->registers[PPCCTRL] & ~X2) | Y1;
}

void ipc_reload_ios(Wii *wii) {
    Ipc *ipc = &wii->state.ipc;
    ipc->answer_count = 0;
    ipc->loading = true;
    ipc->listen_at = wii_now(wii) + LOAD_TICKS;
}

/* A new IOS says that it is ready with the signal for having taken a request. */
static void listen(Wii *wii) {
    Ipc *ipc = &wii->state.ipc;
    ipc->registers[PPCCTRL] |= Y2;
    if (ipc->loading) {
        ipc->loading = false;
        ipc->answer_count = 0;
        wii_boot_ios(wii);
    } else {
        ipc->registers[PPCCTRL] &= ~X1;
        uint64_t busy_until = wii_now(wii) + ios_serve(wii, ipc->registers[PPCMSG]);
        ipc->listen_at = MAX(ipc->listen_at, busy_until);
    }
}

static void run_event(void *context, uint64_t due) {
    Wii *wii = context;
    if (request_time(&wii->state.ipc) <= due)
        listen(wii);
    if (answer_time(&wii->state.ipc) <= due)
        deliver_answer(wii);
    update(wii);
}

uint32_t ipc_read(Wii *wii, uint32_t offset) {
    switch (offset / 4) {
    case TIMER:
        machine_wake_at(wii_machine(wii), (wii_now(wii) / TICKS_PER_TIMER + 1) * TICKS_PER_TIMER);
        return wii_now(wii) / TICKS_PER_TIMER;
    case AHBPROT:  /* The devices that belong to IOS are out of reach. */
    case GPIOB_IN: /* The video encoder's data line is low: it acknowledges all that it is sent. */
        return 0;
    case VERSION: return WII_HOLLYWOOD_VERSION;
    default: return wii->state.ipc.registers[offset / 4];
    }
}

void ipc_write(Wii *wii, uint32_t offset, uint32_t value) {
    Ipc *ipc = &wii->state.ipc;
    uint32_t *word = &ipc->registers[offset / 4];
    switch (offset / 4) {
    case PPCCTRL:
        if (value & X1 & ~*word)
            ipc->listen_at = MAX(ipc->listen_at, wii_now(wii) + TAKE_TICKS);
        *word = device_control(*word, value, IY1 | IY2, Y1 | Y2) | (value & (X1 | X2));
        break;
    case PPCIRQFLAG: *word &= ~value; break;
    case ARMMSG: break;
    default: *word = value;
    }
    update(wii);
}

/* The registers take only whole words. They repeat once, where programs probe for a Wii U. */
static uint32_t read_register(void *wii, uint32_t offset, unsigned size) {
    return size == 4 ? ipc_read(wii, offset % HOLLYWOOD_SIZE) : 0;
}

static void write_register(void *wii, uint32_t offset, unsigned size, uint32_t value) {
    if (size == 4)
        ipc_write(wii, offset % HOLLYWOOD_SIZE, value);
}

void ipc_attach(Wii *wii) {
    MachineDevice device = {BASE, 2 * HOLLYWOOD_SIZE, read_register, write_register, wii};
    machine_map_device(wii_machine(wii), device);
    device.base = STARLET_BASE;
    machine_map_device(wii_machine(wii), device);
    wii->ipc_event = machine_add_event(wii_machine(wii), run_event, wii);
    machine_name_event(wii_machine(wii), wii->ipc_event, "ipc");
    wii->state.ipc.registers[PPCIRQMASK] = IRQ_IPC;
}
