#include "present/settings.h"

#include "base/file.h"
#include "support/testing.h"

static bool parse(Bytes text, Settings *settings, Error *error) {
    static Settings defaults;
    if (!defaults.window_width)
        settings_reset(&defaults);
    *settings = defaults;
    return settings_parse(settings, text, "settings.ini", error);
}

TEST(every_way_of_typing_a_file_means_the_same) {
    static const char *const texts[] = {
        "[console]\nregion = pal\n[window]\nfullscreen = on\nwidth = 800\n",
        "\xEF\xBB\xBF[Console]\r\nRegion=PAL\r\n[Window]\r\nFullscreen=True\r\nWidth=800",
        ";a\n[ console ] #b\n region: \"pal\"\n[window]\n\twidth = 800 ;c\n\tfullscreen = 'yes' #d",
        "console.region=pal\rwindow.fullscreen=1\r[sound]\rwindow.width=800\rwindow.width=800\r",
    };
    Settings expected, settings;
    settings_reset(&expected);
    expected.region = SETTINGS_PAL;
    expected.fullscreen = 1;
    expected.window_width = 800;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Error error;
        if (!parse(bytes_of_text(texts[i]), &settings, &error))
            fail_msg("%s", error.message);
        assert_memory_equal(&settings, &expected, sizeof settings);
    }
}

TEST(a_wrong_line_is_named_with_its_cause) {
    static const char *const cases[][2] = {
        {"loudness = 3", "no setting 'sound.loudness'"},
        {"region = pal", "did you mean console.region?"},
        {"volume = 60", "another value above"},
        {"volume = 101", "from 0 to 100, not '101'"},
        {"volume = 0.5", "whole number"},
        {"volume =", "whole number"},
        {"window.vsync = maybe", "is off or on, not 'maybe'"},
        {"keyboard.a = Spaec", "keyboard.a: 'Spaec' is not a key"},
        {"keyboard.a = ;", "write none"},
        {"keyboard.a = P", "ferry's own"},
        {"keyboard.a = 1, 2, 3, 4, 5", "4 at most"},
        {"keyboard2.a = X", "no setting 'keyboard2.a'"},
        {"gamepad5.a = x", "no setting 'gamepad5.a'"},
        {"gamepad1.a = leftx", "gamepad1.a: 'leftx' is not part of a gamepad"},
        {"sound2.volume = 1", "did you mean sound.volume?"},
        {"volume", "expected [section] or key = value"},
        {"[window", "expected [section] or key = value"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Settings settings;
        Error error;
        char *text = alloc_printf("[sound]\nvolume = 50\n%s\n", cases[i][0]);
        assert_false(parse(bytes_of_text(text), &settings, &error));
        assert_int_equal(error.kind, ERROR_DAMAGED);
        assert_contains(error.message, "settings.ini:3: ");
        assert_contains(error.message, cases[i][1]);
        free(text);
    }
}

TEST(a_long_line_is_refused_rather_than_cut) {
    Settings settings;
    Error error;
    char *text = alloc_printf("recompiler.keep_c = %0300d", 0);
    assert_false(parse(bytes_of_text(text), &settings, &error));
    assert_int_equal(error.kind, ERROR_UNSUPPORTED);
    free(text);
}

TEST(a_path_keeps_its_signs_and_may_start_at_home) {
    Settings settings;
    Error error;
    setenv("HOME", "/home/me", 1);
    assert_true(parse(bytes_of_text("[recompiler]\nkeep_c = ~/C#/a b=c\n"), &settings, &error));
    assert_string_equal(settings.keep_c, "/home/me/C#/a b=c");
    assert_true(settings_assign(&settings, "recompiler.keep_c=a # b;c", &error));
    assert_string_equal(settings.keep_c, "a # b;c");
}

TEST(a_wrong_assignment_is_wrong_usage) {
    static const char *const assignments[] = {"sound.volume", "=1", "sound.volume=-1", "a.b=1"};
    for (size_t i = 0; i < COUNT_OF(assignments); i++) {
        Settings settings;
        Error error;
        assert_false(settings_assign(&settings, assignments[i], &error));
        assert_int_equal(error.kind, ERROR_USAGE);
    }
}

TEST(damaged_files_give_settings_in_range_or_one_line) {
    unsigned seed = 1, accepted = 0;
    for (int round = 0; round < 20000; round++) {
        Bytes text = mutate(
            "[gamepad2]\na=+leftx, y\n[sound]\r\nvolume = 70 ; x\n[recompiler]\nkeep_c='~/c' # y\n",
            &seed);
        Settings settings;
        Error error;
        if (parse(text, &settings, &error)) {
            accepted++;
        } else {
            assert_contains(error.message, "settings.ini:");
            assert_null(strpbrk(error.message, "\r\n"));
        }
        assert_in_range(settings.volume_percent, 0, 100);
        file_free(&text);
    }
    assert_in_range(accepted, 1000, 19000);
}

TEST(a_ports_own_settings_win_in_either_order) {
    Settings settings;
    Error error;
    assert_true(
        parse(bytes_of_text("[Gamepad3]\ndead_zone=30\na=none\n[gamepad]\ndead_zone=20\nA=b,y\n"
                            "[remote4]\nextension=classic"),
              &settings, &error));
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        PortSettings own = settings_of_port(&settings, port);
        assert_int_equal(own.dead_zone_percent, port == 2 ? 30 : 20);
        assert_int_equal(own.extension, port == 3 ? REMOTE_CLASSIC : REMOTE_NUNCHUK);
        assert_int_equal(own.bindings[controls_find("a")].sources[1],
                         port == 2 ? 0 : SOURCE_BUTTON + SDL_CONTROLLER_BUTTON_Y);
    }
}

/* What a file holds once the volume has gone to 35 and the window to the full screen. */
static bool save_over(const char *text, Bytes *saved) {
    Settings before, after;
    Error error;
    char *path = settings_path(), *folder = file_home_path(FILE_HOME_CONFIG, "");
    file_remove_tree(folder);
    if (text)
        assert_true(file_make_folder(folder, &error) &&
                    file_write(path, bytes_of_text(text), &error));
    settings_reset(&before);
    before.language = LANGUAGE_DUTCH; /* As by --set, which is not to be saved. */
    after = before;
    after.volume_percent = 35;
    after.fullscreen = 1;
    bool done = settings_save(&before, &after, &error);
    assert_true(file_read(path, SIZE_MAX, saved, &error));
    free(folder);
    free(path);
    return done;
}

TEST(saving_changes_only_what_changed) {
    static const char *const cases[][2] = {
        {NULL, "[window]\nfullscreen = on\n\n[sound]\nvolume = 35\n"},
        {"# mine\n[sound]\n  volume\t= '60'   # quiet\n[window]\nwidth=800 ;w\n\n; "
         "next\n[console]\n",
         "# mine\n[sound]\n  volume\t= 35   # quiet\n[window]\nwidth=800 ;w\nfullscreen = on\n\n; "
         "next\n[console]\n"},
        {"\xEF\xBB\xBFSound.Volume: 9\r\n;volume = 1\r\n[ Window ]",
         "\xEF\xBB\xBFSound.Volume: 35\r\n;volume = 1\r\n[ Window ]\r\nfullscreen = on\r\n"},
        {"[sound]\nvolume=1\nvolume=1\nwindow.fullscreen=no",
         "[sound]\nvolume=35\nvolume=35\nwindow.fullscreen=on"},
        {"[sound]\nvolume = 1\nloud\n", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bytes saved;
        assert_int_equal(save_over(cases[i][0], &saved), cases[i][1] != NULL);
        assert_string_equal((const char *)saved.data, cases[i][1] ?: cases[i][0]);
        file_free(&saved);
    }
}

int main(void) {
    return RUN_TESTS();
}
