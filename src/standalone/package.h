/* A standalone build's folder, and the hosts that one can be made for.
 *
 *     play        the runtime: ferry itself, which knows by this name and place what to play
 *     lib/        the libraries that a host may lack
 *     game/       a port's folder, with native code, built patches and shaders in native/ */
#pragma once

#include "base/error.h"
#include "port/manifest.h"
#include "recomp/recomp.h"

#define PACKAGE_RUNTIME "play"
#define PACKAGE_LIBRARIES "lib"
#define PACKAGE_PORT "game"
#define PACKAGE_NATIVE PACKAGE_PORT "/native"
#define PACKAGE_LABEL PACKAGE_NATIVE "/package.json"
#define PACKAGE_PROFILE PACKAGE_NATIVE "/profile.ini" /* Of a game that had no port. */
#define PACKAGE_CODE PACKAGE_NATIVE "/code"
#define PACKAGE_LEARNED PACKAGE_NATIVE "/learned"
#define PACKAGE_BETTER PACKAGE_LEARNED "-better" /* The same, for target_better. */
#define PACKAGE_PATCHES PACKAGE_NATIVE "/patches"
#define PACKAGE_SHADERS PACKAGE_NATIVE "/shaders"

typedef struct Target {
    const char *name, *cpu;
    const char *architecture; /* As in a compiler's target. */
    const char *flags;
    bool (*is_here)(void); /* On its architecture: whether this CPU will do. NULL if any will. */
} Target;

/* NULL after the last. */
const char *target_name(size_t index);
/* With no name, the one that suits most hosts of this architecture. */
const Target *target_find(const char *name, Error *error);
/* One whose code a build for this target carries too, for the CPUs that can run it; or NULL. */
const Target *target_better(const Target *target);
bool target_is_foreign(const Target *target);

/* The label's text, for the caller to free. */
char *package_label(const Target *target);
/* Whether a ferry program, of any architecture, has the same fingerprint as this one. */
bool package_suits_runtime(Bytes program);

/* The parts' paths. Zero is no package. */
typedef struct Package {
    char *port, *patches, *shaders, *profile;
    RecompPackage code;
} Package;

bool package_recognise(const char *folder);
/* The folder of which this program is the runtime, for the caller to free; or NULL. */
char *package_own_folder(void);
/* Refuses one that was built for another runtime or CPU. Call package_close in any case. */
bool package_open(Package *package, const char *folder, Error *error);
void package_close(Package *package);

/* setup.c: a panel on which the player finds the game's image. The caller frees the path. */
char *package_ask_for_image(const Manifest *manifest, const char *name);
