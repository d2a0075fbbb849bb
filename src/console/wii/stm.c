/* STM, which looks after power, reset and the lamps. */
#include "console/wii/devices.h"

/* Nobody presses the console's buttons, so the hook is answered only by releasing it. */
static int32_t set_hook(Wii *wii, IosRequest *request) {
    if (wii->state.stm_hook)
        return IOS_EXISTS;
    wii->state.stm_hook = request->address;
    return IOS_LATER;
}

static int32_t drop_hook(Wii *wii, IosRequest *request) {
    (void)request;
    wii->state.stm_hook = 0;
    return IOS_OK;
}

static int32_t release_hook(Wii *wii, IosRequest *request) {
    IosRequest hook;
    if (!wii->state.stm_hook)
        return IOS_ABSENT;
    if (ios_recall(wii, wii->state.stm_hook, &hook)) {
        ios_clear_outputs(&hook);
        ios_reply(wii, &hook, IOS_OK);
    }
    return drop_hook(wii, request);
}

static int32_t power_off(Wii *wii, IosRequest *request) {
    (void)request;
    wii_finish(wii);
    return IOS_LATER;
}

static const IosCall calls[] = {
    {IOS_IOCTL, 0x2001, .handler = power_off}, /* Reset. */
    {IOS_IOCTL, 0x2002, .handler = power_off},
    {IOS_IOCTL, 0x2003, .handler = power_off}, /* Stand by. */
    {IOS_IOCTL, 0x2004, .handler = power_off}, /* Idle. */
    {IOS_IOCTL, .code = 0x2005},               /* Wake up. */
    {IOS_IOCTL, .code = 0x3001},               /* Get the idle mode. */
    {IOS_IOCTL, 0x3002, .handler = release_hook},
    {IOS_IOCTL, .code = 0x4001}, /* Read the memory controller's registers. */
    {IOS_IOCTL, .code = 0x4002},
    {IOS_IOCTL, .code = 0x5001}, /* Dim the picture. */
    {IOS_IOCTL, .code = 0x6001}, /* Flash the slot's lamp. */
    {IOS_IOCTL, .code = 0x6002}, /* Set the lamp's mode. */
    {IOS_IOCTL, .code = 0x7001}, /* Read the version. */
    {IOS_IOCTL, .code = 0x8001}, /* Write to the dimming unit. */
};

static const IosCall hook_calls[] = {
    {IOS_IOCTL, 0x1000, .handler = set_hook},
    {IOS_CLOSE, .handler = drop_hook},
};

static void reset(Wii *wii) {
    wii->state.stm_hook = 0;
}

const IosDevice stm_device = {"/dev/stm/immediate", calls, COUNT_OF(calls), NULL};
const IosDevice stm_hook_device = {"/dev/stm/eventhook", hook_calls, COUNT_OF(hook_calls), reset};
