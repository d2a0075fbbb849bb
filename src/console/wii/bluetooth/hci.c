/* The controller's links with the remotes, and what happens to them in time. */
#include "base/alloc.h"
#include "console/wii/bluetooth/hci_private.h"
#include "console/wii/wii.h"

#include <string.h>

_Static_assert((int)HCI_REMOTES == WII_REMOTES, "SYSCONF lists each remote");

bool hci_within_reach(const HciLink *link) {
    return link && link->wiimote.input.connected;
}

uint64_t hci_address(const Hci *hci, const HciLink *link) {
    return wii_remote_address(link - hci->links);
}

uint16_t hci_handle(const Hci *hci, const HciLink *link) {
    return FIRST_HANDLE + (link - hci->links);
}

HciLink *hci_link_at_address(Hci *hci, const uint8_t *address) {
    for (HciLink *link = hci->links; link < hci->links + HCI_REMOTES; link++)
        if (memcmp(address, BYTES(LE48(hci_address(hci, link))).data, ADDRESS_SIZE) == 0)
            return link;
    return NULL;
}

HciLink *hci_link_with_handle(Hci *hci, const uint8_t *handle) {
    unsigned index = (packet_le16(handle) & HANDLE_MASK) - FIRST_HANDLE;
    return index < HCI_REMOTES && hci->links[index].state == HCI_LINKED ? &hci->links[index] : NULL;
}

void hci_send_event(Hci *hci, uint8_t code, Bytes parameters) {
    packet_queue_push(&hci->events, BYTES(code, parameters.size), parameters);
}

static void part(HciLink *link, bool asleep, unsigned wait) {
    link->state = HCI_APART;
    link->asleep = asleep;
    link->wait = wait;
    link->l2cap = (L2cap){0};
    link->wiimote.session = (WiimoteSession){0};
}

void hci_join(Hci *hci, HciLink *link, bool remote_called) {
    link->state = HCI_LINKED;
    link->wait = PATIENCE_STEPS;
    link->l2cap = (L2cap){.handle = hci_handle(hci, link), .calling = remote_called};
    wiimote_switch_on(&link->wiimote);
    hci_send_event(
        hci, CONNECTION_COMPLETE,
        BYTES(OK, LE16(hci_handle(hci, link)), LE48(hci_address(hci, link)), ACL_LINK, 0));
}

void hci_end_link(Hci *hci, HciLink *link, uint8_t reason) {
    if (link->state == HCI_LINKED)
        hci_send_event(hci, DISCONNECTION_COMPLETE, BYTES(OK, LE16(hci_handle(hci, link)), reason));
    else
        hci_send_event(hci, CONNECTION_COMPLETE,
                       BYTES(reason, LE16(0), LE48(hci_address(hci, link)), ACL_LINK, 0));
    part(link, true, REST_STEPS);
}

void hci_make_key(const Hci *hci, HciLink *link) {
    memset(link->key, 0xA0 + (int)(link - hci->links), sizeof link->key);
}

void hci_reset(Hci *hci) {
    hci->settings = (HciSettings){.page_timeout = {LE16(0x2000)}};
    hci->events.used = hci->data.used = 0;
    for (HciLink *link = hci->links; link < hci->links + HCI_REMOTES; link++)
        part(link, false, SETTLE_STEPS);
}

void hci_init(Hci *hci) {
    for (HciLink *link = hci->links; link < hci->links + HCI_REMOTES; link++) {
        wiimote_init(&link->wiimote);
        hci_make_key(hci, link);
        link->has_key = true;
    }
    hci_reset(hci);
}

void hci_send_data(Hci *hci, Bytes packet) {
    HciLink *link = packet.size >= ACL_HEADER_SIZE ? hci_link_with_handle(hci, packet.data) : NULL;
    if (!link)
        return;
    Bytes fragment = {packet.data + ACL_HEADER_SIZE,
                      MIN(packet_le16(packet.data + 2), packet.size - ACL_HEADER_SIZE)};
    hci_send_event(hci, COMPLETED_PACKETS, BYTES(1, LE16(hci_handle(hci, link)), LE16(1)));
    l2cap_receive(&link->l2cap, &link->wiimote, fragment,
                  !(packet_le16(packet.data) & ACL_CONTINUES), &hci->data);
}

/* Time */

static void step_inquiry(Hci *hci) {
    if (!timer_expires(&hci->settings.inquiry_left))
        return;
    for (HciLink *link = hci->links; link < hci->links + HCI_REMOTES; link++) {
        uint64_t address = hci_address(hci, link);
        if (!hci_within_reach(link) || link->state != HCI_APART)
            continue;
        if (hci->settings.inquiry_mode)
            hci_send_event(hci, INQUIRY_RESULT_WITH_RSSI,
                           BYTES(1, LE48(address), 1, 0, REMOTE_CLASS, LE16(0), (uint8_t)-40));
        else
            hci_send_event(hci, INQUIRY_RESULT,
                           BYTES(1, LE48(address), 1, 0, 0, REMOTE_CLASS, LE16(0)));
    }
    hci_send_event(hci, INQUIRY_COMPLETE, BYTES(OK));
    hci->settings.inquiry_left = hci->settings.inquiry_period;
}

/* Remotes call one at a time, so that the first becomes player 1. */
static bool anyone_calling(const Hci *hci) {
    for (const HciLink *link = hci->links; link < hci->links + HCI_REMOTES; link++)
        if (link->state == HCI_PAGING || link->l2cap.calling)
            return true;
    return false;
}

static void step_apart(Hci *hci, HciLink *link) {
    const Remote *input = &link->wiimote.input;
    if (!(hci->settings.scan & SCAN_PAGES) || (link->wait && !timer_expires(&link->wait)))
        return;
    if (!input->connected || input->buttons || input->classic_buttons)
        link->asleep = false;
    if (!input->connected || link->asleep || anyone_calling(hci))
        return;
    link->state = HCI_PAGING;
    link->wait = PATIENCE_STEPS;
    hci_send_event(hci, CONNECTION_REQUEST,
                   BYTES(LE48(hci_address(hci, link)), REMOTE_CLASS, ACL_LINK));
}

static void step_linked(Hci *hci, HciLink *link, bool wide_screen) {
    if (!hci_within_reach(link))
        hci_end_link(hci, link, REMOTE_POWERED_OFF);
    else if (link->l2cap.refused || (link->l2cap.calling && timer_expires(&link->wait)))
        hci_end_link(hci, link, ENDED_BY_REMOTE);
    else
        l2cap_step(&link->l2cap, &link->wiimote, wide_screen, &hci->data);
}

void hci_step(Hci *hci, bool wide_screen) {
    step_inquiry(hci);
    for (HciLink *link = hci->links; link < hci->links + HCI_REMOTES; link++) {
        if (link->state == HCI_APART)
            step_apart(hci, link);
        else if (link->state == HCI_LINKED)
            step_linked(hci, link, wide_screen);
        else if (timer_expires(&link->wait))
            hci_end_link(hci, link, ACCEPT_TIMEOUT);
    }
}
