/* The title, the counters, the hints and the results. */
#include "draw/font.h"
#include "draw/models.h"
#include "draw/scene.h"

#include <stdio.h>

#include <ferry/marks.h>

#define MIDDLE (SCREEN_WIDTH / 2.0f)
#define NIGHT 0x140c38ffu

static Style lettering(float height, float align, Color top, Color bottom, float opacity) {
    return (Style){height, align, color_fade(top, opacity), .bottom = color_fade(bottom, opacity)};
}

static void say(float y, float height, float opacity, const char *text) {
    if (opacity > 0)
        font_draw(MIDDLE, y, lettering(height, 0.5f, WHITE, 0xb8d8ffff, opacity), text);
}

static void shout(const Game *game, float y, float height, float opacity, const char *text) {
    Style style = lettering(height, 0.5f, 0xffffb0ff, 0xff7010ff, opacity);
    style.wave = height * 0.07f, style.time = game->now;
    if (opacity > 0)
        font_draw(MIDDLE, y, style, text);
}

/* 1 for so many seconds after `since` is 0, with soft ends. */
static float shown_for(float since, float seconds) {
    return smooth(0, 0.25f, since) * smooth(seconds, seconds - 0.4f, since);
}

static float pop(const Game *game, EventKind kind) {
    return 1 + 0.45f * smooth(0.3f, 0, game_since(game, kind));
}

static void draw_box(float x, float y, float width, float height, Color color) {
    GXBegin(GX_QUADS, FORMAT_DIRECT, 4);
    send_quad((Vec3){x, y, 0}, (Vec3){width / 2, 0, 0}, (Vec3){0, -height / 2, 0}, color);
    GXEnd();
}

static void draw_panel(float top, float bottom, Color color) {
    material_use(MATERIAL_PANEL);
    view_place_world();
    draw_box(MIDDLE, (top + bottom) / 2, SCREEN_WIDTH, bottom - top, color);
}

/* The screen's y runs down, so the pose is a mirror image. */
static void draw_icon(Model model, float x, float y, float size, float turn) {
    Mtx pose;
    pose_at(pose, (Vec3){x, y, 0}, (Vec3){0, 1, 0}, (Vec3){sinf(turn), 0, cosf(turn)}, size, -size);
    material_use(MATERIAL_ICON);
    model_draw_as_is(model, pose);
    view_place_world();
}

static void spell_time(char *text, size_t size, const char *label, float seconds) {
    int tenths = (int)(seconds * 10);
    snprintf(text, size, "%s%d:%02d.%d", label, tenths / 600, tenths / 10 % 60, tenths % 10);
}

static void draw_title(const Game *game) {
    shout(game, 84, 64, 1, "STARHOP");
    say(148, 15, 1, "GATHER THE STARS, LIGHT THE BEACON");
    shout(game, 404, 22, 1 + 0.3f * sinf(game->now * 5), "PRESS START");
    say(442, 12, 1, "STICK: RUN   A: JUMP   B: DASH");
    char text[32];
    spell_time(text, sizeof text, "BEST ", game->best);
    say(178, 14, game->best > 0, text);
}

static void draw_counters(const Game *game) {
    char text[16];
    int found =
        game->planet == BEACON ? STARS_PER_PLANET : game->stars - game->planet * STARS_PER_PLANET;
    for (int i = 0; i < STARS_PER_PLANET; i++)
        draw_icon(i < found ? MODEL_STAR : MODEL_EMPTY_STAR, 52 + 44 * i, 48,
                  21 * (i == found - 1 ? pop(game, EVENT_STAR) : 1),
                  i < found ? 0.4f * sinf(game->now * 2 + i) : 0);
    draw_icon(MODEL_GEM, 52, 92, 42, game->now * 2);
    snprintf(text, sizeof text, "%d", game->gems);
    font_draw(76, 94, lettering(20 * pop(game, EVENT_GEM), 0, WHITE, 0x40d0ffff, 1), text);
    spell_time(text, sizeof text, "", game_clock(game));
    font_draw(SCREEN_WIDTH - 32, 48, lettering(20, 1, WHITE, 0xb8d8ffff, 1), text);
}

static const char *hint(const Game *game) {
    static const char *const for_star[STARS_PER_PLANET] = {
        "FOLLOW THE ARROW TO THREE STARS", "BOUNCE ON THE MUSHROOM", "PRESS A AGAIN IN THE AIR"};
    if (game->piloted)
        return "DEMO - PRESS START";
    if (game->planet == BEACON)
        return "LIGHT THE BEACON!";
    if (game_exit_open(game, game->planet))
        return "THE LAUNCH PAD IS OPEN!";
    return game->planet == MEADOW ? for_star[game->stars] : "";
}

static void draw_play(const Game *game) {
    draw_counters(game);
    if (game->phase != PHASE_PLAY || game->paused)
        return;
    shout(game, 104, 32,
          shown_for(game_since(game, game->planet == MEADOW ? EVENT_START : EVENT_ARRIVE), 2),
          game_planet(game)->name);
    if (*hint(game))
        say(440, 14, smooth(0, 0.5f, game_since(game, EVENT_STAR)), hint(game));
}

static void draw_results(const Game *game) {
    static const struct {
        float seconds;
        const char *praise;
    } ranks[] = {{40, "FASTER THAN LIGHT!"},
                 {55, "A SHOOTING STAR!"},
                 {80, "NICELY HOPPED!"},
                 {__builtin_inff(), "THE BEACON SHINES!"}};
    int rank = 0;
    while (game_clock(game) > ranks[rank].seconds)
        rank++;
    float since = game_since(game, EVENT_WIN), opacity = smooth(1, 1.5f, since);
    char text[32];
    shout(game, 56, 28, smooth(0, 0.4f, since), ranks[rank].praise);
    draw_panel(356, 460, color_fade(NIGHT, 0.6f * opacity));
    spell_time(text, sizeof text, "TIME ", game_clock(game));
    font_draw(MIDDLE - 24, 382, lettering(20, 1, WHITE, 0xffd040ff, opacity), text);
    snprintf(text, sizeof text, "GEMS %d/%d", game->gems, game->gem_total);
    font_draw(MIDDLE + 16, 382, lettering(20, 0, WHITE, 0x40d0ffff, opacity), text);
    spell_time(text, sizeof text, "BEST ", game->best);
    say(414, 14, game->best > 0 ? opacity : 0, text);
    say(441, 14, smooth(2.5f, 3, since), "PRESS START TO HOP AGAIN");
}

static void draw_pointer(Pointer pointer) {
    static const Band ring[] = {{7, 0x140c3800},  {9, NIGHT},  {11, WHITE},
                                {14, 0x40d0ffff}, {16, NIGHT}, {18, 0x140c3800}};
    material_use(MATERIAL_PANEL);
    view_place_world();
    draw_bands((Vec3){MIDDLE * (1 + pointer.x), SCREEN_HEIGHT / 2.0f * (1 - pointer.y), 0},
               (Vec3){1, 0, 0}, (Vec3){0, -1, 0}, ring, COUNT(ring));
}

static void draw_pause_menu(const Game *game) {
    static const char *const choices[CHOICE_COUNT] = {"RESUME", "RESTART", "TITLE"};
    const float x = 200, y = 250, width = 200, height = 150;
    draw_panel(0, SCREEN_HEIGHT, color_fade(NIGHT, 0.7f));
    draw_box(x + 5, y + 21, width + 16, height + 46, 0x00000080);
    draw_box(x, y + 15, width + 16, height + 46, 0xfff8ecff);
    thumbnail_use();
    draw_box(x, y, width, height, WHITE);
    font_draw(x, y + 94, lettering(14, 0.5f, WHITE, 0xffd040ff, 1), game_planet(game)->name);
    shout(game, 116, 36, 1, "PAUSED");
    for (int i = 0; i < CHOICE_COUNT; i++) {
        bool chosen = i == (int)game->choice;
        font_draw(
            392, 212 + 52 * i,
            lettering(22, 0, chosen ? WHITE : 0xa0a8d8ff, chosen ? 0xffb020ff : 0x7078b8ff, 1),
            choices[i]);
    }
    draw_icon(MODEL_STAR, 364, 212 + 52 * game->choice, 17, 0.3f);
    say(420, 13, 1, "STICK: RUN   A: JUMP   B: DASH   L, R: LOOK");
}

void hud_draw(const Game *game) {
    view_place_world();
    if (game->paused)
        draw_pause_menu(game);
    if (game->phase == PHASE_TITLE)
        draw_title(game);
    else if (game->phase == PHASE_ENDING)
        draw_results(game);
    else
        draw_play(game);
    FerryMark(FERRY_POINTER, 0);
    if (game->pointer.shown)
        draw_pointer(game->pointer);
}
