/* What a player holds on a Wii: the last step from the host's devices to a remote. */
#pragma once

#include "present/settings.h"

/* Zero is as the settings have it. */
typedef struct Holder {
    unsigned changes; /* Of the extension. */
    unsigned wishes;  /* Those of the frame before. */
} Holder;

void holder_equip(Holder *holder, const PortSettings *settings, unsigned wishes, Pad *pad);
