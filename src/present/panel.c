#include "present/panel_layout.h"

#include "base/alert.h"
#include "base/log.h"

#include <assert.h>

static void turn_to(Panel *panel, SettingTab tab) {
    panel->tab = tab;
    panel->row = panel->row_count = 0;
    settings_each(setting) {
        assert(panel->row_count < PANEL_MOST_ROWS);
        if (setting->tab == tab)
            panel->rows[panel->row_count++] = setting;
    }
}

static void step_tab(Panel *panel, int way) {
    SettingTab tab = panel->tab;
    do
        tab = (tab + SETTING_TABS + way) % SETTING_TABS;
    while (!panel_has_tab(panel, tab));
    turn_to(panel, tab);
}

Font *panel_font(Panel *panel) {
    Error error;
    if (!panel->font)
        panel->font = font_open(&error);
    if (!panel->font)
        log_once(LOG_NOTICE, "%s", error.message);
    return panel->font;
}

static void save(Panel *panel) {
    Error error;
    if (panel->forgets || settings_save(&panel->saved, &panel->settings, &error))
        return;
    static const char words[] = "the settings were not saved";
    alert_raise(words, error.message);
    error_prefix(&error, words);
    if (panel->menu)
        panel->menu->notice = error;
}

static void show(Panel *panel, bool open, bool on_menu) {
    if (panel->open && !panel->on_menu)
        save(panel);
    if (!panel->tab)
        turn_to(panel, panel->in_headset && panel_has_tab(panel, SETTING_TAB_SCREEN)
                           ? SETTING_TAB_SCREEN
                           : SETTING_TAB_GAME);
    panel->open = open && panel_font(panel);
    panel->on_menu = on_menu;
    panel->menu = panel->open ? panel->menu : NULL;
    panel->saved = panel->settings;
    panel->stale = true;
    panel->button = PANEL_RESUME;
    /* What is down already is not a press. */
    panel->held_keys = ~0U;
    panel->next_repeat = INFINITY;
    panel->dragging = false;
}

void panel_show(Panel *panel, bool open) {
    if (open != panel->open || panel->on_menu)
        show(panel, open, false);
}

void panel_show_menu(Panel *panel, Menu *menu) {
    panel->menu = menu;
    show(panel, true, true);
    menu_refresh(menu);
}

static void leave_settings(Panel *panel) {
    if (panel->menu)
        panel_show_menu(panel, panel->menu);
    else
        panel_show(panel, false);
}

void panel_free(Panel *panel) {
    panel_show(panel, false);
    font_close(panel->font);
}

/* Values */

static void put(Panel *panel, const Setting *setting, double value) {
    double old = settings_get(&panel->settings, setting);
    settings_put(&panel->settings, setting, value);
    if (settings_get(&panel->settings, setting) != old)
        panel->changed = panel->stale = true;
}

static void put_nearest(Panel *panel, const Setting *setting, double value) {
    put(panel, setting,
        fmin(fmax(round(value / setting->step) * setting->step, setting->least), setting->most));
}

/* The list's other words for the same values are passed over. */
static unsigned next_choice(const Choice *choices, unsigned value, int way) {
    unsigned values[32], count = 0, at = 0;
    for (; choices->word && count < COUNT_OF(values); choices++) {
        bool known = false;
        for (unsigned i = 0; i < count; i++)
            known |= values[i] == choices->value;
        at = !known && choices->value == value ? count : at;
        values[count] = choices->value;
        count += !known;
    }
    return count ? values[(at + count + way) % count] : value;
}

static void step(Panel *panel, int way) {
    const Setting *setting = panel->rows[panel->row];
    double value = settings_get(&panel->settings, setting);
    if (setting->choices)
        put(panel, setting, next_choice(setting->choices, (unsigned)value, way));
    else
        put_nearest(panel, setting, value + way * setting->step);
}

static void press_button(Panel *panel) {
    panel->pressed = panel->button;
    if (panel->stands_alone)
        leave_settings(panel);
    else
        panel_show(panel, false);
}

/* Keys */

void panel_press(Panel *panel, PanelKey key) {
    if (!panel->open)
        return;
    int way = key == PANEL_UP || key == PANEL_LEFT || key == PANEL_LAST_TAB ? -1 : 1;
    bool on_buttons = panel->row == panel->row_count;
    panel->stale = panel->keyed = true;
    panel->dragging = false;
    if (panel->on_menu)
        menu_press(panel->menu, key);
    else if (key == PANEL_BACK)
        leave_settings(panel);
    else if (key == PANEL_LAST_TAB || key == PANEL_NEXT_TAB)
        step_tab(panel, way);
    else if (key == PANEL_UP || key == PANEL_DOWN)
        panel->row = (panel->row + panel->row_count + 1 + way) % (panel->row_count + 1);
    else if (on_buttons && key == PANEL_ACCEPT)
        press_button(panel);
    else if (on_buttons)
        panel->button = MIN(MAX(panel->button + way, PANEL_RESUME), panel_last_button(panel));
    else if (key != PANEL_ACCEPT || panel->rows[panel->row]->choices)
        step(panel, way);
}

void panel_steer(Panel *panel, const Pad *pad, double seconds) {
    const float tilt = 0.6F;
    const double first_wait = 0.4, later_wait = 0.08;
    const bool down[PANEL_KEYS] = {
        [PANEL_UP] = pad->buttons & PAD_UP || pad->stick_y > tilt,
        [PANEL_DOWN] = pad->buttons & PAD_DOWN || pad->stick_y < -tilt,
        [PANEL_LEFT] = pad->buttons & PAD_LEFT || pad->stick_x < -tilt,
        [PANEL_RIGHT] = pad->buttons & PAD_RIGHT || pad->stick_x > tilt,
        [PANEL_ACCEPT] = pad->buttons & PAD_A,
        [PANEL_BACK] = pad->buttons & (PAD_B | PAD_X),
        [PANEL_LAST_TAB] =
            pad->substick_x<-tilt, [PANEL_NEXT_TAB] = pad->substick_x> tilt || pad->buttons & PAD_Z,
    };
    if (panel_menu(panel) && panel->menu->look.hear) {
        panel->held_keys = ~0U;
        panel->next_repeat = INFINITY;
        return;
    }
    bool repeats = seconds >= panel->next_repeat;
    if (repeats)
        panel->next_repeat = seconds + later_wait;
    for (PanelKey key = 0; key < PANEL_KEYS; key++) {
        bool fresh = down[key] && !(panel->held_keys >> key & 1);
        panel->held_keys = (panel->held_keys & ~(1U << key)) | down[key] << key;
        if (fresh)
            panel->next_repeat = seconds + first_wait;
        if (fresh || (down[key] && repeats && key <= PANEL_RIGHT))
            panel_press(panel, key);
    }
}

/* The pointer */

static void hover(Panel *panel, size_t row, PanelButton button) {
    panel->stale |= panel->row != row || panel->button != button;
    panel->row = row;
    panel->button = button;
}

static void click_row(Panel *panel, float x) {
    const Setting *setting = panel->rows[panel->row];
    Box control = panel_control_box(panel, panel->row), track = panel_track_box(panel, panel->row);
    if (setting->choices == settings_switch)
        step(panel, 1);
    else if (setting->slides)
        panel->dragging = x >= control.x && x <= track.x + track.width + (track.x - control.x);
    else if (x >= control.x)
        step(panel, x < control.x + control.width / 2 ? -1 : 1);
}

static void point_at(Panel *panel, float x, float y, bool clicks) {
    for (size_t row = 0; row < panel->row_count; row++) {
        if (box_holds(panel_row_box(panel, row), x, y)) {
            hover(panel, row, panel->button);
            if (clicks)
                click_row(panel, x);
        }
    }
    for (SettingTab tab = 0; tab < SETTING_TABS && clicks; tab++) {
        if (panel_has_tab(panel, tab) && box_holds(panel_tab_box(panel, tab), x, y)) {
            turn_to(panel, tab);
            panel->stale = true;
        }
    }
    for (PanelButton button = PANEL_RESUME; button <= panel_last_button(panel); button++) {
        if (box_holds(panel_button_box(button), x, y)) {
            hover(panel, panel->row_count, button);
            if (clicks)
                press_button(panel);
        }
    }
}

void panel_point(Panel *panel, float x, float y, bool down) {
    bool clicks = down && !panel->pointer_down;
    panel->pointer_down = down;
    panel->dragging &= down;
    x = (x + 1) / 2 * PANEL_WIDTH;
    y = (1 - y) / 2 * PANEL_HEIGHT;
    if (panel_menu(panel))
        menu_point(panel->menu, x, y, clicks);
    else if (panel->open && !panel->dragging)
        point_at(panel, x, y, clicks);
    if (panel->dragging) {
        const Setting *setting = panel->rows[panel->row];
        Box track = panel_track_box(panel, panel->row);
        put_nearest(panel, setting,
                    setting->least +
                        (setting->most - setting->least) * (x - track.x) / track.width);
    }
}
