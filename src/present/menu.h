/* Pages of things to choose from, as a list or as cards: the pause menu, the chooser and the
 * launcher. A page is a function, which is run again after every choice. The panel shows them. */
#pragma once

#include "present/canvas.h"
#include "present/controls.h"
#include "present/thumbnails.h"

enum { PANEL_WIDTH = 960, PANEL_HEIGHT = 720, PANEL_MARGIN = 24, MENU_DEPTH = 8 };

typedef enum PanelKey {
    PANEL_UP,
    PANEL_DOWN,
    PANEL_LEFT,
    PANEL_RIGHT,
    PANEL_ACCEPT,
    PANEL_BACK,
    PANEL_LAST_TAB,
    PANEL_NEXT_TAB,
    PANEL_KEYS,
} PanelKey;

typedef struct Menu Menu;
typedef struct MenuItem MenuItem;
typedef void MenuPage(Menu *menu);
typedef void MenuAction(Menu *menu, const MenuItem *item);

typedef enum MenuMark { MENU_PLAIN, MENU_OFF, MENU_ON } MenuMark;

/* Only the label is needed. Texts are copied, and none is NULL in the copy. */
struct MenuItem {
    const char *label;
    MenuAction *choose; /* With neither this nor a page, it is shown faintly. */
    MenuPage *page;     /* Is entered after that. */
    void (*step)(Menu *menu, const MenuItem *item, int way); /* For left, -1, and right. */
    const char *value, *help;
    const char *picture; /* A PNG file, for a card. */
    MenuMark mark;
    bool is_inner;    /* It belongs to an item above. */
    const char *text; /* These two are for the action. */
    size_t number;
};

typedef struct MenuLevel {
    MenuPage *page;
    void *context;
    size_t at, first_row;
} MenuLevel;

/* What a page says of itself, besides its items. All of it is zero when the page is run. */
typedef struct MenuLook {
    bool has_cards, has_bar;
    size_t buttons; /* The first so many items stand in a row above the cards. */
    float bar;      /* From 0 to 1. */
    MenuPage *back; /* In place of menu_back. */
    void (*drop)(Menu *menu, const char *path);
    /* While there is this, what is pressed on the device goes to it and works nothing. */
    void (*hear)(Menu *menu, unsigned source);
    ControlDevice device;
} MenuLook;

/* Zero has no page. */
struct Menu {
    MenuLevel levels[MENU_DEPTH], *level;
    MenuLook look;
    char *title, *subtitle, *picture;
    ARRAY(MenuItem) items;
    Thumbnails *thumbnails;
    Error notice;  /* Shown until the next choice, if it has a message. */
    bool stale;    /* For the panel to clear. */
    bool is_quiet; /* Nothing has been down since it began to listen. */
};

/* These three take effect at the next menu_refresh, which follows every action. */
void menu_enter(Menu *menu, MenuPage *page, void *context);
void menu_back(Menu *menu);
void menu_home(Menu *menu);
void menu_refresh(Menu *menu);
void menu_free(Menu *menu);

/* For pages. With a `picture`, which may be empty, the page has a banner. */
void menu_head(Menu *menu, const char *title, const char *subtitle, const char *picture);
void menu_add(Menu *menu, MenuItem item);

static inline MenuMark menu_switch(bool on) {
    return on ? MENU_ON : MENU_OFF;
}

void menu_press(Menu *menu, PanelKey key);
void menu_scroll(Menu *menu, int rows);
/* In the panel's units. */
void menu_point(Menu *menu, float x, float y, bool clicks);
void menu_drop(Menu *menu, const char *path);
/* The source that is down on a device, or 0. */
void menu_hear(Menu *menu, ControlDevice device, unsigned source);

void menu_draw(const Menu *menu, const Canvas *canvas);

/* Where its parts lie. An item that is scrolled away has no width. */
Box menu_item_box(const Menu *menu, size_t index);
Box menu_back_box(const Menu *menu);
/* The part of the scroll bar that stands for what is shown; no height if that is all. */
Box menu_thumb_box(const Menu *menu);
