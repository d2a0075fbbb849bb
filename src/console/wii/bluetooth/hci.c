#include "console/wii/bluetooth/hci.h"

#include "base/alloc.h"
#include "base/log.h"
#include "console/wii/bluetooth/sdp.h"
#include "console/wii/wii.h"

#include <string.h>

_Static_assert((int)HCI_REMOTES == WII_REMOTES, "SYSCONF lists each remote");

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

/* Links */

static uint64_t address_of(const Hci *hci, const HciLink *link) {
    return wii_remote_address(link - hci->links);
}

static uint16_t handle_of(const Hci *hci, const HciLink *link) {
    return FIRST_HANDLE + (link - hci->links);
}

static HciLink *link_at_address(Hci *hci, const uint8_t *address) {
    for (HciLink *link = hci->links; link < hci->links + HCI_REMOTES; link++)
        if (memcmp(address, BYTES(LE48(address_of(hci, link))).data, ADDRESS_SIZE) == 0)
            return link;
    return NULL;
}

static HciLink *link_with_handle(Hci *hci, const uint8_t *handle) {
    unsigned index = (packet_le16(handle) & HANDLE_MASK) - FIRST_HANDLE;
    return index < HCI_REMOTES && hci->links[index].state == HCI_LINKED ? &hci->links[index] : NULL;
}

static void send_event(Hci *hci, uint8_t code, Bytes parameters) {
    packet_queue_push(&hci->events, BYTES(code, parameters.size), parameters);
}

static void part(HciLink *link, bool asleep, unsigned wait) {
    link->state = HCI_APART;
    link->asleep = asleep;
    link->wait = wait;
    link->l2cap = (L2cap){0};
    link->wiimote.session = (WiimoteSession){0};
}

static void join(Hci *hci, HciLink *link, bool remote_called) {
    link->state = HCI_LINKED;
    link->wait = PATIENCE_STEPS;
    link->l2cap = (L2cap){.handle = handle_of(hci, link), .calling = remote_called};
    wiimote_switch_on(&link->wiimote);
    send_event(hci, CONNECTION_COMPLETE,
               BYTES(OK, LE16(handle_of(hci, link)), LE48(address_of(hci, link)), ACL_LINK, 0));
}

static void end_link(Hci *hci, HciLink *link, uint8_t reason) {
    if (link->state == HCI_LINKED)
        send_event(hci, DISCONNECTION_COMPLETE, BYTES(OK, LE16(handle_of(hci, link)), reason));
    else
        send_event(hci, CONNECTION_COMPLETE,
                   BYTES(reason, LE16(0), LE48(address_of(hci, link)), ACL_LINK, 0));
    part(link, true, REST_STEPS);
}

static void make_key(const Hci *hci, HciLink *link) {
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
        make_key(hci, link);
        link->has_key = true;
    }
    hci_reset(hci);
}

/* Commands */

typedef struct Call {
    Hci *hci;
    uint16_t opcode;
    const uint8_t *parameters; /* Zeros follow those that were given. */
    HciLink *link;             /* The one that the command names. */
} Call;

static void complete(const Call *call, uint8_t status, Bytes results) {
    Packet event = {4, {1, LE16(call->opcode), status}};
    packet_add(&event, results);
    send_event(call->hci, COMMAND_COMPLETE, packet_bytes(&event));
}

static void tell_of_link(const Call *call, uint8_t code, Bytes details) {
    Packet event = {3, {OK, LE16(handle_of(call->hci, call->link))}};
    packet_add(&event, details);
    send_event(call->hci, code, packet_bytes(&event));
}

static void tell_of_address(const Call *call, uint8_t code, Bytes before, Bytes after) {
    Packet event = {0};
    packet_add(&event, before);
    packet_add(&event, (Bytes){call->parameters, ADDRESS_SIZE});
    packet_add(&event, after);
    send_event(call->hci, code, packet_bytes(&event));
}

static void reset(const Call *call) {
    hci_reset(call->hci);
    complete(call, OK, (Bytes){0});
}

static void inquire(const Call *call) {
    call->hci->settings.inquiry_left = MAX(call->parameters[3], 1) * INQUIRY_UNIT;
    call->hci->settings.inquiry_period = 0;
}

static void inquire_periodically(const Call *call) {
    HciSettings *settings = &call->hci->settings;
    settings->inquiry_left = MAX(call->parameters[7], 1) * INQUIRY_UNIT;
    settings->inquiry_period = MIN(packet_le16(call->parameters), 255) * INQUIRY_UNIT;
}

static void stop_inquiry(const Call *call) {
    call->hci->settings.inquiry_left = call->hci->settings.inquiry_period = 0;
}

static bool within_reach(const HciLink *link) {
    return link && link->wiimote.input.connected;
}

static void create_connection(const Call *call) {
    if (within_reach(call->link) && call->link->state != HCI_LINKED)
        join(call->hci, call->link, false);
    else
        tell_of_address(call, CONNECTION_COMPLETE,
                        BYTES(within_reach(call->link) ? CONNECTION_EXISTS : PAGE_TIMEOUT, 0, 0),
                        BYTES(ACL_LINK, 0));
}

static void accept_connection(const Call *call) {
    if (call->parameters[ADDRESS_SIZE] == ROLE_MASTER)
        tell_of_address(call, ROLE_CHANGE, BYTES(OK), BYTES(ROLE_MASTER));
    join(call->hci, call->link, true);
}

static void reject_connection(const Call *call) {
    end_link(call->hci, call->link, call->parameters[ADDRESS_SIZE]);
}

static void disconnect(const Call *call) {
    end_link(call->hci, call->link, ENDED_BY_HOST);
}

static void read_remote_name(const Call *call) {
    static const uint8_t name[HCI_NAME_SIZE] = WIIMOTE_NAME;
    tell_of_address(call, REMOTE_NAME, BYTES(within_reach(call->link) ? OK : PAGE_TIMEOUT),
                    (Bytes){name, sizeof name});
}

static void authenticated(const Call *call) {
    tell_of_link(call, AUTHENTICATION_COMPLETE, (Bytes){0});
}

static void authenticate(const Call *call) {
    if (call->link->has_key)
        authenticated(call);
    else
        send_event(call->hci, LINK_KEY_REQUEST, BYTES(LE48(address_of(call->hci, call->link))));
}

static void ask_for_pin(const Call *call) {
    tell_of_address(call, PIN_CODE_REQUEST, (Bytes){0}, (Bytes){0});
}

static void pair(const Call *call) {
    make_key(call->hci, call->link);
    uint8_t key_and_type[HCI_KEY_SIZE + 1] = {0};
    memcpy(key_and_type, call->link->key, HCI_KEY_SIZE);
    tell_of_address(call, LINK_KEY_NOTIFICATION, (Bytes){0},
                    (Bytes){key_and_type, sizeof key_and_type});
    authenticated(call);
}

static void fail_pairing(const Call *call) {
    send_event(call->hci, AUTHENTICATION_COMPLETE,
               BYTES(KEY_MISSING, LE16(handle_of(call->hci, call->link))));
}

static void change_packet_type(const Call *call) {
    tell_of_link(call, PACKET_TYPE_CHANGED, (Bytes){call->parameters + 2, 2});
}

static void set_encryption(const Call *call) {
    tell_of_link(call, ENCRYPTION_CHANGE, BYTES(call->parameters[2]));
}

static void sniff(const Call *call) {
    tell_of_link(call, MODE_CHANGE, BYTES(MODE_SNIFF, call->parameters[2], call->parameters[3]));
}

static void switch_role(const Call *call) {
    tell_of_address(call, ROLE_CHANGE, BYTES(OK), BYTES(call->parameters[ADDRESS_SIZE]));
}

static void read_policy(const Call *call) {
    complete(call, OK, BYTES(LE16(handle_of(call->hci, call->link)), LE16(call->link->policy)));
}

static void write_policy(const Call *call) {
    call->link->policy = packet_le16(call->parameters + 2);
}

static bool key_is_meant(const Call *call, const HciLink *link) {
    return link->has_key && (call->parameters[ADDRESS_SIZE] || link == call->link);
}

static void read_keys(const Call *call) {
    Packet event = {.size = 1};
    for (HciLink *link = call->hci->links; link < call->hci->links + HCI_REMOTES; link++) {
        if (key_is_meant(call, link)) {
            event.data[0]++;
            packet_add(&event, BYTES(LE48(address_of(call->hci, link))));
            packet_add(&event, (Bytes){link->key, sizeof link->key});
        }
    }
    if (event.data[0])
        send_event(call->hci, RETURN_LINK_KEYS, packet_bytes(&event));
    complete(call, OK, BYTES(LE16(STORED_KEYS), event.data[0], 0));
}

/* Keys of devices that are not there are of no use, and are forgotten. */
static void write_keys(const Call *call) {
    enum { ENTRY_SIZE = ADDRESS_SIZE + HCI_KEY_SIZE, MOST = 254 / ENTRY_SIZE };
    unsigned count = MIN(call->parameters[0], MOST);
    for (unsigned i = 0; i < count; i++) {
        const uint8_t *entry = call->parameters + 1 + i * ENTRY_SIZE;
        HciLink *link = link_at_address(call->hci, entry);
        if (link) {
            link->has_key = true;
            memcpy(link->key, entry + ADDRESS_SIZE, sizeof link->key);
        }
    }
    complete(call, OK, BYTES(count));
}

static void delete_keys(const Call *call) {
    unsigned count = 0;
    for (HciLink *link = call->hci->links; link < call->hci->links + HCI_REMOTES; link++) {
        if (key_is_meant(call, link)) {
            link->has_key = false;
            count++;
        }
    }
    complete(call, OK, BYTES(LE16(count)));
}

/* What a command's parameters start with. All but the first two must name a remote. */
typedef enum Subject { NOTHING, ANY_ADDRESS, CALLER, LINKED_ADDRESS, HANDLE } Subject;

/* A command is answered with Command Complete, which repeats its subject and adds the row's
 * `reply`, or with Command Status and perhaps a later `event` with the handle and `reply`, or by
 * its handler alone. */
typedef enum Manner { COMPLETES, STARTS, HANDLED } Manner;

typedef struct Command {
    uint16_t opcode;
    uint8_t least_size;
    Subject subject;
    Manner manner;
    void (*handler)(const Call *call);
    uint8_t event, reply_size, reply[8];
} Command;

#define REPLY(...) .reply_size = sizeof((const uint8_t[]){__VA_ARGS__}), .reply = {__VA_ARGS__}

static const Command commands[] = {
    {0x0401, 5, NOTHING, STARTS, .handler = inquire},
    {0x0402, 0, NOTHING, COMPLETES, .handler = stop_inquiry},
    {0x0403, 9, NOTHING, COMPLETES, .handler = inquire_periodically},
    {0x0404, 0, NOTHING, COMPLETES, .handler = stop_inquiry},
    {0x0405, 13, ANY_ADDRESS, STARTS, .handler = create_connection},
    {0x0406, 3, HANDLE, STARTS, .handler = disconnect},
    {0x0409, 7, CALLER, STARTS, .handler = accept_connection},
    {0x040A, 7, CALLER, STARTS, .handler = reject_connection},
    {0x040B, 22, LINKED_ADDRESS, COMPLETES, .handler = authenticated}, /* Here is the link key */
    {0x040C, 6, LINKED_ADDRESS, COMPLETES, .handler = ask_for_pin},    /* There is none */
    {0x040D, 7, LINKED_ADDRESS, COMPLETES, .handler = pair},           /* Here is the PIN */
    {0x040E, 6, LINKED_ADDRESS, COMPLETES, .handler = fail_pairing},   /* There is none */
    {0x040F, 4, HANDLE, STARTS, .handler = change_packet_type},
    {0x0411, 2, HANDLE, STARTS, .handler = authenticate},
    {0x0413, 3, HANDLE, STARTS, .handler = set_encryption},
    {0x0419, 6, ANY_ADDRESS, STARTS, .handler = read_remote_name},
    {0x041A, 6, ANY_ADDRESS, .manner = COMPLETES}, /* Cancel that */
    {0x041B, 2, HANDLE, STARTS, .event = REMOTE_FEATURES, REPLY(0xBC, 2, 4, 0x38, 8, 0, 0, 0)},
    {0x041D, 2, HANDLE, STARTS, .event = REMOTE_VERSION, REPLY(2, LE16(BROADCOM), LE16(0x229))},
    {0x041F, 2, HANDLE, STARTS, .event = CLOCK_OFFSET, REPLY(LE16(0))},
    {0x0803, 10, HANDLE, STARTS, .handler = sniff},
    {0x0804, 2, HANDLE, STARTS, .event = MODE_CHANGE, REPLY(MODE_ACTIVE, LE16(0))},
    {0x0809, 2, HANDLE, COMPLETES, REPLY(ROLE_MASTER)},
    {0x080B, 7, LINKED_ADDRESS, STARTS, .handler = switch_role},
    {0x080C, 2, HANDLE, HANDLED, .handler = read_policy},
    {0x080D, 4, HANDLE, COMPLETES, .handler = write_policy},
    {0x080F, 2, NOTHING, .manner = COMPLETES}, /* Default link policy */
    {0x0C01, 8, NOTHING, .manner = COMPLETES}, /* Event mask */
    {0x0C03, 0, NOTHING, HANDLED, .handler = reset},
    {0x0C05, 1, NOTHING, .manner = COMPLETES}, /* Event filter */
    {0x0C08, 2, HANDLE, .manner = COMPLETES},  /* Flush */
    {0x0C0D, 7, ANY_ADDRESS, HANDLED, .handler = read_keys},
    {0x0C11, 1, NOTHING, HANDLED, .handler = write_keys},
    {0x0C12, 7, ANY_ADDRESS, HANDLED, .handler = delete_keys},
    {0x0C16, 2, NOTHING, .manner = COMPLETES},  /* Accept timeout */
    {0x0C1C, 4, NOTHING, .manner = COMPLETES},  /* Page scan activity */
    {0x0C1E, 4, NOTHING, .manner = COMPLETES},  /* Inquiry scan activity */
    {0x0C22, 1, NOTHING, .manner = COMPLETES},  /* Encryption mode */
    {0x0C28, 4, HANDLE, .manner = COMPLETES},   /* Flush timeout */
    {0x0C31, 1, NOTHING, .manner = COMPLETES},  /* Flow control towards the host */
    {0x0C33, 7, NOTHING, .manner = COMPLETES},  /* The host's buffers */
    {0x0C37, 4, HANDLE, .manner = COMPLETES},   /* Supervision timeout */
    {0x0C3A, 4, NOTHING, .manner = COMPLETES},  /* Inquiry access codes */
    {0x0C3F, 10, NOTHING, .manner = COMPLETES}, /* Channels to avoid */
    /* Version, features, buffers and address; then a link's quality and signal strength. */
    {0x1001, 0, NOTHING, COMPLETES, REPLY(3, LE16(0x40A7), 3, LE16(BROADCOM), LE16(0x430E))},
    {0x1003, 0, NOTHING, COMPLETES, REPLY(0xFF, 0xFF, 0x8D, 0xFE, 0x9B, 0xF9, 0x00, 0x80)},
    {0x1005, 0, NOTHING, COMPLETES, REPLY(LE16(ACL_DATA_LIMIT), 64, LE16(ACL_BUFFERS), LE16(0))},
    {0x1009, 0, NOTHING, COMPLETES, REPLY(LE48(0x00191D0000FF))},
    {0x1403, 2, HANDLE, COMPLETES, REPLY(0xFF)},
    {0x1405, 2, HANDLE, COMPLETES, REPLY(0)},
};

/* Each is read by its opcode, and written by the next. */
#define SETTING(opcode, field)                                                                     \
    {opcode, offsetof(HciSettings, field), sizeof((HciSettings){0}.field)}
static const struct {
    uint16_t opcode, offset, size;
} settings[] = {
    SETTING(0x0C09, pin_type),     SETTING(0x0C17, page_timeout),
    SETTING(0x0C19, scan),         SETTING(0x0C1F, authentication),
    SETTING(0x0C23, device_class), SETTING(0x0C42, inquiry_scan_type),
    SETTING(0x0C44, inquiry_mode), SETTING(0x0C46, page_scan_type),
};

static bool access_setting(const Call *call) {
    enum { WRITE_NAME = 0x0C13, READ_NAME = 0x0C14 }; /* The one pair in the other order. */
    uint8_t *field = call->hci->settings.name;
    size_t size = call->opcode == WRITE_NAME || call->opcode == READ_NAME ? HCI_NAME_SIZE : 0;
    bool writes = call->opcode == WRITE_NAME;
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (call->opcode == settings[i].opcode || call->opcode == settings[i].opcode + 1) {
            field = (uint8_t *)&call->hci->settings + settings[i].offset;
            size = settings[i].size;
            writes = call->opcode != settings[i].opcode;
        }
    }
    if (writes)
        memcpy(field, call->parameters, size);
    if (size)
        complete(call, OK, (Bytes){field, writes ? 0 : size});
    return size;
}

static uint8_t find_subject(Call *call, Subject subject) {
    call->link = subject == HANDLE ? link_with_handle(call->hci, call->parameters)
                                   : link_at_address(call->hci, call->parameters);
    HciLinkState needed = subject == CALLER ? HCI_PAGING : HCI_LINKED;
    return subject <= ANY_ADDRESS || (call->link && call->link->state == needed) ? OK
                                                                                 : NO_CONNECTION;
}

static void run_command(Call *call, const Command *command, size_t size) {
    uint8_t status =
        size < command->least_size ? BAD_PARAMETERS : find_subject(call, command->subject);
    Bytes reply = {command->reply, command->reply_size};
    if (command->manner == STARTS) {
        send_event(call->hci, COMMAND_STATUS, BYTES(status, 1, LE16(call->opcode)));
    } else if (command->manner == COMPLETES || status != OK) {
        size_t subject_size = command->subject == HANDLE ? 2 : command->subject ? ADDRESS_SIZE : 0;
        Packet results = {0};
        packet_add(&results, (Bytes){call->parameters, subject_size});
        packet_add(&results, reply);
        complete(call, status, packet_bytes(&results));
    }
    if (status == OK && command->event)
        tell_of_link(call, command->event, reply);
    if (status == OK && command->handler)
        command->handler(call);
}

void hci_command(Hci *hci, Bytes command) {
    enum { HEADER_SIZE = 3 };
    if (command.size < HEADER_SIZE)
        return;
    uint8_t parameters[256] = {0};
    size_t size = MIN(command.data[2], command.size - HEADER_SIZE);
    memcpy(parameters, command.data + HEADER_SIZE, size);
    Call call = {.hci = hci, .opcode = packet_le16(command.data), .parameters = parameters};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (commands[i].opcode == call.opcode) {
            run_command(&call, &commands[i], size);
            return;
        }
    }
    if (call.opcode == HOST_COMPLETED_PACKETS || access_setting(&call))
        return;
    /* Broadcom's own commands load patches for the controller's firmware. */
    bool patches = call.opcode >> 10 == VENDOR_GROUP;
    if (!patches)
        log_unimplemented("the Bluetooth command %04x", call.opcode);
    complete(&call, patches ? OK : UNKNOWN_COMMAND, (Bytes){0});
}

void hci_send_data(Hci *hci, Bytes packet) {
    HciLink *link = packet.size >= ACL_HEADER_SIZE ? link_with_handle(hci, packet.data) : NULL;
    if (!link)
        return;
    Bytes fragment = {packet.data + ACL_HEADER_SIZE,
                      MIN(packet_le16(packet.data + 2), packet.size - ACL_HEADER_SIZE)};
    send_event(hci, COMPLETED_PACKETS, BYTES(1, LE16(handle_of(hci, link)), LE16(1)));
    l2cap_receive(&link->l2cap, &link->wiimote, fragment,
                  !(packet_le16(packet.data) & ACL_CONTINUES), &hci->data);
}

/* Time */

static void step_inquiry(Hci *hci) {
    if (!hci->settings.inquiry_left || --hci->settings.inquiry_left)
        return;
    for (HciLink *link = hci->links; link < hci->links + HCI_REMOTES; link++) {
        uint64_t address = address_of(hci, link);
        if (!within_reach(link) || link->state != HCI_APART)
            continue;
        if (hci->settings.inquiry_mode)
            send_event(hci, INQUIRY_RESULT_WITH_RSSI,
                       BYTES(1, LE48(address), 1, 0, REMOTE_CLASS, LE16(0), (uint8_t)-40));
        else
            send_event(hci, INQUIRY_RESULT,
                       BYTES(1, LE48(address), 1, 0, 0, REMOTE_CLASS, LE16(0)));
    }
    send_event(hci, INQUIRY_COMPLETE, BYTES(OK));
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
    if (!(hci->settings.scan & SCAN_PAGES) || (link->wait && --link->wait))
        return;
    if (!input->connected || input->buttons || input->classic_buttons)
        link->asleep = false;
    if (!input->connected || link->asleep || anyone_calling(hci))
        return;
    link->state = HCI_PAGING;
    link->wait = PATIENCE_STEPS;
    send_event(hci, CONNECTION_REQUEST, BYTES(LE48(address_of(hci, link)), REMOTE_CLASS, ACL_LINK));
}

static void step_linked(Hci *hci, HciLink *link, bool wide_screen) {
    if (!within_reach(link))
        end_link(hci, link, REMOTE_POWERED_OFF);
    else if (link->l2cap.refused || (link->l2cap.calling && !--link->wait))
        end_link(hci, link, ENDED_BY_REMOTE);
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
        else if (!--link->wait)
            end_link(hci, link, ACCEPT_TIMEOUT);
    }
}
