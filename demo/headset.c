#include "headset.h"

#include "draw/view.h"

#include <string.h>

enum { MODE_PAUSED = 4 }; /* After the phases. */

volatile Ray headset_view, headset_hand;
Mtx camera_matrix;
Vec3 hero_position, hero_up, hero_facing;
u8 hero_grounded, game_mode, game_asks, game_area;

void headset_tell(const Game *game) {
    memcpy(camera_matrix, view.matrix, sizeof camera_matrix);
    hero_position = game->hero.position;
    hero_up = game->hero.up;
    hero_facing = game->hero.facing;
    hero_grounded = game->hero.grounded;
    game_mode = game->paused ? MODE_PAUSED : game->phase;
    game_asks = game->paused;
    game_area = game->planet;
}
