/* The game's layers, with the badge before the HUD. */
#define hud_draw hud_draw_with_badge
#include "draw/draw.c" // NOLINT(bugprone-suspicious-include)
