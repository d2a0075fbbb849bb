/* The tune, the effects, and the audio DMA interrupt that plays them. */
#include "sound/sound.h"

#include "sound/synth.h"

#include <dolphin/ai.h>
#include <dolphin/os.h>

enum { BLOCKS_PER_BUFFER = 2, BLOCKS_PER_TICK = 22, TICKS_PER_BAR = 16, LONGEST_EFFECT = 7 };

/* A bar is a major or minor chord, and a melody of sixteenths: c to b, and C to B an octave up. */
static const struct {
    uint8_t root, third;
    char melody[TICKS_PER_BAR + 1];
} tune[] = {
    {48, 4, "e..g..C...b.C.D."}, {43, 4, "b..g..d.....d.e."}, {45, 3, "c..e..a...g.a.C."},
    {41, 4, "a.....g...f.e.d."}, {48, 4, "e..g..C...b.C.E."}, {43, 4, "D..b..g.....a.b."},
    {41, 4, "C..a..f...a.C.D."}, {43, 4, "D.......b.g.a.b."}, {41, 4, "C.C.a.C...F.E.C."},
    {43, 4, "D.D.b.D...G.F.D."}, {40, 3, "E..D..b...g.a.b."}, {45, 3, "C..b..a.....a.b."},
    {50, 3, "C..a..f...a.D.C."}, {43, 4, "b..g..d...g.E.D."}, {48, 4, "C.......g.e.g.C."},
    {43, 4, "D...b...g...d..."},
};

static const Note effects[EVENT_KIND_COUNT][LONGEST_EFFECT] = {
    [EVENT_START] = {{BELL, 72, 90, 0}, {BELL, 79, 90, 14}, {BELL, 84, 100, 28}},
    [EVENT_STEP] = {{HAT, 88, 22, 0}},
    [EVENT_WADE] = {{SNARE, 112, 30, 0}, {CHIRP, 76, 20, 3}},
    [EVENT_JUMP] = {{CHIRP, 64, 90, 0}},
    [EVENT_FLIP] = {{CHIRP, 69, 80, 0}, {CHIRP, 76, 70, 10}},
    [EVENT_DASH] = {{WHOOSH, 96, 110, 0}},
    [EVENT_LAND] = {{KICK, 52, 80, 0}},
    [EVENT_SPRING] = {{RISE, 50, 130, 0}, {CHIRP, 57, 80, 0}},
    [EVENT_GEM] = {{BELL, 79, 80, 0}, {BELL, 91, 45, 9}},
    [EVENT_STAR] = {{BELL, 72, 90, 0},
                    {BELL, 76, 90, 11},
                    {BELL, 79, 90, 22},
                    {BELL, 84, 90, 33},
                    {BELL, 88, 90, 44},
                    {BELL, 91, 100, 55}},
    [EVENT_POP] = {{KICK, 76, 150, 0}, {CHIRP, 79, 70, 6}},
    [EVENT_HURT] = {{DROOP, 70, 120, 0}, {SNARE, 100, 80, 0}},
    [EVENT_OPEN] = {{LEAD, 79, 80, 88},
                    {LEAD, 79, 80, 110},
                    {LEAD, 84, 100, 132},
                    {LEAD, 88, 70, 132}},
    [EVENT_LAUNCH] = {{RISE, 48, 120, 0}, {RISE, 55, 80, 8}, {WHOOSH, 84, 130, 0}},
    [EVENT_ARRIVE] = {{KICK, 55, 190, 0}, {BOOM, 84, 70, 0}},
    [EVENT_WIN] = {{LEAD, 67, 110, 0},
                   {LEAD, 72, 110, 22},
                   {LEAD, 76, 110, 44},
                   {LEAD, 79, 110, 66},
                   {LEAD, 76, 100, 110},
                   {LEAD, 84, 130, 132},
                   {LEAD, 79, 90, 132}},
    [EVENT_FIREWORK] = {{BOOM, 92, 50, 0}, {KICK, 50, 70, 0}},
};

static Sample buffers[2][BLOCKS_PER_BUFFER][SYNTH_BLOCK] ATTRIBUTE_ALIGN(32);

/* The title has only a music box; the band joins for the run. */
static enum { MUSIC_SILENT, MUSIC_BOX, MUSIC_BAND } music;

static int melody_pitch(char letter) {
    static const uint8_t from_a[] = {81, 83, 72, 74, 76, 77, 79};
    return letter >= 'a' ? from_a[letter - 'a'] : from_a[letter - 'A'] + 12;
}

static void play_band(int root, int beat) {
    static const char bass[] = "1..1..5.1..1.8.5", drums[] = "k.h.s.hkk.h.s.hh";
    if (bass[beat] != '.')
        synth_play((Note){BASS,
                          root - 12 * (root > 45) +
                              (bass[beat] == '5'   ? 7
                               : bass[beat] == '8' ? 12
                                                   : 0),
                          85, 0});
    if (drums[beat] != '.')
        synth_play(drums[beat] == 'k'   ? (Note){KICK, 50, 110, 0}
                   : drums[beat] == 's' ? (Note){SNARE, 116, 36, 0}
                                        : (Note){HAT, 127, 20, 0});
}

static void play_tick(unsigned tick) {
    __auto_type bar = &tune[tick / TICKS_PER_BAR % COUNT(tune)];
    int beat = tick % TICKS_PER_BAR;
    const int chord[] = {bar->root + 12, bar->root + 19, bar->root + 24 + bar->third,
                         bar->root + 24};
    if (bar->melody[beat] != '.')
        synth_play((Note){music == MUSIC_BAND ? LEAD : BELL,
                          melody_pitch(bar->melody[beat]) - (music == MUSIC_BAND ? 12 : 0), 62, 0});
    if (beat % 2 == 0)
        synth_play((Note){PLUCK, chord[beat / 2 % COUNT(chord)] + 12, 26, 0});
    for (int i = 0; beat == 0 && i < 3; i++)
        synth_play((Note){PAD, chord[i], 26, 0});
    if (music == MUSIC_BAND)
        play_band(bar->root, beat);
}

static void queue_buffer(void) {
    static unsigned block, next;
    next ^= 1;
    for (int i = 0; i < BLOCKS_PER_BUFFER; i++) {
        if (music != MUSIC_SILENT && block++ % BLOCKS_PER_TICK == 0)
            play_tick(block / BLOCKS_PER_TICK);
        synth_render(buffers[next][i]);
    }
    DCFlushRange(buffers[next], sizeof buffers[next]);
    AIInitDMA((uintptr_t)buffers[next], sizeof buffers[next]);
}

void sound_init(void) {
    synth_init();
    AIInit(NULL);
    AIRegisterDMACallback(queue_buffer);
    queue_buffer();
    AIStartDMA();
}

void sound_follow(const Game *game) {
    /* A streak of gems climbs the scale. */
    static const uint8_t climb[] = {0, 2, 5, 7, 9, 12, 14, 17};
    BOOL enabled = OSDisableInterrupts();
    bool hushed = game->paused || game_since(game, EVENT_WIN) < 1.5f;
    music = hushed                                                      ? MUSIC_SILENT
            : game->phase == PHASE_TITLE || game->phase == PHASE_ENDING ? MUSIC_BOX
                                                                        : MUSIC_BAND;
    for (const Event *event = game->events; event < game->events + game->event_count; event++) {
        for (int i = 0; i < LONGEST_EFFECT && effects[event->kind][i].volume; i++) {
            Note note = effects[event->kind][i];
            note.pitch += event->kind == EVENT_GEM ? climb[game->streak % COUNT(climb)] : 0;
            synth_play(note);
        }
    }
    OSRestoreInterrupts(enabled);
}
