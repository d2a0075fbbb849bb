/* Exception vectors and their handlers. */
#include "context.h"
#include "os/private.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define CHECK_OFFSET(field, offset) _Static_assert(offsetof(OSContext, field) == (offset), #field)
CHECK_OFFSET(cr, CONTEXT_CR);
CHECK_OFFSET(lr, CONTEXT_LR);
CHECK_OFFSET(ctr, CONTEXT_CTR);
CHECK_OFFSET(xer, CONTEXT_XER);
CHECK_OFFSET(fpr, CONTEXT_FPR);
CHECK_OFFSET(fpscr_pad, CONTEXT_FPSCR);
CHECK_OFFSET(srr0, CONTEXT_SRR0);
CHECK_OFFSET(srr1, CONTEXT_SRR1);
CHECK_OFFSET(gqr, CONTEXT_GQR);
CHECK_OFFSET(psf, CONTEXT_PSF);
_Static_assert(sizeof(OSContext) <= CONTEXT_SIZE, "size");

extern const u32 gekko_vector[], gekko_vector_number[], gekko_vector_end[];
void gekko_dispatch_exception(__OSException exception, OSContext *context, u32 dsisr, u32 dar);

static const u16 vectors[__OS_EXCEPTION_MAX] = {0x100, 0x200, 0x300,  0x400,  0x500,
                                                0x600, 0x700, 0x800,  0x900,  0xc00,
                                                0xd00, 0xf00, 0x1300, 0x1400, 0x1700};
static __OSExceptionHandler handlers[__OS_EXCEPTION_MAX];

void os_install_vectors(void) {
    u32 size = (gekko_vector_end - gekko_vector) * sizeof(u32);
    for (u32 exception = 0; exception < __OS_EXCEPTION_MAX; exception++) {
        u32 *code = OSPhysicalToCached(vectors[exception]);
        memcpy(code, gekko_vector, size);
        code[gekko_vector_number - gekko_vector] |= exception;
        DCFlushRange(code, size);
        ICInvalidateRange(code, size);
    }
}

__OSExceptionHandler __OSSetExceptionHandler(__OSException exception,
                                             __OSExceptionHandler handler) {
    __OSExceptionHandler old = handlers[exception];
    handlers[exception] = handler;
    return old;
}

void gekko_dispatch_exception(__OSException exception, OSContext *context, u32 dsisr, u32 dar) {
    if (handlers[exception]) {
        handlers[exception](exception, context, dsisr, dar);
    } else if (exception != __OS_EXCEPTION_DECREMENTER) {
        /* The decrementer cannot be stopped, so it alone needs no handler. */
        OSReport("Unhandled exception %04x at %08x: SRR1 %08x, LR %08x, DSISR %08x, DAR %08x\n",
                 vectors[exception], context->srr0, context->srr1, context->lr, dsisr, dar);
        abort();
    }
}
