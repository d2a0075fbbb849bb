#include "present/panel_layout.h"

#include "base/file.h"
#include "support/testing.h"

static Panel panel;

static int open_panel(void **state) {
    (void)state;
    char *path = settings_path();
    file_remove_tree(path);
    free(path);
    panel = (Panel){.in_headset = true};
    settings_reset(&panel.settings);
    panel_show(&panel, true);
    return !panel.open;
}

static int close_panel(void **state) {
    (void)state;
    panel_free(&panel);
    return 0;
}

static void go_to(const char *name) {
    Setting wanted;
    Error error;
    assert_true(settings_find(name, &wanted, &error));
    while (panel.tab != wanted.tab)
        panel_press(&panel, PANEL_NEXT_TAB);
    while (panel.row == panel.row_count || panel.rows[panel.row]->offset != wanted.offset)
        panel_press(&panel, PANEL_DOWN);
}

static void point(Box box, float share, bool down) {
    panel_point(&panel, 2 * (box.x + share * box.width) / PANEL_WIDTH - 1,
                1 - (2 * box.y + box.height) / PANEL_HEIGHT, down);
}

TEST(whatever_the_panel_can_set_is_saved_and_loads_again) {
    static Settings loaded;
    for (PanelKey key = PANEL_LEFT; key <= PANEL_RIGHT; key++) {
        panel_show(&panel, true);
        for (const Setting *setting = settings_table; setting < settings_table + settings_count;
             setting++) {
            if (!setting->tab)
                continue;
            go_to(setting->name);
            double before = settings_get(&panel.settings, setting);
            for (int press = 0; press < (key == PANEL_LEFT ? 1 : 251); press++)
                panel_press(&panel, key);
            double after = settings_get(&panel.settings, setting);
            assert_true(key == PANEL_LEFT ? after != before || after == (float)setting->least
                                          : setting->choices || after == (float)setting->most);
        }
        panel_press(&panel, PANEL_BACK);
        Error error;
        assert_true(settings_load(&loaded, &error));
        for (const Setting *setting = settings_table; setting < settings_table + settings_count;
             setting++)
            assert_true(!setting->tab ||
                        settings_get(&loaded, setting) == settings_get(&panel.settings, setting));
    }
}

TEST(a_patch_has_a_tab_whose_rows_act_at_once_and_are_saved) {
    static _Atomic float glow;
    static const Setting row = {.name = SETTINGS_PATCH_PREFIX "fix.glow",
                                .initial = "off",
                                .offset = offsetof(Settings, patches),
                                .kind = SETTING_CHOICE,
                                .choices = settings_switch,
                                .tab = SETTING_TAB_PATCHES,
                                .label = "Glow",
                                .live = &glow};
    assert_false(panel_has_tab(&panel, SETTING_TAB_PATCHES));
    settings_extend(&row, 1);
    go_to(row.name);
    panel_press(&panel, PANEL_RIGHT);
    settings_publish(&panel.settings);
    assert_true(glow == 1);
    panel_press(&panel, PANEL_BACK);
    static Settings loaded;
    Error error;
    assert_true(settings_load(&loaded, &error));
    assert_true(settings_get(&loaded, &row) == 1);
    settings_extend(NULL, 0);
}

TEST(a_pointer_clicks_and_drags) {
    point(panel_tab_box(&panel, SETTING_TAB_GAME), 0.5F, true);
    point(panel_tab_box(&panel, SETTING_TAB_GAME), 0.5F, false);
    assert_int_equal(panel.tab, SETTING_TAB_GAME);
    go_to("sound.volume");
    point(panel_track_box(&panel, panel.row), 0.31F, true);
    assert_int_equal(panel.settings.volume_percent, 30);
    point(panel_row_box(&panel, 0), 0, true);
    point(panel_row_box(&panel, 0), 0, false);
    assert_int_equal(panel.settings.volume_percent, 0);
    go_to("console.language");
    point(panel_control_box(&panel, panel.row), 0.05F, true);
    point(panel_control_box(&panel, panel.row), 0.05F, false);
    assert_int_equal(panel.settings.language, LANGUAGE_KOREAN);
    point(panel_button_box(PANEL_RECENTRE), 0.5F, true);
    assert_true(panel.pressed == PANEL_RECENTRE && !panel.open);
}

TEST(a_held_stick_repeats_but_not_from_before_the_panel_opened) {
    go_to("sound.volume");
    for (int step = 0; step < 100; step++)
        panel_steer(&panel, &(Pad){.stick_x = -1, .buttons = PAD_B}, step * 0.01);
    assert_true(panel.open && panel.settings.volume_percent == 100);
    for (int step = 100; step < 170; step++)
        panel_steer(&panel, &(Pad){.stick_x = step > 100 ? -1 : 0}, step * 0.01);
    assert_int_equal(panel.settings.volume_percent, 75);
}

TEST(every_label_is_drawn) {
    for (SettingTab tab = SETTING_TAB_GAME; tab < SETTING_TABS;
         tab++, panel_press(&panel, PANEL_NEXT_TAB)) {
        FrameImage *image = panel_draw(&panel, 1);
        for (size_t row = 0; row < panel.row_count; row++) {
            Box box = panel_row_box(&panel, row);
            unsigned lit = 0;
            for (size_t x = 0; x < 200; x++)
                lit +=
                    image->pixels[4 * ((size_t)(box.y + box.height / 2) * image->width + x)] > 128;
            assert_in_range(lit, 8, 150);
            assert_true(box.height >= 32);
        }
        frame_image_release(image);
    }
}

int main(void) {
    return RUN_TESTS(.set_up = open_panel, .tear_down = close_panel);
}
