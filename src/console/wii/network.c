/* The network devices of a console on which no connection has been set up. Nothing here touches the
 * host's network. Most calls put their own result in the first word of the output. */
#include "console/wii/devices.h"
#include "console/wii/wc24.h"

#include <string.h>

enum { DAEMON_NOT_SET_UP = -33, SOCKET_NETWORK_DOWN = -38, SOCKET_NO_CONNECTION = -45 };

static int32_t fail_in_daemon(Wii *wii, IosRequest *request) {
    (void)wii;
    ios_clear_outputs(request);
    store_be32(request->out[0].data, DAEMON_NOT_SET_UP);
    if (request->out[0].size >= 8)
        store_be32(request->out[0].data + 4, SOCKET_NO_CONNECTION);
    return IOS_OK;
}

/* Games ask for a new number to learn the one that the console has. */
static int32_t make_number(Wii *wii, IosRequest *request) {
    enum { DAEMON_HAS_NUMBER = -35 };
    (void)wii;
    store_be32(request->out[0].data, DAEMON_HAS_NUMBER);
    store_be64(request->out[0].data + 4, WC24_NUMBER);
    store_be32(request->out[0].data + 12, WC24_NUMBER_MADE);
    return IOS_OK;
}

/* KD, the WiiConnect24 daemon. Every game suspends it at the start. */
static const IosCall daemon_calls[] = {
    {IOS_IOCTL, 0x06, fail_in_daemon, .out = {4}}, /* Start the sockets. */
    {IOS_IOCTL, 0x0A, fail_in_daemon, .out = {4}}, /* Check for mail, */
    {IOS_IOCTL, 0x0B, fail_in_daemon, .out = {4}}, /* send it, */
    {IOS_IOCTL, 0x0C, fail_in_daemon, .out = {4}}, /* receive it */
    {IOS_IOCTL, 0x0D, fail_in_daemon, .out = {4}}, /* and save it. */
    {IOS_IOCTL, 0x0E, fail_in_daemon, .out = {4}}, /* Download. */
    {IOS_IOCTL, 0x0F, make_number, .out = {16}},   /* Make a user's number, */
    {IOS_IOCTL, 0x10, fail_in_daemon, .out = {4}}, /* and register it. */
    {IOS_IOCTL, .code = IOS_ANY},                  /* The scheduler, locks and shutting down. */
};

static int32_t get_universal_time(Wii *wii, IosRequest *request) {
    enum { UNIX_TIME_OF_2000 = 946684800 };
    uint64_t seconds = wii->gamecube->state.ipl.clock_offset + wii_now(wii) / WII_TICKS_PER_SECOND;
    ios_clear_outputs(request);
    store_be64(request->out[0].data + 4, UNIX_TIME_OF_2000 + seconds);
    return IOS_OK;
}

static const IosCall time_calls[] = {
    {IOS_IOCTL, 0x14, get_universal_time, .out = {12}},
    {IOS_IOCTL, .code = IOS_ANY}, /* Setting the time, and its difference from local time. */
};

static int32_t get_link_status(Wii *wii, IosRequest *request) {
    enum { LINK_NONE = 2 };
    (void)wii;
    ios_clear_outputs(request);
    store_be32(request->out[0].data + 4, LINK_NONE);
    return IOS_OK;
}

static int32_t get_mac_address(Wii *wii, IosRequest *request) {
    static const uint8_t address[] = {0x00, 0x17, 0xAB, 0x00, 0x00, 0x01};
    (void)wii;
    ios_clear_outputs(request);
    memcpy(request->out[1].data, address, sizeof address);
    return IOS_OK;
}

static const IosCall setup_calls[] = {
    {IOS_IOCTLV, 0x07, get_link_status, .out = {8}},
    {IOS_IOCTLV, 0x08, get_mac_address, .out = {0, 6}},
    {IOS_IOCTLV, .code = IOS_ANY}, /* The radio's lock, and a list of connections that is empty. */
};

static int32_t network_down(Wii *wii, IosRequest *request) {
    (void)wii, (void)request;
    return SOCKET_NETWORK_DOWN;
}

static const IosCall down_calls[] = {
    {IOS_IOCTL, IOS_ANY, .handler = network_down},
    {IOS_IOCTLV, IOS_ANY, .handler = network_down},
};

#define DEVICE(path, calls) {path, calls, COUNT_OF(calls), NULL}

const IosDevice net_daemon_device = DEVICE("/dev/net/kd/request", daemon_calls);
const IosDevice net_time_device = DEVICE("/dev/net/kd/time", time_calls);
const IosDevice net_setup_device = DEVICE("/dev/net/ncd/manage", setup_calls);
const IosDevice net_socket_device = DEVICE("/dev/net/ip/top", down_calls);
const IosDevice net_radio_device = DEVICE("/dev/net/wd/command", down_calls);
const IosDevice net_secure_device = DEVICE("/dev/net/ssl", down_calls);
