#include "present/chooser.h"

#include "base/file.h"
#include "base/log.h"
#include "present/display.h"
#include "present/window.h"

#include <dirent.h>

static void go_to(Menu *menu, const char *path) {
    Chooser *chooser = menu->level->context;
    char *folder = path ? realpath(path, NULL) : NULL;
    free(chooser->folder);
    chooser->folder = folder;
    menu->level->at = 0;
    menu->notice = (Error){0};
}

static void finish(Menu *menu, const char *path) {
    const Chooser *chooser = menu->level->context;
    menu_back(menu);
    chooser->done(menu, path);
}

static void offer(Menu *menu, const char *path) {
    const ChooserOptions *options = &((Chooser *)menu->level->context)->options;
    if (options->accepts(options->context, path, &menu->notice))
        finish(menu, path);
    else if (file_is_folder(path))
        go_to(menu, path);
}

static void choose(Menu *menu, const MenuItem *item) {
    offer(menu, item->text);
}

static void take_folder(Menu *menu, const MenuItem *item) {
    finish(menu, item->text);
}

static void search(Menu *menu, const MenuItem *item) {
    (void)item;
    const ChooserOptions *options = &((Chooser *)menu->level->context)->options;
    char *path = options->search(options->context);
    if (path)
        finish(menu, path);
    else
        error_format(&menu->notice, ERROR_USAGE, "It was not found.");
    free(path);
}

static void go_up(Menu *menu, const MenuItem *item) {
    go_to(menu, item->text);
}

static void go_to_places(Menu *menu) {
    go_to(menu, NULL);
}

static void list_places(Menu *menu, const Chooser *chooser) {
    const char *const places[][2] = {{"Home", getenv("HOME")},
                                     {"Cards and drives", "/run/media"},
                                     {"Media", "/media"},
                                     {"This computer", "/"}};
    if (chooser->options.search)
        menu_add(menu, (MenuItem){"Look on cards and drives again", .choose = search});
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (places[i][1] && file_is_folder(places[i][1]))
            menu_add(menu, (MenuItem){places[i][0], go_up, .value = "›", .text = places[i][1]});
}

static void list_folder(Menu *menu, const Chooser *chooser) {
    struct dirent **entries = NULL;
    int count = scandir(chooser->folder, &entries, NULL, alphasort);
    char *above = alloc_printf("%s/..", chooser->folder);
    menu_add(menu, (MenuItem){"Up", go_up, .text = above});
    free(above);
    if (chooser->options.take_folder)
        menu_add(menu,
                 (MenuItem){chooser->options.take_folder, take_folder, .text = chooser->folder});
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char *path = alloc_printf("%s/%s", chooser->folder, name);
        bool opens = entries[i]->d_type != DT_REG && file_is_folder(path);
        if (*name != '.' && (opens || chooser->options.lists(name)))
            menu_add(menu, (MenuItem){name, choose, .value = opens ? "›" : "", .text = path});
        free(path);
        free(entries[i]);
    }
    free((void *)entries);
    menu->look.back = go_to_places;
}

static void page(Menu *menu) {
    const Chooser *chooser = menu->level->context;
    menu_head(menu, chooser->options.question,
              chooser->folder ? chooser->folder : "Choose it, or drop it here.", NULL);
    menu->look.drop = offer;
    (chooser->folder ? list_folder : list_places)(menu, chooser);
}

void chooser_enter(Chooser *chooser, Menu *menu, ChooserOptions options,
                   void (*done)(Menu *menu, const char *path)) {
    chooser_free(chooser);
    *chooser = (Chooser){options, .done = done};
    menu_enter(menu, page, chooser);
}

void chooser_free(Chooser *chooser) {
    free(chooser->folder);
    chooser->folder = NULL;
}

/* By itself. The chooser lies over an empty page, and has ended when that shows. */

static void empty_page(Menu *menu) {
    menu_head(menu, "", "", NULL);
}

static void keep(Menu *menu, const char *path) {
    *(char **)menu->level->context = alloc_printf("%s", path);
}

static bool is_choosing(Menu *menu) {
    return menu->level > menu->levels;
}

char *chooser_run(const ChooserOptions *options) {
    if (!display_is_there())
        return NULL;
    Settings settings;
    Error error;
    Menu menu = {0};
    Chooser chooser = {0};
    char *chosen = NULL;
    menu_enter(&menu, empty_page, (void *)&chosen);
    chooser_enter(&chooser, &menu, *options, keep);
    Presenter *presenter = settings_load(&settings, &error)
                               ? presenter_create_window(options->title, &settings, &error)
                               : NULL;
    if (!presenter || !window_converse((Window *)presenter, &menu, is_choosing, &error))
        log_notice("%s", error.message);
    presenter_destroy(presenter);
    chooser_free(&chooser);
    menu_free(&menu);
    return chosen;
}
