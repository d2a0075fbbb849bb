/* The USB ports, with nothing plugged in. Each interface lists no devices, and then holds for ever
 * a request to be told of the next. */
#include "console/wii/devices.h"

/* From this IOS on there is a device for vendors' own classes, and HID's calls are like its. */
enum { FIRST_WITH_VERSION_5 = 57, VERSION_4 = 0x40001, VERSION_5 = 0x50001 };

static bool has_version_5(const Wii *wii) {
    return wii->state.es.ios >= FIRST_WITH_VERSION_5 && wii->state.es.ios <= 59;
}

static int32_t wait_for_ever(Wii *wii, IosRequest *request) {
    (void)wii, (void)request;
    return IOS_LATER;
}

static int32_t no_such_device(Wii *wii, IosRequest *request) {
    (void)wii, (void)request;
    return IOS_INVALID;
}

static const IosCall hub_calls[] = {
    {IOS_IOCTLV, .code = 0x0C},                   /* List the devices. */
    {IOS_IOCTL, .code = 0x0F},                    /* Describe the hub. */
    {IOS_IOCTLV, .code = 0x14},                   /* Get a port's status, */
    {IOS_IOCTLV, .code = 0x19},                   /* and set it. */
    {IOS_IOCTLV, 0x1B, .handler = wait_for_ever}, /* Wait for a device, */
    {IOS_IOCTLV, 0x1C, .handler = wait_for_ever}, /* for one of a class, */
    {IOS_IOCTLV, 0x1E, .handler = wait_for_ever}, /* or in a way that can be cancelled. */
    {IOS_IOCTL, .code = 0x1F},                    /* Cancel that. */
};

/* The descriptor's position is zero at first, LISTED after the list, or else a request that waits.
 */
enum { LISTED = 1 };

static int32_t get_changes(Wii *wii, IosRequest *request) {
    enum { END_OF_LIST = -1 };
    if (request->file->position) {
        request->file->position = request->address;
        return IOS_LATER;
    }
    request->file->position = LISTED;
    if (!has_version_5(wii) && request->out[0].size >= 4)
        store_be32(request->out[0].data, END_OF_LIST);
    return IOS_OK;
}

static int32_t shut_down(Wii *wii, IosRequest *request) {
    IosRequest waiting;
    if (request->file->position > LISTED && ios_recall(wii, request->file->position, &waiting))
        ios_reply(wii, &waiting, has_version_5(wii) ? IOS_OK : IOS_DENIED);
    request->file->position = 0;
    return IOS_OK;
}

static int32_t call_0(Wii *wii, IosRequest *request) {
    if (!has_version_5(wii))
        return get_changes(wii, request);
    store_be32(request->out[0].data, VERSION_5);
    return IOS_OK;
}

/* Version 5 ends a change of devices with it. */
static int32_t call_6(Wii *wii, IosRequest *request) {
    (void)request;
    return has_version_5(wii) ? IOS_OK : VERSION_4;
}

static int32_t open_vendor(Wii *wii, IosRequest *request) {
    (void)request;
    return has_version_5(wii) ? IOS_OK : IOS_ABSENT;
}

/* All but the first row are HID's too. */
static const IosCall vendor_calls[] = {
    {IOS_OPEN, .handler = open_vendor},
    {IOS_IOCTL, 0x00, call_0, .out = {4}},
    {IOS_IOCTL, 0x01, .handler = get_changes},
    {IOS_IOCTL, 0x02, .handler = shut_down},
    {IOS_IOCTL, 0x06, .handler = call_6},
    {IOS_IOCTL, 0x07, .handler = shut_down},
    {IOS_IOCTL, IOS_ANY, .handler = no_such_device},
    {IOS_IOCTLV, IOS_ANY, .handler = no_such_device},
};

static const IosCall keyboard_calls[] = {{IOS_IOCTL, IOS_ANY, .handler = wait_for_ever}};

const IosDevice usb_hub_device = {"/dev/usb/oh0", hub_calls, COUNT_OF(hub_calls), NULL};
const IosDevice usb_vendor_device = {"/dev/usb/ven", vendor_calls, COUNT_OF(vendor_calls), NULL};
const IosDevice usb_hid_device = {"/dev/usb/hid", vendor_calls + 1, COUNT_OF(vendor_calls) - 1,
                                  NULL};
const IosDevice usb_keyboard_device = {"/dev/usb/kbd", keyboard_calls, COUNT_OF(keyboard_calls),
                                       NULL};
