/* Runs a workload between the two marker lines that the driver times. */
#include "workload.h"

#ifdef __powerpc__
#include <dolphin/os.h>
#include <dolphin/vi.h>

#define report OSReport

static void tick(__OSException exception, OSContext *context, u32 dsisr, u32 dar) {
    (void)exception, (void)context, (void)dsisr, (void)dar;
    PPCMtdec(OSMillisecondsToTicks(1));
}

/* As in a game, the retrace and a timer interrupt the work. */
static void prepare_platform(void) {
    VIInit();
    __OSSetExceptionHandler(__OS_EXCEPTION_DECREMENTER, tick);
    PPCMtdec(OSMillisecondsToTicks(1));
}
#elif defined(__mips__)
#include <n64.h>

#define report n64_print
#define prepare_platform start_timer

void start_timer(void);
#else
#include <stdio.h>

#define report printf

static void prepare_platform(void) {
    setlinebuf(stdout);
}
#endif

int main(void) {
    prepare_platform();
    workload_prepare();
    report("bench start\n");
    uint32_t sum = 0;
    for (unsigned pass = 0; pass < workload_passes / PASS_DIVISOR; pass++)
        sum = digest(sum, workload_pass());
    report("bench end %08x\n", (unsigned)sum);
    return 0;
}
