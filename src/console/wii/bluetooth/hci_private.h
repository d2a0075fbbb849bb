/* What the controller's commands and its links share. */
#pragma once

#include "console/wii/bluetooth/hci.h"

enum {
    INQUIRY_COMPLETE = 0x01,
    INQUIRY_RESULT = 0x02,
    CONNECTION_COMPLETE = 0x03,
    CONNECTION_REQUEST = 0x04,
    DISCONNECTION_COMPLETE = 0x05,
    AUTHENTICATION_COMPLETE = 0x06,
    REMOTE_NAME = 0x07,
    ENCRYPTION_CHANGE = 0x08,
    REMOTE_FEATURES = 0x0B,
    REMOTE_VERSION = 0x0C,
    COMMAND_COMPLETE = 0x0E,
    COMMAND_STATUS = 0x0F,
    ROLE_CHANGE = 0x12,
    COMPLETED_PACKETS = 0x13,
    MODE_CHANGE = 0x14,
    RETURN_LINK_KEYS = 0x15,
    PIN_CODE_REQUEST = 0x16,
    LINK_KEY_REQUEST = 0x17,
    LINK_KEY_NOTIFICATION = 0x18,
    CLOCK_OFFSET = 0x1C,
    PACKET_TYPE_CHANGED = 0x1D,
    INQUIRY_RESULT_WITH_RSSI = 0x22,
};

enum {
    OK = 0x00,
    UNKNOWN_COMMAND = 0x01,
    NO_CONNECTION = 0x02,
    PAGE_TIMEOUT = 0x04,
    KEY_MISSING = 0x06,
    CONNECTION_EXISTS = 0x0B,
    ACCEPT_TIMEOUT = 0x10,
    BAD_PARAMETERS = 0x12,
    ENDED_BY_REMOTE = 0x13,
    REMOTE_POWERED_OFF = 0x15,
    ENDED_BY_HOST = 0x16,
};

enum { ADDRESS_SIZE = 6, FIRST_HANDLE = 0x100, HANDLE_MASK = 0x0FFF, ACL_CONTINUES = 0x1000 };
enum { ACL_LINK = 1, SCAN_PAGES = 2, ROLE_MASTER = 0, MODE_ACTIVE = 0, MODE_SNIFF = 2 };
enum { BROADCOM = 0x000F, STORED_KEYS = 16, ACL_BUFFERS = 10, VENDOR_GROUP = 0x3F };
enum { HOST_COMPLETED_PACKETS = 0x0C35 };

/* In steps. An inquiry's lengths are given in units of 1.28 s. */
enum {
    SETTLE_STEPS = WIIMOTE_RATE / 20,
    REST_STEPS = WIIMOTE_RATE,
    PATIENCE_STEPS = 5 * WIIMOTE_RATE,
    INQUIRY_UNIT = WIIMOTE_RATE * 128 / 100,
};

#define LE48(value) LE16(value), LE16((value) >> 16), LE16((value) >> 32)
#define REMOTE_CLASS 0x04, 0x25, 0x00

bool hci_within_reach(const HciLink *link);
uint64_t hci_address(const Hci *hci, const HciLink *link);
uint16_t hci_handle(const Hci *hci, const HciLink *link);
HciLink *hci_link_at_address(Hci *hci, const uint8_t *address);
HciLink *hci_link_with_handle(Hci *hci, const uint8_t *handle);
void hci_send_event(Hci *hci, uint8_t code, Bytes parameters);
void hci_join(Hci *hci, HciLink *link, bool remote_called);
void hci_end_link(Hci *hci, HciLink *link, uint8_t reason);
void hci_make_key(const Hci *hci, HciLink *link);
