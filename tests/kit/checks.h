/* What every back end's test asserts of the programs in guest/. */
#pragma once

#include "support/shell.h"

/* Of trial's debug text up to "shown", on its first run or a later one with the same save. */
void assert_trial_log(const char *log, int run);

/* Of trial's picture, at any size: the mean of each block of 8 by 8 of the kit's pixels is within
 * 24 of card.png's, which Dolphin's software renderer drew. That is the last of
 * dolphin/Dump/Frames:
 *   xvfb-run tests/support/dolphin.sh trial.iso shown -p x11 -v 'Software Renderer' \
 *     -C Dolphin.Movie.DumpFrames=True -C Graphics.Settings.DumpFramesAsImages=True \
 *     -C Graphics.Settings.InternalResolutionFrameDumps=True -C Graphics.Settings.AspectRatio=3 */
void assert_card_matches(const char *png);

/* The same of any two. */
void assert_pictures_match(const char *png, const char *wanted_png);

/* Of loading's sound up to "done", in a 16-bit stereo WAV file: the stream rises without a gap or a
 * repeat through two seconds of loading, the song keeps time through one, and the beep follows. */
void assert_loading_sound(const char *wav);
