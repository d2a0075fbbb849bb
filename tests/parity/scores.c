/* The manifest, its observables and its channels, on a few bytes of memory. */
#include "parity/image.h"
#include "parity/observe.h"
#include "parity/recorder.h"
#include "parity/score.h"
#include "support/testing.h"

#include "base/file.h"

static const uint8_t ram[] = {
    0x80, 0, 0, 0x10, 0xFF, 0xFE, 0x81, 0x01, 'h',  0xE9, 0, 'x',  0x3F, 0xC0, 0, 0, /* */
    0x80, 0, 0, 0x18, 7,    1,    0,    5,    0x80, 0,    0, 0x20, 9,    0,    0, 6, /* A list. */
    0,    0, 0, 0,    7,    1,    0,    8,
};

static bool read_ram(void *context, uint32_t address, size_t size, uint8_t *bytes) {
    (void)context;
    Reader reader = reader_at((Bytes){ram, sizeof ram}, address - 0x80000000);
    Bytes part = reader_bytes(&reader, size);
    return part.size && memcpy(bytes, part.data, size);
}

static ParityManifest parse(const char *text) {
    ParityManifest manifest;
    Error error;
    if (!parity_manifest_parse(bytes_of_text(text), "/parity.ini", &manifest, &error))
        fail_msg("%s", error.message);
    return manifest;
}

static void assert_json(json_t *value, const char *expected) {
    char *text = value_text(value);
    for (char *at = text; *at; at++)
        *at = *at == '"' ? '\'' : *at;
    assert_string_equal(text, expected);
    free(text);
    json_decref(value);
}

static void assert_observed(const char *text, const char *expected) {
    ParityManifest manifest = parse(text);
    json_local *symbols = json_pack("{sI}", "head", (json_int_t)0x80000000);
    json_local *registers = json_pack("{si}", "r3", 4);
    assert_json(
        parity_observe(&manifest, &(ParityMemory){read_ram, .symbols = symbols}, registers, NULL),
        expected);
    parity_manifest_close(&manifest);
}

TEST(observables_are_read_by_type_pointer_and_symbol) {
    assert_observed(
        "\xEF\xBB\xBF[ Observables ]\r\n a = S16 head+4 # note\r\nb = u8[2] head + $r3\r\n"
        "c = f32 0x8000000C\nd = s16/4 head + 4\ne = text[4] head + 8\n"
        "f = bits16[16] head + 6\ng = topbits8[9] head + 6\nh = u16 [[head]] + 6\n"
        "i = u8 [[[[head]]]] + 0x80000000\nj = u32 head + 38\nk = (a + 5) * 2 << 1 | 1\n"
        "l = 8 in f and b[1] in (1, 254) and not e == 'x' and not j > 0",
        "{'a':-2,'b':[255,254],'c':1.5,'d':-0.5,'e':'hé','f':[0,8,15],'g':[0,7],'h':6,"
        "'i':null,'j':null,'k':13,'l':1}");
}

TEST(lists_are_linked_or_strided_and_may_be_keyed) {
    assert_observed(
        "[list a]\nfirst = [head]\nnext = [this]\nid = u8 this + 4\nhp = u16 this + 6\nkey = id",
        "{'a.count':3,'a.id':{'7':7,'9':9,'7~2':7},'a.hp':{'7':5,'9':6,'7~2':8}}");
    assert_observed("[list a]\nfirst = head + 16\nstride = 8\ncount = 3\nup = u8 this + 5\nn = "
                    "index\nkeep = up",
                    "{'a.count':2,'a.up':{'0':1,'1':1},'a.n':{'0':0,'1':2}}");
    assert_observed("[list a]\nfirst = head + 8\nnext = head\nmost = 5", "{'a.count':5}");
}

TEST(faults_in_a_manifest_are_named_by_line) {
    static const char *const cases[][2] = {
        {"[states]", ":1: there is no part [states]"},
        {"[port]\ncomand = x", ":2: [port] has no key 'comand'; it has command, timeout"},
        {"[state a]\nfile = a\n[state a]", ":3: there is another called 'a'"},
        {"[state a]\nfile = a\nFile = b", ":3: 'File' is given twice"},
        {"[state a]\nunscored = hp[2]", ":2: no observable or channel called 'hp'"},
        {"[state a]", "[state a] needs a fingerprint or a file"},
        {"[observables]\na = u8 80001000", ":2: expected a number, with 0x"},
        {"[observables]\na = 0x80001000", ":2: an address needs a type"},
        {"[observables]\na = int head", ":2: it starts with no type"},
        {"[observables]\na = u32[head]", ":2: write u32[COUNT]"},
        {"[class a]\nwhen = (1", ":2: expected ) at the line's end"},
        {"[observables]\na = u8 0\n[channel c]\nkind = angle\nof = a\ncutoff = 1", "needs turn"},
        {"[sequence ../a]\nticks = 1", "may have no /"},
        {"[state caf\xE9]", ":1: not UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ParityManifest manifest;
        Error error;
        assert_false(
            parity_manifest_parse(bytes_of_text(cases[i][0]), "/parity.ini", &manifest, &error));
        assert_contains(error.message, cases[i][1]);
        parity_manifest_close(&manifest);
    }
}

static json_t *json_of(const char *text) {
    char *copy = strdup(text);
    for (char *at = copy; *at; at++)
        *at = *at == '\'' ? '"' : *at;
    json_t *value = json_loads(copy, JSON_DECODE_ANY, NULL);
    free(copy);
    assert_non_null(value);
    return value;
}

TEST(each_kind_of_channel_scores_as_documented) {
    static const struct {
        const char *type, *kind, *original, *port, *unscored, *score;
    } cases[] = {
        {"u8[2]", "equal", "[1,2]", "[1.0,2]", "[]", "1.0"},
        {"u8[2]", "equal", "[1,2]", "[1,3]", "[]", "0.0"},
        {"u8[2]", "equal", "[1,2]", "[1,3]", "['a[1]']", "1.0"},
        {"u8[2]", "equal", "[1,2]", "[1,3]", "['c']", "null"},
        {"f32", "equal", "0.10000000149011612", "0.1", "[]", "1.0"},
        {"u8", "equal", "1", "null", "[]", "0.0"},
        {"u8", "equal", "null", "null", "[]", "null"},
        {"u8[4]", "fields", "[1,2,3]", "[1,2,0,4]", "[]", "0.5"},
        {"u8", "fields", "{'7':1,'9':2}", "{'9':2,'8':1,'7':1,'6':0}", "[]", "0.5"},
        {"u8", "fields", "{'0':1,'1':2}", "[1,2]", "[]", "1.0"},
        {"s8", "flags", "-128", "129", "[]", "0.5"},
        {"u8", "flags", "0", "0", "[]", "1.0"},
        {"bits8[64]", "flags", "[1,5,63]", "[63,5,1,99]", "[]", "0.75"},
        {"bits8[64]", "flags", "[1,5]", "[1]", "['a[5]']", "1.0"},
        {"s16[2]", "distance\ntolerance = 1\ncutoff = 9", "[0,0]", "[3,4]", "[]", "0.5"},
        {"s16", "distance\ntolerance = 1\ncutoff = 9", "{'0':0,'1':0}", "[1,50]", "[]", "0.5"},
        {"s16[2]", "distance\ncutoff = 9", "[0,0]", "[0,'x']", "[]", "0.0"},
        {"s16", "angle\nturn = 4096\ncutoff = 40", "4090", "4", "[]", "0.75"},
        {"s16", "equal\nof = a\nkind = distance\ncutoff = 2", "1", "2", "[]", "0.25"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *text = alloc_printf("[observables]\na = %s 0\n[channel c]\nkind = %s\nof = a",
                                  cases[i].type, cases[i].kind);
        ParityManifest manifest = parse(text);
        json_local *original = json_pack("{so}", "a", json_of(cases[i].original));
        json_local *port = json_pack("{so}", "a", json_of(cases[i].port));
        json_local *unscored = json_of(cases[i].unscored);
        assert_json(parity_score_value(parity_score(&manifest, manifest.channels.list.items[0],
                                                    original, port, unscored, NULL)),
                    cases[i].score);
        parity_manifest_close(&manifest);
        free(text);
    }
}

TEST(a_list_that_both_sides_give_as_an_array_is_not_one_point) {
    ParityManifest manifest = parse("[list a]\nfirst = 0\nnext = 0\nat = s16[2] this\n"
                                    "[channel c]\nkind = distance\nof = a.at\ncutoff = 10");
    json_local *original = json_of("{'a.at':[[0,0],[1,1]]}");
    json_local *port = json_of("{'a.at':[[3,4],[1,1]]}");
    assert_json(parity_score_value(parity_score(&manifest, manifest.channels.list.items[0],
                                                original, port, NULL, NULL)),
                "0.75");
    parity_manifest_close(&manifest);
}

TEST(cues_come_from_a_ring_or_from_a_change) {
    ParityManifest manifest =
        parse("[observables]\nn = u8 0\nring = u8[3] 0\n[cue a]\nring = ring\ncount = n\n"
              "[cue b]\nid = ('door')\nwhen = n > before.n + 1");
    json_local *before = json_of("{'n':2}");
    json_local *now = json_of("{'n':4,'ring':[7,8,9]}");
    json_t *cues = json_array();
    parity_find_cues(&manifest, before, now, cues);
    parity_find_cues(&manifest, now, now, cues);
    assert_json(cues, "[9,7,'door']");
    parity_manifest_close(&manifest);
}

static Picture striped(uint32_t width, uint32_t height, uint8_t even, uint8_t odd) {
    Picture picture = picture_black(width, height);
    for (size_t i = 0; i < picture.size / 4; i++)
        memset(picture.pixels + 4 * i, i % 2 ? odd : even, 3);
    return picture;
}

static void assert_image(Channel channel, Picture original, Picture port, double score,
                         double error) {
    ImageScore result = parity_image_score(&channel, &original, &port);
    assert_true(isnan(score) ? isnan(result.score) && result.reason
                             : result.score == score && result.error == error);
    parity_image_free(&result);
    free(original.pixels);
    free(port.pixels);
}

TEST(the_image_is_scored_by_the_means_of_blocks) {
    Channel whole = {0}, left = {.rectangle = {0, 0, 8, 99}},
            outside = {.rectangle = {16, 0, 8, 8}};
    assert_image(whole, striped(16, 8, 100, 100), striped(16, 8, 124, 124), 1, 24);
    assert_image(whole, striped(16, 8, 100, 100), striped(16, 8, 124, 125), 0, 24.5);
    assert_image(whole, striped(16, 8, 0, 200), striped(16, 8, 200, 0), 1, 200);
    assert_image(whole, striped(16, 8, 100, 100), striped(32, 20, 0, 200), 1, 0);
    assert_image(whole, striped(16, 8, 8, 8), striped(16, 8, 0, 0), 1, 8);
    assert_image(whole, striped(16, 8, 7, 8), striped(16, 8, 0, 0), NAN, 0);
    assert_image(outside, striped(16, 8, 99, 99), striped(16, 8, 99, 99), NAN, 0);
    for (unsigned i = 0; i < 2; i++) {
        Picture port = striped(16, 8, 99, 99);
        for (size_t y = 0; y < 8; y++)
            for (size_t x = 8; x < 16; x++)
                port.pixels[4 * (16 * y + x) + 2] = 99 + 48;
        assert_image(i ? left : whole, striped(16, 8, 99, 99), port, i ? 1 : 0.5, i ? 0 : 8);
    }
}

TEST(a_damaged_manifest_is_refused_or_read) {
    static const char sample[] =
        "[observables]\na = s16/4[2] [0x80000000]+4\nb = bits8[9] 0x80000004\nc = a[1] % 3 in "
        "(1,2)\n"
        "[list l]\nfirst = [0x80000000]\nnext = [this]\nx = text[3] this+4\nkey = x\n"
        "[channel d]\nkind = distance\nof = a, l.x, b\ncutoff = 2\n[class e]\nwhen = c or not 1 << "
        "2";
    unsigned seed = 1, read = 0;
    for (unsigned i = 0; i < 3000; i++) {
        Bytes text = mutate(sample, &seed);
        ParityManifest manifest;
        if (parity_manifest_parse(text, "/a", &manifest, &(Error){0})) {
            json_local *values =
                parity_observe(&manifest, &(ParityMemory){.read = read_ram}, NULL, NULL);
            parts_each(const Channel, channel, manifest.channels)
                assert_false(parity_score(&manifest, channel, values, values, NULL, NULL) < 1);
            read++;
        }
        parity_manifest_close(&manifest);
        file_free(&text);
    }
    assert_in_range(read, 300, 2700);
}

int main(void) {
    return RUN_TESTS();
}
