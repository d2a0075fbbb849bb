#include "present/menu.h"

#include <assert.h>
#include <ctype.h>

enum { INNER_WIDTH = PANEL_WIDTH - 2 * PANEL_MARGIN, GAP = 12, BUTTON_WIDTH = 132 };

/* Of the items after the buttons. */
typedef struct Grid {
    size_t columns, rows_shown, rows;
    float top, pitch;
} Grid;

static Grid grid_of(const Menu *menu) {
    Grid grid = menu->look.has_cards ? (Grid){3, 3, .top = 100, 178}
                : menu->picture      ? (Grid){1, 8, .top = 180, 56}
                                     : (Grid){1, 10, .top = 116, 51};
    grid.rows = (menu->items.count - menu->look.buttons + grid.columns - 1) / grid.columns;
    return grid;
}

Box menu_item_box(const Menu *menu, size_t index) {
    size_t buttons = menu->look.buttons;
    if (index < buttons)
        return (Box){PANEL_WIDTH - PANEL_MARGIN + 8 - (float)(buttons - index) * (BUTTON_WIDTH + 8),
                     30, BUTTON_WIDTH, 46};
    Grid grid = grid_of(menu);
    size_t row = (index - buttons) / grid.columns - menu->level->first_row;
    float across = (float)(INNER_WIDTH + GAP) / (float)grid.columns;
    return (Box){PANEL_MARGIN + (float)((index - buttons) % grid.columns) * across,
                 grid.top + (float)row * grid.pitch, row < grid.rows_shown ? across - GAP : 0,
                 grid.pitch - (menu->look.has_cards ? GAP : 0)};
}

Box menu_back_box(const Menu *menu) {
    return (Box){PANEL_WIDTH - PANEL_MARGIN - BUTTON_WIDTH, 650,
                 menu->level > menu->levels ? BUTTON_WIDTH : 0, 46};
}

Box menu_thumb_box(const Menu *menu) {
    Grid grid = grid_of(menu);
    if (grid.rows <= grid.rows_shown)
        return (Box){0};
    float whole = (float)grid.rows_shown * grid.pitch - GAP;
    float height = MAX(whole * (float)grid.rows_shown / (float)grid.rows, 24);
    float share = (float)menu->level->first_row / (float)(grid.rows - grid.rows_shown);
    return (Box){PANEL_WIDTH - 15, grid.top + share * (whole - height), 6, height};
}

static void move_to(Menu *menu, long index) {
    MenuLevel *level = menu->level;
    Grid grid = grid_of(menu);
    level->at = MAX(MIN(index, (long)menu->items.count - 1), 0);
    level->first_row = MIN(level->first_row, MAX(grid.rows, grid.rows_shown) - grid.rows_shown);
    if (level->at >= menu->look.buttons) {
        size_t row = (level->at - menu->look.buttons) / grid.columns;
        level->first_row = MIN(level->first_row, row);
        level->first_row = MAX(level->first_row + grid.rows_shown, row + 1) - grid.rows_shown;
    }
    menu->stale = true;
}

/* Pages */

static char *copy(const char *text) {
    return alloc_printf("%s", text ? text : "");
}

static void clear(Menu *menu) {
    array_each(item, &menu->items) {
        const char *texts[] = {item->label, item->value, item->help, item->picture, item->text};
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            free((char *)texts[i]);
    }
    menu->items.count = 0;
    free(menu->title);
    free(menu->subtitle);
    free(menu->picture);
    menu->title = menu->subtitle = menu->picture = NULL;
    menu->look = (MenuLook){0};
}

void menu_head(Menu *menu, const char *title, const char *subtitle, const char *picture) {
    menu->title = copy(title);
    menu->subtitle = copy(subtitle);
    menu->picture = picture ? copy(picture) : NULL;
}

void menu_add(Menu *menu, MenuItem item) {
    const char **texts[] = {&item.label, &item.value, &item.help, &item.picture, &item.text};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        *texts[i] = copy(*texts[i]);
    array_push(&menu->items, item);
}

void menu_enter(Menu *menu, MenuPage *page, void *context) {
    if (!menu->thumbnails)
        menu->thumbnails = thumbnails_create();
    menu->level = menu->level ? menu->level + 1 : menu->levels;
    assert(menu->level < menu->levels + MENU_DEPTH);
    *menu->level = (MenuLevel){page, .context = context};
    menu->is_quiet = false;
}

void menu_back(Menu *menu) {
    menu->level -= menu->level > menu->levels;
}

void menu_home(Menu *menu) {
    menu->level = menu->levels;
}

void menu_refresh(Menu *menu) {
    clear(menu);
    menu->level->page(menu);
    move_to(menu, (long)menu->level->at);
}

void menu_free(Menu *menu) {
    clear(menu);
    free(menu->items.items);
    thumbnails_destroy(menu->thumbnails);
    *menu = (Menu){0};
}

/* Choosing */

static void choose(Menu *menu) {
    if (!menu->items.count)
        return;
    const MenuItem *item = &menu->items.items[menu->level->at];
    menu->notice = (Error){0};
    if (item->choose)
        item->choose(menu, item);
    if (item->page)
        menu_enter(menu, item->page, menu->level->context);
    menu_refresh(menu);
}

static void step(Menu *menu, int way) {
    const MenuItem *item = &menu->items.items[menu->level->at];
    item->step(menu, item, way);
    menu_refresh(menu);
}

static void go_back(Menu *menu) {
    menu->notice = (Error){0};
    (menu->look.back ? menu->look.back : menu_back)(menu);
    menu_refresh(menu);
}

static int initial(const Menu *menu, long index) {
    return tolower((unsigned char)*menu->items.items[index].label);
}

/* The first card with the next initial, or with the one before. */
static long next_initial(const Menu *menu, int way) {
    long first = (long)menu->look.buttons, last = (long)menu->items.count - 1;
    long at = MIN(MAX((long)menu->level->at - (way < 0), first), last);
    int own = initial(menu, at);
    while (way > 0 ? at < last && initial(menu, at) == own
                   : at > first && initial(menu, at - 1) == own)
        at += way;
    return at;
}

static long next_card(const Menu *menu, PanelKey key, int way) {
    Grid grid = grid_of(menu);
    long at = (long)menu->level->at, buttons = (long)menu->look.buttons;
    if (key == PANEL_LAST_TAB || key == PANEL_NEXT_TAB)
        return next_initial(menu, way);
    if (key == PANEL_LEFT || key == PANEL_RIGHT)
        return at + way;
    if (at < buttons)
        return way < 0 ? at : buttons + (long)(menu->level->first_row * grid.columns);
    at += way * (long)grid.columns;
    return at < buttons ? 0 : at;
}

void menu_press(Menu *menu, PanelKey key) {
    int way = key == PANEL_UP || key == PANEL_LEFT || key == PANEL_LAST_TAB ? -1 : 1;
    long at = (long)menu->level->at, count = (long)menu->items.count;
    if (key == PANEL_BACK)
        go_back(menu);
    else if (key == PANEL_ACCEPT)
        choose(menu);
    else if (count && menu->look.has_cards)
        move_to(menu, next_card(menu, key, way));
    else if (count && (key == PANEL_UP || key == PANEL_DOWN))
        move_to(menu, (at + count + way) % count);
    else if (count && menu->items.items[at].step && key <= PANEL_RIGHT)
        step(menu, way);
    else if (grid_of(menu).rows > grid_of(menu).rows_shown)
        move_to(menu, at + way * (long)grid_of(menu).rows_shown);
}

void menu_scroll(Menu *menu, int rows) {
    Grid grid = grid_of(menu);
    long first = (long)menu->level->first_row;
    long wanted = MAX(MIN(first + rows, (long)grid.rows - (long)grid.rows_shown), 0);
    menu->level->first_row = wanted;
    if (menu->level->at >= menu->look.buttons)
        move_to(menu, (long)menu->level->at + (wanted - first) * (long)grid.columns);
    menu->stale = true;
}

void menu_point(Menu *menu, float x, float y, bool clicks) {
    Box thumb = menu_thumb_box(menu);
    if (clicks && box_holds(menu_back_box(menu), x, y)) {
        go_back(menu);
    } else if (clicks && thumb.height && x > PANEL_WIDTH - PANEL_MARGIN) {
        menu_scroll(menu, (y < thumb.y ? -1 : 1) * (int)grid_of(menu).rows_shown);
    } else {
        size_t index = 0;
        while (index < menu->items.count && !box_holds(menu_item_box(menu, index), x, y))
            index++;
        if (index < menu->items.count && index != menu->level->at)
            move_to(menu, (long)index);
        if (index < menu->items.count && clicks)
            choose(menu);
    }
}

void menu_drop(Menu *menu, const char *path) {
    if (!menu->look.drop)
        return;
    menu->notice = (Error){0};
    menu->look.drop(menu, path);
    menu_refresh(menu);
}

void menu_hear(Menu *menu, ControlDevice device, unsigned source) {
    if (!menu->look.hear || device != menu->look.device)
        return;
    menu->is_quiet |= !source;
    if (source && menu->is_quiet) {
        menu->look.hear(menu, source);
        menu_refresh(menu);
    }
}
