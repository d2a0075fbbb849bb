/* What the tests of patches and builds share. */
#pragma once

#include "support/shell.h"

#define SUBJECT "\"$FERRY_FOLDER/tests/patch/patched\""
#define EVERYTHING "\"$SOURCE_FOLDER/tests/patch/patches/everything.c\""
#define WRITE(text) "printf '#include <ferry/patch.h>\\n%s\\n' '" text "' >p.c; "
#define RING "\"$FERRY_FOLDER/tests/views/ring.dol\""
#define QUIETLY " --headless --video none --frames 40 "

/* What the subject prints in each round under that patch. */
#define PATCHED "hot 460000, overlays 8300 700 8300, fibonacci 26, mix 284762, Pippin has 9, 6\n"
