/* Relocatable modules, in the REL format of version 3. A module may call the main program, but no
 * other module. */
#pragma once

#include <dolphin/types.h>

typedef struct OSModuleInfo {
    u32 id;
    struct OSModuleInfo *next, *prev;
    u32 numSections, sectionInfoOffset;
    u32 nameOffset, nameSize;
    u32 version;
} OSModuleInfo;

typedef struct OSModuleHeader {
    OSModuleInfo info;
    u32 bssSize;
    u32 relOffset, impOffset, impSize;
    u8 prologSection, epilogSection, unresolvedSection, bssSection;
    u32 prolog, epilog, unresolved; /* Once linked, the addresses of these functions. */
    u32 align, bssAlign, fixSize;
} OSModuleHeader;

/* Makes a module's file, where it lies, ready to run. `bss` has room for `bssSize` bytes. */
BOOL OSLink(OSModuleInfo *module, void *bss);
