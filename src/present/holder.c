#include "present/holder.h"

void holder_equip(Holder *holder, const PortSettings *settings, unsigned wishes, Pad *pad) {
    Remote *remote = &pad->remote;
    holder->changes += !!(wishes & ~holder->wishes & WISH_NEXT_EXTENSION);
    holder->wishes = wishes;
    remote->connected = remote->replaces_pad = pad->connected && settings->remote;
    unsigned first = settings->sideways ? REMOTE_BARE : settings->extension;
    remote->extension = (first + holder->changes) % REMOTE_EXTENSIONS;
    remote->sideways = settings->sideways && remote->extension == REMOTE_BARE;
    remote->motion_plus = settings->motion_plus;
    /* With no stick to move, the stick's controls tilt the remote, forwards being nose down. */
    if (remote->extension == REMOTE_BARE && remote->tilt[0] == 0 && remote->tilt[1] == 0) {
        remote->tilt[0] = remote->stick[0];
        remote->tilt[1] = -remote->stick[1];
    }
    remote->sensed &= remote->tilt[0] == 0 && remote->tilt[1] == 0;
    /* The Classic Controller shares its keys with the remote, and comes first. */
    if (remote->extension != REMOTE_CLASSIC)
        remote->classic_buttons = 0;
    else if (remote->classic_buttons || remote->triggers[1] > 0)
        remote->buttons = 0;
}
