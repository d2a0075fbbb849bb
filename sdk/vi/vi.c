/* The video interface. The interlaced timings are those of YAGCD, chapter 5.3, and the others
 * follow from them. */
#include "hardware.h"
#include "os/private.h"

#include <dolphin/vi.h>

enum {
    VI_VTR = VI_BASE + 0x00,
    VI_DCR = VI_BASE + 0x02,
    VI_HTR0 = VI_BASE + 0x04,
    VI_HTR1 = VI_BASE + 0x08,
    VI_VTO = VI_BASE + 0x0c,
    VI_VTE = VI_BASE + 0x10,
    VI_BBOI = VI_BASE + 0x14,
    VI_BBEI = VI_BASE + 0x18,
    VI_TFBL = VI_BASE + 0x1c,
    VI_BFBL = VI_BASE + 0x24,
    VI_DPV = VI_BASE + 0x2c,
    VI_DI0 = VI_BASE + 0x30,
    VI_DI1 = VI_BASE + 0x34,
    VI_DI2 = VI_BASE + 0x38,
    VI_DI3 = VI_BASE + 0x3c,
    VI_HSW = VI_BASE + 0x48,
    VI_HSR = VI_BASE + 0x4a,
    VI_CLOCK = VI_BASE + 0x6c,
};
enum { DCR_ENABLE = 1, DCR_NOT_INTERLACED = 4, DCR_FORMAT_SHIFT = 8 };
enum { DI_ENABLE = 1 << 12, DI_CAUSE = 1 << 15, CLOCK_54MHZ = 1 };
enum { FBL_IN_32_BYTES = 1 << 28, FBL_SKIP_SHIFT = 24, HSR_ENABLE = 1 << 12, FULL_WIDTH = 720 };

/* Of a field, in half lines but for `active_lines`. Arrays are for the odd and the even field. */
typedef struct Vertical {
    u16 equalisation, active_lines, half_lines;
    u16 pre_blanking[2], post_blanking[2];
    u32 burst_blanking[2];
} Vertical;

/* Of a line, in samples. */
typedef struct Horizontal {
    u16 half_line;
    u8 burst_start, burst_end, sync_width;
    u16 blanking_end, blanking_start; /* With a picture of the full width. */
} Horizontal;

/* By scan mode. An even number of half lines puts every field on the same lines. */
static const Vertical at_60hz[] = {
    {6, 240, 525, {24, 25}, {3, 2}, {0x410c410c, 0x40ed40ed}},
    {6, 240, 526, {24, 24}, {4, 4}, {0x410c410c, 0x410c410c}},
    {12, 480, 1050, {48, 48}, {6, 6}, {0x81d881d8, 0x81d881d8}},
};
static const Vertical at_50hz[] = {
    {5, 287, 625, {35, 36}, {1, 0}, {0x4d2b4d6d, 0x4d8a4d4c}},
    {5, 287, 624, {33, 33}, {2, 2}, {0x4d2b4d6d, 0x4d2b4d6d}},
};
static const Horizontal horizontals[] = {
    [VI_NTSC] = {429, 71, 105, 64, 122, 413},
    [VI_PAL] = {432, 75, 106, 64, 132, 420},
    [VI_MPAL] = {429, 78, 112, 64, 122, 413},
};

typedef struct Display {
    GXRenderModeObj mode;
    u16 x, y, width, height; /* The part of the buffer that is shown. */
    void *buffer;
    BOOL black;
} Display;

static Display next, flushed, shown;
static BOOL flush_pending, started;
static vu32 retraces, next_field;
static OSThreadQueue waiting;
static VIRetraceCallback pre_retrace, post_retrace;

/* The one of NTSC, PAL and MPAL whose signal a mode has. */
static u32 signal_of(const GXRenderModeObj *mode) {
    u32 format = mode->viTVmode >> 2;
    return format == VI_DEBUG_PAL ? VI_PAL : format <= VI_MPAL ? format : VI_NTSC;
}

static u32 scan_of(const GXRenderModeObj *mode) {
    u32 scan = mode->viTVmode & 3;
    return scan < VI_PROGRESSIVE ? scan : signal_of(mode) == VI_PAL ? VI_INTERLACE : VI_PROGRESSIVE;
}

static const Vertical *vertical_of(const GXRenderModeObj *mode) {
    return &(signal_of(mode) == VI_PAL ? at_50hz : at_60hz)[scan_of(mode)];
}

static BOOL holds_both_fields(const GXRenderModeObj *mode) {
    return mode->xFBmode == VI_XFBMODE_DF && scan_of(mode) != VI_PROGRESSIVE;
}

static u32 least(u32 a, u32 b) {
    return a < b ? a : b;
}

/* What does not fit the screen is cut off at the bottom. */
static void write_vertical(const Display *display) {
    const GXRenderModeObj *mode = &display->mode;
    const Vertical *timing = vertical_of(mode);
    u32 top = scan_of(mode) == VI_PROGRESSIVE ? mode->viYOrigin : mode->viYOrigin / 2;
    u32 above = least(top, timing->active_lines), room = timing->active_lines - above;
    u32 lines = display->black ? 0 : least(display->height >> holds_both_fields(mode), room);
    hardware_write16(VI_VTR, lines << 4 | timing->equalisation);
    for (int field = 0; field < 2; field++) {
        hardware_write32(field ? VI_VTE : VI_VTO,
                         (timing->post_blanking[field] + 2 * (room - lines)) << 16 |
                             (timing->pre_blanking[field] + 2 * above));
        hardware_write32(field ? VI_BBEI : VI_BBOI, timing->burst_blanking[field]);
    }
}

static void write_horizontal(const Display *display) {
    const GXRenderModeObj *mode = &display->mode;
    const Horizontal *timing = &horizontals[signal_of(mode)];
    u32 end = timing->blanking_end + mode->viXOrigin;
    u32 start = timing->blanking_start - (FULL_WIDTH - mode->viXOrigin - mode->viWidth);
    hardware_write32(VI_HTR0,
                     timing->burst_start << 24 | timing->burst_end << 16 | timing->half_line);
    hardware_write32(VI_HTR1, start << 17 | end << 7 | timing->sync_width);
    /* In units of 16 pixels: what a line reads, and the step to the same field's next line. */
    u32 read = VIPadFrameBufferWidth(display->x % 16 + display->width) / 16;
    u32 stride = VIPadFrameBufferWidth(mode->fbWidth) / 16 << holds_both_fields(mode);
    hardware_write16(VI_HSW, read << 8 | stride);
    u32 step = (256 * display->width + mode->viWidth - 1) / mode->viWidth;
    hardware_write16(VI_HSR, step < 256 ? HSR_ENABLE | step : 256);
}

static void write_buffer(const Display *display) {
    u32 line = VIPadFrameBufferWidth(display->mode.fbWidth) * VI_DISPLAY_PIX_SZ;
    u32 top =
        OSCachedToPhysical(display->buffer) + display->y * line + display->x * VI_DISPLAY_PIX_SZ;
    u32 bottom = holds_both_fields(&display->mode) ? top + line : top;
    hardware_write32(VI_TFBL, FBL_IN_32_BYTES | display->x % 16 << FBL_SKIP_SHIFT | top / 32);
    hardware_write32(VI_BFBL, FBL_IN_32_BYTES | bottom / 32);
}

static void write_display(const Display *display) {
    const GXRenderModeObj *mode = &display->mode;
    write_vertical(display);
    write_horizontal(display);
    write_buffer(display);

    /* An interrupt at the start of each field. */
    u32 half_lines = vertical_of(mode)->half_lines, scan = scan_of(mode);
    u32 across = half_lines % 2 * horizontals[signal_of(mode)].half_line;
    hardware_write32(VI_DI0, (DI_ENABLE | (half_lines / 2 + 1)) << 16 | (across + 1));
    hardware_write32(VI_DI1, (DI_ENABLE | 1) << 16 | 1);
    hardware_write16(VI_CLOCK, scan == VI_PROGRESSIVE ? CLOCK_54MHZ : 0);
    hardware_write16(VI_DCR, signal_of(mode) << DCR_FORMAT_SHIFT | DCR_ENABLE |
                                 (scan == VI_INTERLACE ? 0 : DCR_NOT_INTERLACED));
    shown = *display;
}

static void on_retrace(__OSInterrupt interrupt, OSContext *context) {
    (void)interrupt, (void)context;
    u16 first = hardware_read16(VI_DI1);
    hardware_write16(VI_DI0, hardware_read16(VI_DI0) & ~DI_CAUSE);
    hardware_write16(VI_DI1, first & ~DI_CAUSE);
    next_field = first & DI_CAUSE ? VI_FIELD_BELOW : VI_FIELD_ABOVE;
    retraces++;
    if (pre_retrace)
        pre_retrace(retraces);
    if (flush_pending)
        write_display(&flushed);
    flush_pending = FALSE;
    if (post_retrace)
        post_retrace(retraces);
    OSWakeupThread(&waiting);
}

void VIInit(void) {
    if (started)
        return;
    u32 format = VIGetTvFormat();
    VIConfigure(format == VI_PAL    ? &GXPal528IntDf
                : format == VI_MPAL ? &GXMpal480IntDf
                                    : &GXNtsc480IntDf);
    next.black = TRUE;
    started = TRUE;
    OSInitThreadQueue(&waiting);
    hardware_write32(VI_DI2, 0);
    hardware_write32(VI_DI3, 0);
    write_display(&next);
    os_take_interrupt(__OS_INTERRUPT_PI_VI, on_retrace);
}

/* The boot ROM leaves the standard in low memory. */
u32 VIGetTvFormat(void) {
    u32 format = started ? next.mode.viTVmode >> 2 : os_low_word(0xcc);
    return format == VI_DEBUG_PAL ? VI_PAL : format == VI_DEBUG ? VI_NTSC : format;
}

u32 VIGetScanMode(void) {
    return scan_of(&next.mode);
}

u32 VIGetDTVStatus(void) {
    return hardware_read16(VI_SELECT) & VI_COMPONENT_CABLE;
}

void VIConfigurePan(u16 x, u16 y, u16 width, u16 height) {
    next.x = x, next.y = y, next.width = width, next.height = height;
}

void VIConfigure(const GXRenderModeObj *mode) {
    BOOL enabled = OSDisableInterrupts();
    next.mode = *mode;
    VIConfigurePan(0, 0, mode->fbWidth, mode->xfbHeight);
    OSRestoreInterrupts(enabled);
}

void VISetNextFrameBuffer(void *buffer) {
    next.buffer = buffer;
}

void VISetBlack(BOOL black) {
    next.black = black;
}

void VIFlush(void) {
    BOOL enabled = OSDisableInterrupts();
    flushed = next;
    flush_pending = TRUE;
    OSRestoreInterrupts(enabled);
}

void *VIGetNextFrameBuffer(void) {
    return flushed.buffer;
}

void *VIGetCurrentFrameBuffer(void) {
    return shown.buffer;
}

void VIWaitForRetrace(void) {
    BOOL enabled = OSDisableInterrupts();
    for (u32 count = retraces; retraces == count;)
        OSSleepThread(&waiting);
    OSRestoreInterrupts(enabled);
}

u32 VIGetRetraceCount(void) {
    return retraces;
}

u32 VIGetNextField(void) {
    return next_field;
}

/* The beam's lines count from 1, through both fields. */
u32 VIGetCurrentLine(void) {
    return (2 * hardware_read16(VI_DPV) - 1) % vertical_of(&shown.mode)->half_lines / 2;
}

VIRetraceCallback VISetPreRetraceCallback(VIRetraceCallback callback) {
    VIRetraceCallback old = pre_retrace;
    pre_retrace = callback;
    return old;
}

VIRetraceCallback VISetPostRetraceCallback(VIRetraceCallback callback) {
    VIRetraceCallback old = post_retrace;
    post_retrace = callback;
    return old;
}

BOOL VIEnableDimming(BOOL enable) {
    (void)enable;
    return FALSE;
}
