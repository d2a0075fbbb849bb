/* The commands that a program can give the controller. */
#include "base/alloc.h"
#include "base/log.h"
#include "console/wii/bluetooth/hci_private.h"
#include "console/wii/bluetooth/sdp.h"

#include <string.h>

typedef struct Call {
    Hci *hci;
    uint16_t opcode;
    const uint8_t *parameters; /* Zeros follow those that were given. */
    HciLink *link;             /* The one that the command names. */
} Call;

static void complete(const Call *call, uint8_t status, Bytes results) {
    Packet event = {4, {1, LE16(call->opcode), status}};
    packet_add(&event, results);
    hci_send_event(call->hci, COMMAND_COMPLETE, packet_bytes(&event));
}

static void tell_of_link(const Call *call, uint8_t code, Bytes details) {
    Packet event = {3, {OK, LE16(hci_handle(call->hci, call->link))}};
    packet_add(&event, details);
    hci_send_event(call->hci, code, packet_bytes(&event));
}

static void tell_of_address(const Call *call, uint8_t code, Bytes before, Bytes after) {
    Packet event = {0};
    packet_add(&event, before);
    packet_add(&event, (Bytes){call->parameters, ADDRESS_SIZE});
    packet_add(&event, after);
    hci_send_event(call->hci, code, packet_bytes(&event));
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

static void create_connection(const Call *call) {
    if (hci_within_reach(call->link) && call->link->state != HCI_LINKED)
        hci_join(call->hci, call->link, false);
    else
        tell_of_address(
            call, CONNECTION_COMPLETE,
            BYTES(hci_within_reach(call->link) ? CONNECTION_EXISTS : PAGE_TIMEOUT, 0, 0),
            BYTES(ACL_LINK, 0));
}

static void accept_connection(const Call *call) {
    if (call->parameters[ADDRESS_SIZE] == ROLE_MASTER)
        tell_of_address(call, ROLE_CHANGE, BYTES(OK), BYTES(ROLE_MASTER));
    hci_join(call->hci, call->link, true);
}

static void reject_connection(const Call *call) {
    hci_end_link(call->hci, call->link, call->parameters[ADDRESS_SIZE]);
}

static void disconnect(const Call *call) {
    hci_end_link(call->hci, call->link, ENDED_BY_HOST);
}

static void read_remote_name(const Call *call) {
    static const uint8_t name[HCI_NAME_SIZE] = WIIMOTE_NAME;
    tell_of_address(call, REMOTE_NAME, BYTES(hci_within_reach(call->link) ? OK : PAGE_TIMEOUT),
                    (Bytes){name, sizeof name});
}

static void authenticated(const Call *call) {
    tell_of_link(call, AUTHENTICATION_COMPLETE, (Bytes){0});
}

static void authenticate(const Call *call) {
    if (call->link->has_key)
        authenticated(call);
    else
        hci_send_event(call->hci, LINK_KEY_REQUEST,
                       BYTES(LE48(hci_address(call->hci, call->link))));
}

static void ask_for_pin(const Call *call) {
    tell_of_address(call, PIN_CODE_REQUEST, (Bytes){0}, (Bytes){0});
}

static void pair(const Call *call) {
    hci_make_key(call->hci, call->link);
    uint8_t key_and_type[HCI_KEY_SIZE + 1] = {0};
    memcpy(key_and_type, call->link->key, HCI_KEY_SIZE);
    tell_of_address(call, LINK_KEY_NOTIFICATION, (Bytes){0},
                    (Bytes){key_and_type, sizeof key_and_type});
    authenticated(call);
}

static void fail_pairing(const Call *call) {
    hci_send_event(call->hci, AUTHENTICATION_COMPLETE,
                   BYTES(KEY_MISSING, LE16(hci_handle(call->hci, call->link))));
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
    complete(call, OK, BYTES(LE16(hci_handle(call->hci, call->link)), LE16(call->link->policy)));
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
            packet_add(&event, BYTES(LE48(hci_address(call->hci, link))));
            packet_add(&event, (Bytes){link->key, sizeof link->key});
        }
    }
    if (event.data[0])
        hci_send_event(call->hci, RETURN_LINK_KEYS, packet_bytes(&event));
    complete(call, OK, BYTES(LE16(STORED_KEYS), event.data[0], 0));
}

/* Keys of devices that are not there are of no use, and are forgotten. */
static void write_keys(const Call *call) {
    enum { ENTRY_SIZE = ADDRESS_SIZE + HCI_KEY_SIZE, MOST = 254 / ENTRY_SIZE };
    unsigned count = MIN(call->parameters[0], MOST);
    for (unsigned i = 0; i < count; i++) {
        const uint8_t *entry = call->parameters + 1 + i * ENTRY_SIZE;
        HciLink *link = hci_link_at_address(call->hci, entry);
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
    call->link = subject == HANDLE ? hci_link_with_handle(call->hci, call->parameters)
                                   : hci_link_at_address(call->hci, call->parameters);
    HciLinkState needed = subject == CALLER ? HCI_PAGING : HCI_LINKED;
    return subject <= ANY_ADDRESS || (call->link && call->link->state == needed) ? OK
                                                                                 : NO_CONNECTION;
}

static void run_command(Call *call, const Command *command, size_t size) {
    uint8_t status =
        size < command->least_size ? BAD_PARAMETERS : find_subject(call, command->subject);
    Bytes reply = {command->reply, command->reply_size};
    if (command->manner == STARTS) {
        hci_send_event(call->hci, COMMAND_STATUS, BYTES(status, 1, LE16(call->opcode)));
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
