/* The launcher with no display, worked as with a gamepad. */
#include "launcher/pages.h"

#include "base/file.h"
#include "base/seconds.h"
#include "support/shell.h"

#include <inttypes.h>
#include <xxhash.h>

static LauncherOptions options = {.warmup_frames = 20};
static Launcher *launcher;
static Menu *menu;
static Panel panel;

static void attend(void) {
    static double seconds;
    launcher_attend(launcher, seconds += 0.25);
    seconds_sleep_until(seconds_now() + 0.002);
}

static void await_shelf(void) {
    do
        attend();
    while (launcher->view.is_looking);
}

static void open_launcher(void) {
    launcher = launcher_create(&options);
    launcher->panel = &panel;
    menu = &launcher->menu;
    panel = (Panel){.stands_alone = true};
    settings_reset(&panel.settings);
    panel_show_menu(&panel, menu);
    await_shelf();
}

static void close_launcher(void) {
    panel_free(&panel);
    launcher_destroy(launcher);
}

static int start(void **state) {
    Error error;
    int failure = shell_start(state);
    shell("mkdir -p ferry games; cp echo.dol games; "
          "printf '\\357\\273\\277# Mine\\r\\n \"%s/games\" \\r\\n' \"$PWD\" >ferry/folders.txt");
    return failure || !file_read("echo.dol", SIZE_MAX, &options.demo.program, &error);
}

static int stop(void **state) {
    close_launcher();
    file_free(&options.demo.program);
    return shell_stop(state);
}

static void tap(uint32_t button) {
    panel_steer(&panel, &(Pad){0}, 0);
    panel_steer(&panel, &(Pad){.buttons = button}, 0);
}

static const MenuItem *go_to(const char *label) {
    size_t index = 0;
    while (index < menu->items.count && strcmp(menu->items.items[index].label, label) != 0)
        index++;
    if (index == menu->items.count)
        fail_msg("'%s' has no '%s'", menu->title, label);
    while (menu->level->at != index)
        tap(!menu->look.has_cards ? PAD_DOWN : menu->level->at < index ? PAD_RIGHT : PAD_LEFT);
    return &menu->items.items[index];
}

static void choose(const char *label) {
    go_to(label);
    tap(PAD_A);
}

TEST(games_are_found_once_and_read_again_only_when_they_change) {
    shell("cd games; mkdir -p apps/x many; ln -s .. apps/loop; cp echo.dol apps/x/boot.dol; "
          "echo '<app><name>Zebra</name></app>' >apps/x/meta.xml; echo words >notes.iso; "
          "mkfifo pipe.dol; tee $(seq -f many/%g.dol 300) <echo.dol >/dev/null");
    open_launcher();
    assert_string_equal(menu->subtitle, "302 found, and 2 not playable");
    assert_contains(go_to("Zebra")->help, "apps/x/boot.dol");
    assert_true(menu_item_box(menu, menu->level->at).width > 0);
    frame_image_release(panel_draw(&panel, 0.5F));
    close_launcher();

    shell("cd games; rm echo.dol; echo '<app><name>Yak</name></app>' >apps/x/meta.xml");
    open_launcher();
    assert_int_equal(launcher->view.read, 3);
    assert_string_equal(menu->subtitle, "301 found, and 2 not playable");
    go_to("Yak");
    choose("Folders");
    choose("Files that cannot be played");
    assert_contains(go_to("notes.iso")->help, "plain text");
}

TEST(what_is_dropped_or_browsed_to_is_remembered_or_explained) {
    shell("echo words >bad.dol; mkdir more; cp echo.dol more/other.dol");
    open_launcher();
    menu_drop(menu, "bad.dol");
    assert_contains(menu->notice.message, "bad.dol cannot be played: the file is plain text");
    menu_drop(menu, "echo.elf");
    choose("Play");
    assert_true(launcher->wants_play);
    assert_contains(launcher_request(launcher).path, "/echo.elf");
    tap(PAD_B);
    char here[PATH_MAX];
    assert_non_null(realpath(".", here));
    setenv("HOME", here, true);
    const char *const steps[] = {"Folders", "Add a game or a folder", "Home", "more",
                                 "Add this folder"};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        choose(steps[i]);
    tap(PAD_B);
    await_shelf();
    go_to("other");
    shell("grep -q Mine ferry/folders.txt && grep -q echo.elf ferry/folders.txt");
}

TEST(a_games_settings_and_controls_are_its_own_and_reach_ferry_play) {
    open_launcher();
    choose("echo");
    choose("Settings");
    tap(PAD_RIGHT); /* The video standard. */
    tap(PAD_B);
    attend();
    assert_int_equal(panel.settings.region, SETTINGS_NTSC);
    const char *const steps[] = {"Controls", "Gamepad", "Z", "Change it"};
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        choose(steps[i]);
    const unsigned sources[] = {SOURCE_BUTTON, 0, SOURCE_AXIS};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        menu_hear(menu, CONTROL_GAMEPAD, sources[i]);
    assert_string_equal(go_to("Z")->value, "-leftx");
    shell("! test -e ferry/settings.ini && grep -q 'z = -leftx' ferry/games/*.ini");
    shell("run='ferry play echo.dol --headless --video none --cpu interpreter --frames 20'; "
          "$run --stats own.json; $run --stats set.json --set console.region=ntsc");
    assert_true(number_in("own.json", "guest_seconds") > 0.38);
    assert_true(number_in("set.json", "guest_seconds") < 0.35);
}

static size_t count_patches(void) {
    PortRequest request = launcher_request(launcher);
    Port port = {0};
    Error error;
    assert_true(port_open(&port, &request, &error));
    size_t count = port.patches.count;
    port_close(&port);
    return count;
}

TEST(a_patch_is_off_until_it_is_trusted_and_codes_have_switches) {
    shell("ferry init echo.dol -o games/port; rm -r ferry/chosen-patches; cd games/port; echo "
          ">fix.c; "
          "printf '[patch fix]\\nfile = fix.c\\n' >>port.ini; cd ../..; rm games/echo.dol; "
          "printf 'Lives\\n04001000 00000063\\n\\nCoins\\n04001004 00000063\\n' >codes.txt");
    open_launcher();
    tap(PAD_RIGHT);
    tap(PAD_A);
    choose("Mods");
    choose("fix");
    tap(PAD_A);
    assert_int_equal(go_to("fix")->mark, MENU_OFF);
    assert_int_equal(count_patches(), 0);
    choose("fix");
    choose("Yes, run it with this game");
    menu_drop(menu, "codes.txt");
    choose("Lives");
    assert_int_equal(go_to("Lives")->mark, MENU_OFF);
    assert_int_equal(go_to("Coins")->mark, MENU_ON);
    assert_int_equal(count_patches(), 1);
    choose("fix");
    assert_int_equal(count_patches(), 0);
}

static void choose_each(const char *const *labels) {
    while (*labels)
        choose(*labels++);
}

#define CHOOSE(...) choose_each((const char *const[]){__VA_ARGS__, NULL})

static const char *switches(void) {
    static char text[256];
    *text = 0;
    FILE *stream = fmemopen(text, sizeof text, "w");
    array_each(one, &launcher->choices.switches)
        fprintf(stream, "%c%s;", one->on ? '+' : '-', one->name);
    fclose(stream);
    return text;
}

TEST(choices_that_are_named_for_a_link_to_a_port_are_kept) {
    shell("ferry init echo.dol -o port; ln -s ../port games/link; rm games/echo.dol");
    open_launcher();
    tap(PAD_RIGHT);
    tap(PAD_A);
    const char *link = launcher->game->path;
    assert_contains(link, "games/link");
    shell_format("mkdir -p ferry/games; echo 'off switch example' >ferry/games/port-%016" PRIx64
                 ".mods",
                 XXH3_64bits(link, strlen(link)));
    choose("Mods");
    assert_string_equal(switches(), "-example;");
}

TEST(codes_get_a_value_from_their_list_or_digit_by_digit) {
    shell("printf '\\200\\067\\022\\100' >games/rom.z64; truncate -s 2M games/rom.z64; "
          "echo words >words; printf 'Lives\\n80001000 XXXX\\n\\nLaps\\n"
          "80001001 XXXX 0001:\"One\",0003:\"Three \"\\n' | tr X ? >codes");
    open_launcher();
    CHOOSE("rom", "Mods");
    menu_drop(menu, "words");
    assert_contains(menu->notice.message, "is not an IPS");
    menu_drop(menu, "codes");
    assert_string_equal(switches(), "-Lives;-Laps;");
    CHOOSE("Laps", "One", "Laps", "Three ", "Lives", "Sixteens", "Sixteens");
    go_to("Ones");
    tap(PAD_LEFT);
    choose("Use this value");
    assert_string_equal(go_to("Laps")->value, "Three ");
    assert_string_equal(switches(), "+Lives=002F;+Laps=0003;");
    CHOOSE("Laps", "Off");
    assert_string_equal(switches(), "+Lives=002F;-Laps;");
    assert_int_equal(count_patches(), 0);
}

/* The options write to memory, which a script then prints. */
TEST(options_and_further_discs_reach_a_plain_ferry_play_and_no_script) {
    shell("cp \"$FERRY_FOLDER/demo/demo.iso\" games/a.iso; cp games/a.iso games/b.iso; "
          "printf '\\1' | dd of=games/b.iso bs=1 seek=6 conv=notrunc; cp games/b.iso games/c.iso; "
          "patch() { echo \"<patch id='$1'><memory offset='0x2F00' value='$1'/></patch>\"; }; "
          "choice() { echo \"<choice name='$1'><patch id='$2'/></choice>\"; }; "
          "echo \"<wiidisc><options><section><option name='Hat' default='1'>$(choice Red 11)"
          "$(choice Blue 22)</option><option name='Cape'>$(choice On 33)</option></section>"
          "</options>$(patch 11)$(patch 22)$(patch 33)</wiidisc>\" >mod.xml");
    open_launcher();
    menu_drop(menu, "games/a.iso");
    choose("Further discs");
    assert_int_equal(go_to("b.iso")->mark, MENU_ON);
    assert_int_equal(launcher->choices.discs.count, 1);
    menu_drop(menu, "echo.dol");
    assert_contains(menu->notice.message, "echo.dol");
    tap(PAD_B);
    choose("Mods");
    menu_drop(menu, "mod.xml");
    assert_string_equal(go_to("Hat")->value, "Red");
    assert_int_equal(go_to("Cape")->mark, MENU_OFF);
    assert_string_equal(switches(), ""); /* Another section might have a Hat or a Cape too. */
    CHOOSE("Hat", "Blue");
    assert_string_equal(switches(), "+Hat=Blue;");
    PortRequest request = launcher_request(launcher);
    Port port = {0};
    Error error;
    assert_true(port_open(&port, &request, &error));
    assert_int_equal(port.game.disc_count, 2);
    port_close(&port);

    const char *run = "ferry play games/a.iso --headless --video none --cpu interpreter --frames 0";
    const char *look = "--save-state s; rm -rf out; ferry extract s -o out >/dev/null; "
                       "od -An -tx1 -j 0x2F00 -N1 out/ram.bin";
    assert_string_equal(shell_format("%s %s", run, look).out, " 00\n");
    assert_string_equal(shell_format("%s --chosen on %s", run, look).out, " 22\n");
    assert_contains(shell_run("rm mod.xml; ferry games/a.iso --set sound.volume=0").err, "mod.xml");
    shell("rm games/b.iso");
    choose("mod.xml");
    assert_int_equal(launcher->choices.mods.count + launcher->choices.discs.count, 0);
}

static void compile(void) {
    choose("Finish compiling, then play");
    while (launcher->warmup)
        attend();
}

TEST(compiling_can_be_finished_first_and_a_state_played_from) {
    shell("mkdir -p ferry/saves/states; touch ferry/saves/states/"
          "$(ferry info echo.dol --json | sed -n 's/.*\"id\": \"\\(.*\\)\".*/\\1/p').3.state");
    open_launcher();
    choose("echo");
    assert_string_equal(go_to("Play")->value, "Not compiled yet");
    compile();
    assert_true(launcher->wants_play);
    assert_string_equal(go_to("Play")->value, "Compiled");
    choose("Save states");
    choose("Slot 2");
    assert_null(launcher->state);
    choose("Slot 3");
    assert_contains(launcher->state, ".3.state");
}

TEST(a_compiler_that_fails_is_named_each_time_and_nothing_is_played) {
    char *usual = alloc_printf("%s", getenv("CC") ?: "");
    setenv("CC", "/nonexistent", true);
    open_launcher();
    choose("echo");
    for (int attempt = 0; attempt < 2; attempt++) {
        compile();
        assert_contains(menu->notice.message, "/nonexistent");
        assert_false(launcher->wants_play);
    }
    if (*usual)
        setenv("CC", usual, true);
    else
        unsetenv("CC");
    free(usual);
}

TEST(a_picture_is_read_again_only_if_it_has_changed_or_made_room_for_others) {
    const char *restore = "cp \"$SOURCE_FOLDER/src/launcher/demo_banner.png\" a.png";
    const char *spoil = "dd if=/dev/zero of=a.png bs=8 count=1 conv=notrunc";
    open_launcher();
    shell_format("%s; cp a.png b.png; touch -d @1 a.png", restore);
    assert_int_equal(thumbnails_get(menu->thumbnails, "a.png", 60, 60)->width, 60);
    shell_format("%s; touch -d @1 a.png", spoil);
    assert_non_null(thumbnails_get(menu->thumbnails, "a.png", 60, 60));
    for (size_t bytes = 0, side = 2000; bytes <= THUMBNAILS_MOST_BYTES; side++)
        bytes += thumbnails_get(menu->thumbnails, "b.png", side, side)->size;
    assert_null(thumbnails_get(menu->thumbnails, "a.png", 60, 60));
    shell(restore);
    assert_non_null(thumbnails_get(menu->thumbnails, "a.png", 60, 60));
}

TEST(full_screen_by_a_key_outlasts_a_change_of_settings_and_is_not_saved) {
    open_launcher();
    panel.settings.fullscreen = true;
    CHOOSE("Settings", "Picture, sound and console");
    tap(PAD_RIGHT);
    assert_true(panel.settings.fullscreen);
    tap(PAD_B);
    tap(PAD_B);
    CHOOSE("echo", "Settings");
    assert_true(panel.settings.fullscreen);
    shell("test -s ferry/settings.ini && ! grep fullscreen ferry/settings.ini");
}

TEST(a_fault_in_the_settings_leaves_those_of_the_command_line) {
    shell("echo words >ferry/settings.ini");
    open_launcher();
    options.assignments = (PortWords){.items = (const char *[]){"window.width=321"}, .count = 1};
    Settings settings;
    Error error;
    bool done = launcher_settings(launcher, NULL, &settings, &error);
    options.assignments = (PortWords){0};
    assert_false(done);
    assert_contains(error.message, "settings.ini");
    assert_int_equal(settings.window_width, 321);
}

TEST(a_mod_that_has_gone_is_marked_and_named_until_it_is_switched_off) {
    shell("printf 'Lives\\n04001000 00000063\\n' >codes.txt");
    open_launcher();
    CHOOSE("echo", "Mods");
    menu_drop(menu, "codes.txt");
    tap(PAD_B);
    assert_refused("rm codes.txt; ferry play echo.dol --headless --chosen on", 1, "switch it off");
    choose("Play");
    assert_false(launcher->wants_play);
    assert_contains(menu->notice.message, "codes.txt is not found");
    choose("Mods");
    assert_string_equal(go_to("codes.txt")->value, "Not found");
    tap(PAD_A);
    tap(PAD_B);
    choose("Play");
    assert_true(launcher->wants_play);
}

TEST(a_program_that_a_mod_patches_is_compiled_apart) {
    /* The last byte of the program becomes an X. */
    shell("at=$(($(wc -c <echo.dol) - 1)); byte() { printf \"\\\\$(printf %o $(($1 & 255)))\"; }; "
          "{ printf PATCH; byte $((at >> 16)); byte $((at >> 8)); byte $at; printf '\\0\\1XEOF'; } "
          ">x.ips");
    open_launcher();
    CHOOSE("echo", "Mods");
    menu_drop(menu, "x.ips");
    tap(PAD_B);
    compile();
    assert_string_equal(go_to("Play")->value, "Compiled");
    tap(PAD_B);
    choose("echo");
    assert_string_equal(go_to("Play")->value, "Compiled");
    CHOOSE("Mods", "x.ips");
    tap(PAD_B);
    assert_string_equal(go_to("Play")->value, "Not compiled yet");
}

int main(void) {
    return RUN_TESTS(.set_up = start, .tear_down = stop);
}
