/* ES, which keeps the titles: it says which one is running, describes it, and launches IOS. */
#pragma once

#include "console/wii/nand.h"

enum { ES_NO_TITLE = -106, ES_INVALID = -1017, ES_DENIED = -1026, ES_NO_TICKET = -1028 };
enum { ES_TICKET_SIZE = 0x2A4, ES_TMD_HEADER = 0x1E4, ES_TMD_CONTENT = 0x24, ES_TMD_CONTENTS = 8 };

/* A disc lists one content. */
typedef struct EsTitle {
    uint8_t ticket[ES_TICKET_SIZE];
    uint8_t tmd[ES_TMD_HEADER + ES_TMD_CONTENTS * ES_TMD_CONTENT];
} EsTitle;

typedef struct Es {
    uint64_t title; /* The one that is running. */
    uint32_t ios;
    EsTitle running;
} Es;

/* Starts a title, on the IOS that it asks for, and makes its folder. Empty spans get stand-ins. */
void es_start_title(Wii *wii, uint64_t title, Bytes ticket, Bytes tmd);

/* The version of the IOS that is running, and its revision below that, as low memory holds them. */
uint32_t es_ios_version(const Wii *wii);

/* The running title's user and group. */
NandAttributes es_owner(const Wii *wii);
void es_data_folder(uint64_t title, char path[IOS_PATH_SIZE]);
