/* Plays one of Dolphin's FIFO logs on a GX with RAM and nothing else around it. */
#pragma once

#include "formats/fifo_log.h"
#include "frame/history.h"

typedef struct GxLog GxLog;

/* The log and the reader, which may be NULL, must outlive it. */
GxLog *gx_log_create(const FifoLog *log, bool record, const FrameReader *reader, Error *error);
/* NULL is allowed. */
void gx_log_destroy(GxLog *player);

/* Runs the next frame, and after the last the first again. The TV shows the latest display copy.
 * The result is as gx_scan_out's. */
Frame *gx_log_next(GxLog *player);
