/* What the demo keeps for a headset: port.ini names each of these. */
#pragma once

#include "game/game.h"

/* Written by ferry while a world is shown in VR. */
extern volatile Ray headset_view, headset_hand;

/* After the camera has been set for a picture. */
void headset_tell(const Game *game);
