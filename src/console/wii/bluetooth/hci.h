/* The console's Bluetooth controller, a Broadcom BCM2045, and the four remotes within its reach. It
 * takes commands and ACL data, and queues events and ACL data. It needs no console around it. */
#pragma once

#include "console/wii/bluetooth/l2cap.h"

enum { HCI_REMOTES = 4, HCI_KEY_SIZE = 16, HCI_NAME_SIZE = 248 };

typedef enum HciLinkState { HCI_APART, HCI_PAGING, HCI_LINKED } HciLinkState;

typedef struct HciLink {
    uint8_t state;   /* HciLinkState */
    bool asleep;     /* It was sent away, and calls again only when a button is pressed. */
    bool has_key;    /* The controller has it, and need not ask the program. */
    uint16_t wait;   /* Steps until the remote acts, or gives up. */
    uint16_t policy; /* Kept only to be read back. */
    uint8_t key[HCI_KEY_SIZE];
    L2cap l2cap;
    Wiimote wiimote;
} HciLink;

/* What a reset clears. */
typedef struct HciSettings {
    uint8_t scan, pin_type, authentication, inquiry_mode, inquiry_scan_type, page_scan_type;
    uint8_t page_timeout[2], device_class[3], name[HCI_NAME_SIZE];
    uint16_t inquiry_left, inquiry_period; /* In steps. The period is zero for a single one. */
} HciSettings;

typedef struct Hci {
    HciSettings settings;
    HciLink links[HCI_REMOTES];
    PacketQueue events, data;
} Hci;

/* With all four remotes paired. */
void hci_init(Hci *hci);
/* Drops the links and all that is queued. */
void hci_reset(Hci *hci);

void hci_command(Hci *hci, Bytes command);
void hci_send_data(Hci *hci, Bytes packet);

/* To be called WIIMOTE_RATE times a second. */
void hci_step(Hci *hci, bool wide_screen);
