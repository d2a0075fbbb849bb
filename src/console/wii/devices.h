/* What the parts of IOS offer each other. */
#pragma once

#include "console/wii/wii.h"

extern const IosDevice file_device, fs_device, es_device, stm_device, stm_hook_device;
extern const IosDevice net_daemon_device, net_time_device, net_setup_device, net_socket_device,
    net_radio_device, net_secure_device;
extern const IosDevice usb_hub_device, usb_vendor_device, usb_hid_device, usb_keyboard_device;

/* Closes everything, and resets every device. */
void ios_reset(Wii *wii);

/* Carries out the request at an address, and returns how long IOS is busy with it. */
uint64_t ios_serve(Wii *wii, uint32_t address);

/* Fails unless all of it is RAM. */
bool ios_buffer(Wii *wii, uint32_t address, uint32_t size, IosBuffer *buffer);
void ios_clear_outputs(const IosRequest *request);
