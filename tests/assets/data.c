/* Tables, messages, fonts, layouts, particles, models and collision. */
#include "assets/testing.h"

#define SOURCES "\"$SOURCE_FOLDER\"/tests/assets/samples"

TEST(each_format_comes_back_from_its_json_byte_for_byte) {
    shell("for f in table.bcsv text.bmg font.brfnt menu.brlyt menu.brlan sparks.jpc wave.bck "
          "ground.kcl;"
          "do ferry convert $f $f.json; ferry convert $f.json again.$f; cmp $f again.$f; done;"
          "for f in text.bmg menu.brlyt menu.brlan sparks.jpc wave.bck; do cp " SOURCES
          "/$f.json $f.source; done");
    /* A model's tables take in their padding, so only its meaning comes back. */
    shell("ferry convert flag.bmd m.json; ferry convert m.json m.bmd; ferry convert m.bmd m.glb "
          "--with wave.bck; cmp m.glb flag.glb");
    static const char *const names[] = {"text.bmg", "menu.brlyt", "menu.brlan", "sparks.jpc",
                                        "wave.bck"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        json_t *trees[2];
        for (size_t k = 0; k < 2; k++) {
            char *path = alloc_printf("%s.%s", names[i], k ? "json" : "source");
            trees[k] = json_load_file(path, 0, NULL);
            free(path);
        }
        if (!json_equal(trees[0], trees[1]))
            fail_msg("%s lost something", names[i]);
        json_decref(trees[0]);
        json_decref(trees[1]);
    }
    assert_contains(shell("ferry info font.brfnt.0.png").out, " rgba32 8 8 1\n");
}

TEST(a_table_takes_names_and_new_columns) {
    shell("printf '\\357\\273\\277# Names\\r\\npos_x\\r\\nname\\r\\n' >names; ferry convert "
          "table.bcsv t.json --with names;"
          "grep '\"pos_x\": 0.1$' t.json || grep '\"pos_x\": 0.1,' t.json; grep '\"name\": "
          "\"渡し船\"' t.json;"
          "printf '\\357\\273\\277{\"format\": \"bcsv\", \"row_size\": 0, \"rows\": [{\"a\": -2.0, "
          "\"b\": \"x\"}],\\r\\n"
          "\"columns\": [{\"name\": \"a\", \"type\": \"s16\"}, {\"name\": \"b\", \"type\": "
          "\"text\"}]}' >new.json;"
          "ferry convert new.json new.bcsv");
    assert_string_equal(shell("od -An -tx1 -j40 -N11 new.bcsv").out,
                        " ff fe 00 00 00 00 00 00 78 00 40\n");
}

TEST(a_mistake_in_json_is_named_with_its_place) {
    static const char *const cases[][3] = {
        {"menu.brlyt", "s/\"alpha\": 255/\"alpha\": 256/",
         "sections[4]: 'alpha' must be a whole number from 0 to 255"},
        {"menu.brlyt", "s/\"origin\"/\"orign\"/", "sections[4]: 'origin' is missing"},
        {"menu.brlyt", "s/RootPane/a name that is far too long/", "longer than 16 bytes"},
        {"text.bmg", "s/{{gap/{gap/", "messages[0]: a control code"},
        {"text.bmg", "s/\"encoding\": 2/\"encoding\": 1/", "a character that CP1252 lacks"},
        {"text.bmg", "s/100}/100,}/", "line "},
        {"table.bcsv", "s/\"low\": 7/\"low\": 256/", "rows[0]: 'low' does not fit"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *command =
            alloc_printf("sed '%s' " SOURCES "/%s.json >a.json; ferry convert a.json a.%s",
                         cases[i][1], cases[i][0], cases[i][0]);
        assert_refused(command, 1, cases[i][2]);
        free(command);
    }
    assert_refused("iconv -t UTF-16 " SOURCES "/text.bmg.json >a.json; ferry convert a.json a.bmg",
                   1, "save it as UTF-8");
    assert_refused("ferry convert " SOURCES "/text.bmg.json a.brlyt", 1, "must be \"brlyt\"");
}

/* The tip's vertices are stored in its own space, and it turns a quarter about z in ten frames. */
TEST(assimp_finds_a_models_skin_material_and_animation) {
    const char *const facts[] = {
        "<Bone name=\"tip\">",
        "<Face num=\"3\"> 0 2 1 ",
        " 1.000000 4.000000 0.000000 ",
        "<Weight index=\"2\"> 0.250000 ",
        "\"MASK\"",
        "<Animation name=\"wave\"",
        "<RotationKey time=\"1.666667e+02\"> 0.000000 0.000000 0.382683 0.923880 ",
        "<Texture width=\"",
        "\"cloth\""};
    shell("ferry convert flag.bmd flag.gltf --with wave.bck; assimp info flag.gltf | grep 'Faces: "
          "*4$';"
          "assimp dump flag.glb dump.assxml; tr -s ' \\t\\n' ' ' <dump.assxml >dump");
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        shell_format("grep -qF -- '%s' dump", facts[i]);
    }
    assert_refused("ferry convert flag.bmd x.glb --with text.bmg", 1, "text.bmg: it is not a BCK");
}

TEST(collision_keeps_the_triangles_and_attributes_of_another_tools_scene) {
    shell(
        "printf 'v 0 0 0\\nv 0 0 900\\nv 5000 0 0\\nv 0 700 0\\nusemtl road_00A0\\nf 1 2 "
        "3\\nusemtl wall_000C\\nf 1 4 2\\nf 1 1 2\\n' >a.obj;"
        "assimp export a.obj a.gltf -fgltf2; ferry convert a.gltf a.kcl; ferry convert a.kcl b.glb;"
        "assimp info b.glb >info; grep 'Faces: *2$' info; grep attribute_00A0 info; grep "
        "attribute_000C info;"
        "grep -E 'Maximum point *.(4999.99|5000.00)[0-9]* (699.99|700.00)[0-9]* (899.99|900.00)' "
        "info");
}

int main(void) {
    return RUN_TESTS(.set_up = samples_start, .tear_down = shell_stop);
}
