/* A game's mods, codes, patches and further discs, with what the user has chosen of them. */
#pragma once

#include "launcher/game.h"
#include "launcher/lines.h"
#include "port/port.h"

typedef enum ChoiceKind {
    CHOICE_PORT_MOD,
    CHOICE_PATCH,
    CHOICE_MOD,    /* One that the user has added. */
    CHOICE_OPTION, /* A mod's, or one of its codes. */
    CHOICE_DISC,
} ChoiceKind;

typedef struct GameChoice {
    ChoiceKind kind;
    ModOption option;  /* As the user has it. What was added has its path for a name. */
    char *path;        /* An option has that of its mod. */
    bool is_chosen;    /* The user has switched it. */
    bool is_untrusted; /* A patch that the user has never chosen, and which is therefore off. */
    bool is_absent;    /* Its file is not there. Such a disc is left out. */
} GameChoice;

typedef struct Choices {
    ARRAY(GameChoice) all; /* Options follow their mod, if that is on. */
    Lines lines;
    char *path;
    PortWords mods, discs;
    ModSwitches switches; /* It owns their names. */
} Choices;

/* Call choices_free even after a failure. */
bool choices_load(Choices *choices, const Game *game, Error *error);
void choices_free(Choices *choices);
/* Fails if an added mod is on and not there: without it, the game may not suit its saves. */
bool choices_check_mods(const Choices *choices, Error *error);

/* Whether anything has been chosen for any game, which takes no look at a game to tell. */
bool choices_exist(void);

/* Each writes the file, after which the choices are to be loaded again. To switch a patch on is to
 * trust it. `value` may be NULL. A mod or a disc that the game cannot take is refused. */
bool choices_switch(Choices *choices, const GameChoice *choice, bool on, const char *value,
                    Error *error);
bool choices_add(Choices *choices, const Game *game, ChoiceKind kind, const char *path,
                 Error *error);
bool choices_forget_what_is_off(Choices *choices, ChoiceKind kind, Error *error);

/* Gives them to a request, which borrows them. */
void choices_request(const Choices *choices, PortRequest *request);
