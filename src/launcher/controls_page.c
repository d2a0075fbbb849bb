/* The pages on which controls get other keys and buttons, for a game or for all. */
#include "launcher/pages.h"

#include <ctype.h>

static const double listening_seconds = 5;

static const struct {
    const char *label, *section;
    size_t offset;
} devices[] = {
    [CONTROL_KEYBOARD] = {"Keyboard and mouse", "keyboard", offsetof(Settings, keys)},
    [CONTROL_GAMEPAD] = {"Gamepad", "gamepad", offsetof(Settings, all_ports.bindings)},
    [CONTROL_HANDS] = {"Headset's controllers", "hands", offsetof(Settings, hands)},
};

/* The caller frees it. */
static char *label_of(int control) {
    char *label = alloc_printf("%s", controls_name(control));
    for (char *at = label; *at; at++) {
        bool is_letter = (at == label || at[-1] == ' ') && strcspn(at, "_") == 1;
        *at = (char)(*at == '_' ? ' ' : at == label || is_letter ? toupper(*at) : *at);
    }
    return label;
}

static void bind(Menu *menu, const Binding *binding) {
    Launcher *launcher = launcher_of(menu);
    char *name =
        alloc_printf("%s.%s", devices[launcher->device].section, controls_name(launcher->control));
    char *text = controls_text(launcher->device, binding);
    if (settings_save_one(&launcher->edited, name, text, &menu->notice) && !launcher->game) {
        size_t offset = devices[launcher->device].offset;
        memcpy((char *)&launcher->panel->settings + offset, (char *)&launcher->edited + offset,
               CONTROLS * sizeof(Binding));
        launcher->panel->changed = true;
    }
    free(text);
    free(name);
    menu_back(menu);
}

static void hear(Menu *menu, unsigned source) {
    menu_back(menu);
    bind(menu, &(Binding){{source}});
}

static void head(Menu *menu, const char *subtitle) {
    char *label = label_of(launcher_of(menu)->control);
    menu_head(menu, label, subtitle, NULL);
    free(label);
}

static void listening_page(Menu *menu) {
    head(menu, "Press what is to work it, or wait five seconds to leave it as it is.");
    menu->look = (MenuLook){.hear = hear, .device = launcher_of(menu)->device};
}

void launcher_attend_controls(Launcher *launcher, double seconds) {
    if (launcher->menu.level->page != listening_page) {
        launcher->deadline = seconds + listening_seconds;
    } else if (seconds > launcher->deadline) {
        menu_back(&launcher->menu);
        menu_refresh(&launcher->menu);
    }
}

static void restore(Menu *menu, const MenuItem *item) {
    (void)item;
    Binding usual[CONTROLS];
    controls_reset(launcher_of(menu)->device, usual);
    bind(menu, &usual[launcher_of(menu)->control]);
}

static void unbind(Menu *menu, const MenuItem *item) {
    (void)item;
    bind(menu, &(Binding){0});
}

static char *binding_text(const Launcher *launcher, int control) {
    const char *bindings = (const char *)&launcher->edited + devices[launcher->device].offset;
    return controls_text(launcher->device, (const Binding *)bindings + control);
}

static void control_page(Menu *menu) {
    const Launcher *launcher = launcher_of(menu);
    char *text = binding_text(launcher, launcher->control);
    head(menu, text);
    free(text);
    menu_add(menu, (MenuItem){"Change it", .page = listening_page});
    menu_add(menu, (MenuItem){"Use the default", .choose = restore});
    /* A headset's controllers work the launcher with their general controls. */
    if (launcher->game || launcher->device != CONTROL_HANDS)
        menu_add(menu, (MenuItem){"Use nothing", .choose = unbind});
}

static void pick_control(Menu *menu, const MenuItem *item) {
    launcher_of(menu)->control = (int)item->number;
}

static const char *reach(const Launcher *launcher) {
    return launcher->game ? launcher->game->title : "For all games";
}

/* Only a Wii has use for the controls of its remote. */
static void device_page(Menu *menu) {
    const Launcher *launcher = launcher_of(menu);
    bool has_remote = !launcher->game || !strcmp(launcher->game->console, "wii");
    menu_head(menu, devices[launcher->device].label, reach(launcher), NULL);
    for (int control = 0; control < CONTROLS; control++) {
        if (!has_remote && controls_is_for_remote(control))
            continue;
        char *label = label_of(control), *text = binding_text(launcher, control);
        menu_add(menu,
                 (MenuItem){label, pick_control, control_page, .value = text, .number = control});
        free(label);
        free(text);
    }
}

static void pick_device(Menu *menu, const MenuItem *item) {
    launcher_of(menu)->device = item->number;
}

static void page(Menu *menu) {
    const Launcher *launcher = launcher_of(menu);
    const ControlDevice order[] = {CONTROL_GAMEPAD, CONTROL_KEYBOARD, CONTROL_HANDS};
    menu_head(menu, "Controls", reach(launcher), NULL);
    for (size_t i = 0; i < COUNT_OF(order) - !launcher->panel->in_headset; i++)
        menu_add(menu,
                 (MenuItem){devices[order[i]].label, pick_device, device_page, .number = order[i]});
}

void launcher_edit_controls(Menu *menu, const MenuItem *item) {
    (void)item;
    Launcher *launcher = launcher_of(menu);
    if (launcher_settings(launcher, launcher->game, &launcher->edited, &menu->notice))
        menu_enter(menu, page, launcher);
}
