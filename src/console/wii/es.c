/* The console has the running title, the menu and each IOS, none with any contents, and installs no
 * others. */
#include "base/log.h"
#include "console/wii/devices.h"
#include "console/wii/es_keys.h"

#include <stdio.h>
#include <string.h>

#define SYSTEM_TITLE(number) (UINT64_C(1) << 32 | (number))

enum { MENU = 2, HOMEBREW_IOS = 58, BOOT2_VERSION = 4 };

enum { SIGNATURE_RSA_2048 = 0x10001, SIGNATURE_SIZE = 0x100 };

enum {
    TICKET_VERSION = 0x1BC,
    TICKET_ID = 0x1D0, /* A view is the ticket from here on, after a word with the version. */
    TICKET_TITLE = 0x1DC,
    TICKET_ACCESS = 0x222,
    TICKET_ACCESS_SIZE = 0x40,
    TICKET_VIEW_SIZE = 4 + ES_TICKET_SIZE - TICKET_ID,
};

enum {
    TMD_VERSION = 0x180, /* A view has from here to the access rights, */
    TMD_IOS = 0x184,
    TMD_TITLE = 0x18C,
    TMD_TYPE = 0x194,
    TMD_GROUP = 0x198,
    TMD_ACCESS = 0x1D8,
    TMD_REVISION = 0x1DC, /* these two, */
    TMD_COUNT = 0x1DE,
    VIEW_HEADER = TMD_ACCESS - TMD_VERSION + 4,
    VIEW_CONTENT = 0x10, /* and each content without its hash. */
};

/* The last revision of each that games run on. */
static const struct {
    uint8_t number;
    uint16_t revision;
} systems[] = {
    {MENU, 513}, {9, 1034},  {12, 526},  {13, 1032}, {14, 1032}, {15, 1032}, {17, 1032}, {21, 1039},
    {22, 1294},  {28, 1807}, {31, 3608}, {33, 3608}, {34, 3608}, {35, 3608}, {36, 3608}, {37, 5663},
    {38, 4124},  {53, 5663}, {55, 5663}, {56, 5662}, {57, 5919}, {58, 6176}, {61, 5662}, {80, 6944},
};

/* Zero if there is no such title. */
static uint16_t system_revision(uint64_t title) {
    for (size_t i = 0; i < COUNT_OF(systems); i++)
        if (SYSTEM_TITLE(systems[i].number) == title)
            return systems[i].revision;
    return 0;
}

/* Programs take a signature of zeros for a sign of tampering. */
static EsTitle stand_in(uint64_t title) {
    EsTitle made = {0};
    store_be32(made.ticket, SIGNATURE_RSA_2048);
    memset(made.ticket + 4, 0xFF, SIGNATURE_SIZE);
    memcpy(made.tmd, made.ticket, 4 + SIGNATURE_SIZE);
    store_be64(made.ticket + TICKET_ID, title);
    store_be64(made.ticket + TICKET_TITLE, title);
    memset(made.ticket + TICKET_ACCESS, 0xFF, TICKET_ACCESS_SIZE);
    store_be64(made.tmd + TMD_IOS, system_revision(title) ? 0 : SYSTEM_TITLE(HOMEBREW_IOS));
    store_be64(made.tmd + TMD_TITLE, title);
    store_be32(made.tmd + TMD_TYPE, 1);
    store_be16(made.tmd + TMD_GROUP, 1);
    store_be16(made.tmd + TMD_REVISION, system_revision(title));
    return made;
}

void es_data_folder(uint64_t title, char path[IOS_PATH_SIZE]) {
    snprintf(path, IOS_PATH_SIZE, "/title/%08x/%08x/data", (uint32_t)(title >> 32),
             (uint32_t)title);
}

void es_start_title(Wii *wii, uint64_t title, Bytes ticket, Bytes tmd) {
    Es *es = &wii->state.es;
    es->title = title;
    es->running = stand_in(title);
    if (ticket.size >= ES_TICKET_SIZE)
        memcpy(es->running.ticket, ticket.data, ES_TICKET_SIZE);
    if (tmd.size >= ES_TMD_HEADER)
        memcpy(es->running.tmd, tmd.data, MIN(tmd.size, sizeof es->running.tmd));
    es->ios = load_be64(es->running.tmd + TMD_IOS) & UINT8_MAX;
    es->ios = es->ios > MENU ? es->ios : HOMEBREW_IOS;
    char path[IOS_PATH_SIZE];
    es_data_folder(title, path);
    nand_put(&wii->nand, path, NULL, true);
}

/* A game refuses a revision older than its own, so one that is not listed is as new as can be. */
uint32_t es_ios_version(const Wii *wii) {
    uint16_t revision = system_revision(SYSTEM_TITLE(wii->state.es.ios));
    return wii->state.es.ios << 16 | (revision ? revision : UINT16_MAX);
}

NandAttributes es_owner(const Wii *wii) {
    enum { FIRST_USER_AFTER_THE_MENU = 0x1001 };
    return (NandAttributes){.owner = FIRST_USER_AFTER_THE_MENU,
                            .group = load_be16(wii->state.es.running.tmd + TMD_GROUP)};
}

/* The title whose id is the first input. */
static bool find_title(const Wii *wii, const IosRequest *request, EsTitle *found) {
    const Es *es = &wii->state.es;
    uint64_t title = load_be64(request->in[0].data);
    *found = title == es->title ? es->running : stand_in(title);
    return title == es->title || title == SYSTEM_TITLE(es->ios) || system_revision(title);
}

static int32_t give_word(IosBuffer out, uint32_t word) {
    store_be32(out.data, word);
    return IOS_OK;
}

static int32_t give(IosBuffer out, const void *data, size_t size) {
    if (size > out.size)
        return ES_INVALID;
    memmove(out.data, data, size);
    return IOS_OK;
}

/* The console */

static int32_t get_device_id(Wii *wii, IosRequest *request) {
    (void)wii;
    return give_word(request->out[0], ES_DEVICE_ID);
}

static int32_t get_boot2_version(Wii *wii, IosRequest *request) {
    (void)wii;
    return give_word(request->out[0], BOOT2_VERSION);
}

static int32_t count_titles(Wii *wii, IosRequest *request) {
    (void)wii;
    return give_word(request->out[0], COUNT_OF(systems) + 1);
}

static int32_t list_titles(Wii *wii, IosRequest *request) {
    size_t room = MIN(load_be32(request->in[0].data), request->out[0].size / 8);
    for (size_t i = 0; i < room && i <= COUNT_OF(systems); i++)
        store_be64(request->out[0].data + 8 * i,
                   i < COUNT_OF(systems) ? SYSTEM_TITLE(systems[i].number) : wii->state.es.title);
    return IOS_OK;
}

/* Any title but an IOS would take the program's place, which ends the run. */
static int32_t launch(Wii *wii, IosRequest *request) {
    EsTitle title;
    uint64_t id = load_be64(request->in[0].data);
    if (!find_title(wii, request, &title))
        return ES_NO_TITLE;
    if (id == SYSTEM_TITLE(MENU) || id == wii->state.es.title) {
        wii_finish(wii);
    } else {
        wii->state.es.ios = id & UINT8_MAX;
        log_debug("the program loads IOS %u", wii->state.es.ios);
        ipc_reload_ios(wii);
    }
    return IOS_LATER;
}

static int32_t get_title_id(Wii *wii, IosRequest *request) {
    store_be64(request->out[0].data, wii->state.es.title);
    return IOS_OK;
}

static int32_t get_data_folder(Wii *wii, IosRequest *request) {
    char path[IOS_PATH_SIZE];
    (void)wii;
    es_data_folder(load_be64(request->in[0].data), path);
    return give(request->out[0], path, strlen(path) + 1);
}

/* Tickets */

static int32_t give_ticket_view(IosBuffer out, const uint8_t *ticket) {
    uint8_t view[TICKET_VIEW_SIZE] = {ticket[TICKET_VERSION]};
    memcpy(view + 4, ticket + TICKET_ID, sizeof view - 4);
    return give(out, view, sizeof view);
}

static int32_t count_tickets(Wii *wii, IosRequest *request) {
    EsTitle title;
    return give_word(request->out[0], find_title(wii, request, &title));
}

static int32_t get_ticket_views(Wii *wii, IosRequest *request) {
    EsTitle title;
    return find_title(wii, request, &title) ? give_ticket_view(request->out[0], title.ticket)
                                            : ES_NO_TICKET;
}

/* Calls made for the drive are about what they are given or, given nothing, the running title. */
static int32_t get_disc_ticket_view(Wii *wii, IosRequest *request) {
    IosBuffer given = request->in[0];
    if (given.size && given.size < ES_TICKET_SIZE)
        return ES_INVALID;
    return give_ticket_view(request->out[0],
                            given.size ? given.data : wii->state.es.running.ticket);
}

/* Title metadata */

typedef enum TmdForm { TMD_SIZE, TMD_WHOLE, TMD_VIEW_SIZE, TMD_VIEW } TmdForm;

static int32_t give_tmd(IosBuffer out, Bytes tmd, TmdForm form) {
    if (tmd.size < ES_TMD_HEADER)
        return ES_INVALID;
    size_t count =
        MIN(load_be16(tmd.data + TMD_COUNT), (tmd.size - ES_TMD_HEADER) / ES_TMD_CONTENT);
    size_t size = form >= TMD_VIEW_SIZE ? VIEW_HEADER + count * VIEW_CONTENT
                                        : ES_TMD_HEADER + count * ES_TMD_CONTENT;
    if (form == TMD_SIZE || form == TMD_VIEW_SIZE)
        return give_word(out, size);
    if (form == TMD_WHOLE || size > out.size)
        return give(out, tmd.data, size);
    memmove(out.data, tmd.data + TMD_VERSION, TMD_ACCESS - TMD_VERSION);
    memmove(out.data + TMD_ACCESS - TMD_VERSION, tmd.data + TMD_REVISION, 4);
    for (size_t i = 0; i < count; i++)
        memmove(out.data + VIEW_HEADER + i * VIEW_CONTENT,
                tmd.data + ES_TMD_HEADER + i * ES_TMD_CONTENT, VIEW_CONTENT);
    return IOS_OK;
}

enum {
    GET_VIEW_SIZE = 0x14,
    GET_VIEW = 0x15,
    GET_DISC_VIEW_SIZE = 0x19,
    GET_DISC_VIEW = 0x1A,
    GET_TMD_SIZE = 0x34,
    GET_TMD = 0x35,
    GET_DISC_TMD_SIZE = 0x39,
    GET_DISC_TMD = 0x3A,
};

static const TmdForm forms[] = {
    [GET_VIEW_SIZE] = TMD_VIEW_SIZE,
    [GET_VIEW] = TMD_VIEW,
    [GET_DISC_VIEW_SIZE] = TMD_VIEW_SIZE,
    [GET_DISC_VIEW] = TMD_VIEW,
    [GET_TMD_SIZE] = TMD_SIZE,
    [GET_TMD] = TMD_WHOLE,
    [GET_DISC_TMD_SIZE] = TMD_SIZE,
    [GET_DISC_TMD] = TMD_WHOLE,
};

static int32_t get_tmd(Wii *wii, IosRequest *request) {
    EsTitle title;
    if (!find_title(wii, request, &title))
        return ES_NO_TITLE;
    return give_tmd(request->out[0], (Bytes){title.tmd, sizeof title.tmd}, forms[request->code]);
}

static int32_t get_disc_tmd(Wii *wii, IosRequest *request) {
    Bytes tmd = {wii->state.es.running.tmd, sizeof wii->state.es.running.tmd};
    if (request->code <= GET_DISC_VIEW && request->in[0].size)
        tmd = (Bytes){request->in[0].data, request->in[0].size};
    return give_tmd(request->out[0], tmd, forms[request->code]);
}

/* What is not there */

static int32_t no_content(Wii *wii, IosRequest *request) {
    (void)wii;
    ios_clear_outputs(request);
    return ES_NO_TITLE;
}

static int32_t invalid(Wii *wii, IosRequest *request) {
    (void)wii, (void)request;
    return ES_INVALID;
}

static int32_t refuse(Wii *wii, IosRequest *request) {
    (void)wii;
    log_unimplemented("ES refuses call 0x%X: it installs, exports and deletes no titles",
                      request->code);
    return ES_DENIED;
}

static const IosCall calls[] = {
    {IOS_IOCTLV, 0x07, get_device_id, .out = {4}},
    {IOS_IOCTLV, 0x08, launch, .in = {8}},
    {IOS_IOCTLV, 0x09, .handler = no_content}, /* Open a content, */
    {IOS_IOCTLV, 0x0A, .handler = invalid},    /* read it, */
    {IOS_IOCTLV, 0x0B, .handler = invalid},    /* close it, */
    {IOS_IOCTLV, 0x23, .handler = invalid},    /* seek in it, */
    {IOS_IOCTLV, 0x24, .handler = no_content}, /* or open another title's. */
    {IOS_IOCTLV, 0x0C, count_titles, .out = {4}},
    {IOS_IOCTLV, 0x0D, list_titles, .in = {4}},
    {IOS_IOCTLV, 0x0E, count_titles, .out = {4}},
    {IOS_IOCTLV, 0x0F, list_titles, .in = {4}},
    {IOS_IOCTLV, .code = 0x10}, /* Count and list a title's contents, */
    {IOS_IOCTLV, .code = 0x11},
    {IOS_IOCTLV, .code = 0x32}, /* those of a TMD, */
    {IOS_IOCTLV, .code = 0x33},
    {IOS_IOCTLV, .code = 0x36}, /* and the shared ones. */
    {IOS_IOCTLV, .code = 0x37},
    {IOS_IOCTLV, 0x12, count_tickets, {8}, {4}},
    {IOS_IOCTLV, 0x13, get_ticket_views, .in = {8}},
    {IOS_IOCTLV, .code = 0x16}, /* How much of a ticket's limits is used up. */
    {IOS_IOCTLV, 0x1B, .handler = get_disc_ticket_view},
    {IOS_IOCTLV, GET_VIEW_SIZE, get_tmd, {8}, {4}},
    {IOS_IOCTLV, GET_VIEW, get_tmd, .in = {8}},
    {IOS_IOCTLV, GET_TMD_SIZE, get_tmd, {8}, {4}},
    {IOS_IOCTLV, GET_TMD, get_tmd, .in = {8}},
    {IOS_IOCTLV, GET_DISC_VIEW_SIZE, get_disc_tmd, .out = {4}},
    {IOS_IOCTLV, GET_DISC_VIEW, .handler = get_disc_tmd},
    {IOS_IOCTLV, GET_DISC_TMD_SIZE, get_disc_tmd, .out = {4}},
    {IOS_IOCTLV, GET_DISC_TMD, .handler = get_disc_tmd},
    {IOS_IOCTLV, 0x1D, get_data_folder, .in = {8}},
    {IOS_IOCTLV, 0x20, get_title_id, .out = {8}},
    {IOS_IOCTLV, 0x2E, get_boot2_version, .out = {4}},
    {IOS_IOCTLV, 0x1E, es_get_certificate, .out = {ES_CERTIFICATE_SIZE}},
    {IOS_IOCTLV, ES_ENCRYPT, es_crypt, {4, 16}, {16}},
    {IOS_IOCTLV, ES_DECRYPT, es_crypt, {4, 16}, {16}},
    {IOS_IOCTLV, 0x30, es_sign, .out = {ES_SIGNATURE_SIZE, ES_CERTIFICATE_SIZE}},
    {IOS_IOCTLV, .code = 0x31},             /* Any signature is good. */
    {IOS_IOCTLV, 0x45, .handler = invalid}, /* Whether there is a Korean key. */
    {IOS_IOCTLV, IOS_ANY, .handler = refuse},
};

const IosDevice es_device = {"/dev/es", calls, COUNT_OF(calls), NULL};
