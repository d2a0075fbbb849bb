/* The pages of a game's mods, codes and patches, and of its further discs. */
#include "launcher/pages.h"

#include <sys/stat.h>

enum { DIGITS = 4 };

static const GameChoice *chosen(const Menu *menu) {
    return &launcher_of(menu)->choices.all.items[launcher_of(menu)->choice];
}

static void pick(Menu *menu, const MenuItem *item) {
    Launcher *launcher = launcher_of(menu);
    launcher->choice = item->number;
    const char *value = chosen(menu)->option.value;
    launcher->number = value ? strtoul(value, NULL, 16) : 0;
}

/* What could not be read must not be written over. */
static void reload_or_leave(Menu *menu) {
    if (!launcher_load_choices(launcher_of(menu)))
        menu_back(menu);
}

static void set(Menu *menu, bool on, const char *value) {
    choices_switch(&launcher_of(menu)->choices, chosen(menu), on, value, &menu->notice);
    reload_or_leave(menu);
}

static void flip(Menu *menu, const MenuItem *item) {
    pick(menu, item);
    set(menu, !chosen(menu)->option.on, NULL);
}

/* For the pages that ask about one choice. */
static void answer(Menu *menu, const MenuItem *item) {
    menu_back(menu);
    set(menu, item->number, *item->text ? item->text : NULL);
}

static void trust_page(Menu *menu) {
    const char *path = chosen(menu)->path;
    menu_head(menu, "Do you trust this patch's author?",
              "A patch is a program. It can do all that you can on this computer.", NULL);
    menu_add(menu, (MenuItem){"No, leave it off", answer, .help = path});
    menu_add(menu, (MenuItem){"Yes, run it with this game", answer, .help = path, .number = true});
}

/* Values */

static void step_digit(Menu *menu, const MenuItem *item, int way) {
    unsigned *number = &launcher_of(menu)->number, shift = 4 * item->number;
    unsigned digit = ((*number >> shift) + way) & 0xF;
    *number = (*number & ~(0xFU << shift)) | digit << shift;
}

static void raise_digit(Menu *menu, const MenuItem *item) {
    step_digit(menu, item, 1);
}

static void add_digits(Menu *menu) {
    static const char *const places[DIGITS] = {"Ones", "Sixteens", "256s", "4,096s"};
    unsigned number = launcher_of(menu)->number;
    char word[16], shown[32];
    for (unsigned place = DIGITS; place--;) {
        snprintf(shown, sizeof shown, "‹  %X  ›", number >> 4 * place & 0xF);
        menu_add(menu, (MenuItem){places[place], raise_digit, .step = step_digit, .value = shown,
                                  .help = "Left and right change it.", .number = place});
    }
    snprintf(word, sizeof word, "%04X", number);
    snprintf(shown, sizeof shown, "%s, which is %u", word, number);
    menu_add(menu,
             (MenuItem){"Use this value", answer, .value = shown, .text = word, .number = true});
}

static const char *shown_value(const ModOption *option) {
    array_each(value, &option->values) {
        if (option->value && mod_names_match(value->word, option->value))
            return value->label;
    }
    return option->value;
}

static void value_page(Menu *menu) {
    const ModOption *option = &chosen(menu)->option;
    menu_head(menu, option->name, option->on ? shown_value(option) : "Off", NULL);
    menu_add(menu, (MenuItem){"Off", .choose = answer});
    array_each(value, &option->values)
        menu_add(menu, (MenuItem){value->label, answer, .text = value->word, .number = true});
    if (!option->values.count)
        add_digits(menu);
}

/* Adding */

static void add(Menu *menu, ChoiceKind kind, const char *given) {
    Launcher *launcher = launcher_of(menu);
    char *path = realpath(given, NULL);
    if (path)
        choices_add(&launcher->choices, launcher->game, kind, path, &menu->notice);
    else
        error_from_errno(&menu->notice, given);
    free(path);
    reload_or_leave(menu);
}

static void add_mod(Menu *menu, const char *path) {
    add(menu, CHOICE_MOD, path);
}

static void add_disc(Menu *menu, const char *path) {
    add(menu, CHOICE_DISC, path);
}

static bool lists_all(const char *name) {
    return *name;
}

static bool is_file(const void *context, const char *path, Error *error) {
    (void)context, (void)error;
    struct stat status;
    return !stat(path, &status) && S_ISREG(status.st_mode);
}

static bool may_be_disc(const void *context, const char *path, Error *error) {
    return is_file(context, path, error) || game_is_folder(path);
}

static void browse_mods(Menu *menu, const MenuItem *item) {
    (void)item;
    chooser_enter(&launcher_of(menu)->chooser, menu,
                  (ChooserOptions){.question = "Add a mod",
                                   .lists = lists_all,
                                   .accepts = is_file,
                                   .take_folder = "Add this folder of files"},
                  add_mod);
}

static void browse_discs(Menu *menu, const MenuItem *item) {
    (void)item;
    chooser_enter(&launcher_of(menu)->chooser, menu,
                  (ChooserOptions){
                      .question = "Add a disc", .lists = game_is_file_name, .accepts = may_be_disc},
                  add_disc);
}

/* The lists */

static void tidy(Menu *menu, const MenuItem *item) {
    choices_forget_what_is_off(&launcher_of(menu)->choices, item->number, &menu->notice);
    reload_or_leave(menu);
}

static void add_row(Menu *menu, const GameChoice *choice, bool was_added, size_t index) {
    static const char *const kinds[] = {[CHOICE_PORT_MOD] = "The port's mod",
                                        [CHOICE_PATCH] = "Patch",
                                        [CHOICE_MOD] = "Mod",
                                        [CHOICE_OPTION] = "",
                                        [CHOICE_DISC] = ""};
    const ModOption *option = &choice->option;
    MenuPage *page = choice->is_untrusted            ? trust_page
                     : mod_option_has_values(option) ? value_page
                                                     : NULL;
    menu_add(menu,
             (MenuItem){was_added ? basename(option->name) : option->name, page ? pick : flip, page,
                        .value = choice->is_absent             ? "Not found"
                                 : option->on && option->value ? shown_value(option)
                                                               : kinds[choice->kind],
                        .help = choice->path, .mark = menu_switch(option->on),
                        .is_inner = choice->kind == CHOICE_OPTION, .number = index});
}

/* `added` is the kind that the user adds on the page. */
static void add_rows(Menu *menu, ChoiceKind added) {
    const Choices *choices = &launcher_of(menu)->choices;
    bool has_idle = false;
    array_each(choice, &choices->all) {
        if ((choice->kind == CHOICE_DISC) == (added == CHOICE_DISC))
            add_row(menu, choice, choice->kind == added, choice - choices->all.items);
        has_idle |= choice->kind == added && !choice->option.on;
    }
    if (has_idle)
        menu_add(menu, (MenuItem){"Take those that are off from this list", tidy, .number = added});
}

static void mods_page(Menu *menu) {
    menu_head(menu, "Mods", launcher_of(menu)->game->title, NULL);
    menu->look.drop = add_mod;
    menu_add(menu,
             (MenuItem){"Add a mod", browse_mods,
                        .help = "An IPS, BPS, xdelta or Riivolution file, a list of codes, or "
                                "a folder of files. Or drop one here."});
    add_rows(menu, CHOICE_MOD);
}

static void discs_page(Menu *menu) {
    menu_head(menu, "Further discs", "The pause menu puts the next one in.", NULL);
    menu->look.drop = add_disc;
    menu_add(menu, (MenuItem){"Add a disc", browse_discs,
                              .help = "Or drop one here. The game's own other discs are added "
                                      "as they are found in your folders."});
    add_rows(menu, CHOICE_DISC);
}

void launcher_edit_choices(Menu *menu, const MenuItem *item) {
    if (launcher_load_choices(launcher_of(menu)))
        menu_enter(menu, item->number == CHOICE_DISC ? discs_page : mods_page, launcher_of(menu));
}
