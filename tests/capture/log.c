/* FIFO logs, against Dolphin's own replay of one that it recorded. */
#include "console/gamecube/gx/log.h"

#include "capture/awkward.h"
#include "formats/picture.h"
#include "render/reader.h"

enum { AT_VERSION = 4, AT_LEAST_READER = 8, AT_FRAME_COUNT = 68, AT_FLAGS = 72 };
enum { AT_TMEM = 76, AT_ID = 96, HEADER_SIZE = 128 };

static FrameReader *renderer;

static void set_word(Bytes file, size_t at, uint32_t value) {
    memcpy((uint8_t *)file.data + at, &value, sizeof value);
}

/* The picture after so many frames. The caller frees its pixels. */
static Picture play(Bytes file, unsigned frames) {
    FifoLog log;
    Error error;
    assert_true(fifo_log_parse(file, &log, &error));
    GxLog *player = gx_log_create(&log, true, NULL, &error);
    Picture picture = {640, 480, 1, (size_t)4 * 640 * 480, alloc_zeroed((size_t)640 * 480, 4)};
    while (frames--) {
        Frame *frame = gx_log_next(player);
        assert_true(frame->picture->width == picture.width &&
                    frame->picture->height == picture.height);
        assert_true(renderer->replay(renderer->context, frame, &error));
        assert_true(renderer->read(renderer->context, frame->picture, picture.pixels, &error));
        frame_destroy(frame);
    }
    gx_log_destroy(player);
    fifo_log_free(&log);
    return picture;
}

static size_t pixels_unlike_dolphins(Bytes file, unsigned frames) {
    Picture ours = play(file, frames), theirs;
    Error error;
    assert_true(picture_read(SAMPLES "/awkward-dolphin.png", &theirs, &error));
    size_t count = 0;
    for (size_t at = 0; at < ours.size; at += 4)
        count += memcmp(ours.pixels + at, theirs.pixels + at, 3) != 0;
    free(ours.pixels);
    free(theirs.pixels);
    return count;
}

TEST(a_log_looks_as_in_dolphin_each_time_round) {
    Bytes file = awkward_log();
    assert_int_equal(pixels_unlike_dolphins(file, 3), 0);
    assert_int_equal(pixels_unlike_dolphins(file, 6), 0);
    assert_int_not_equal(pixels_unlike_dolphins(file, 4), 0);
    set_word(file, AT_FLAGS, 1); /* A Wii's. */
    assert_int_equal(pixels_unlike_dolphins(file, 3), 0);
    file_free(&file);
}

TEST(before_version_4_there_is_no_palette_from_earlier) {
    Bytes file = awkward_log();
    memset((uint8_t *)file.data + AT_TMEM, 0xA5, HEADER_SIZE - AT_TMEM);
    for (unsigned version = 1; version < 4; version++) {
        set_word(file, AT_VERSION, version);
        assert_in_range(pixels_unlike_dolphins(file, 3), 160 * 240, 162 * 240);
    }
    file_free(&file);
}

TEST(the_id_counts_from_version_6_and_a_later_reader_may_be_needed) {
    Bytes file = awkward_log();
    memcpy((uint8_t *)file.data + AT_ID, "GSHEFY/.", sizeof "GSHEFY/.");
    FifoLog log;
    Error error;
    for (unsigned version = 4; version <= 7; version++) {
        set_word(file, AT_VERSION, version);
        assert_true(fifo_log_parse(file, &log, &error));
        assert_string_equal(log.id, version < 6 ? "" : "GSHEFY");
        fifo_log_free(&log);
    }
    set_word(file, AT_LEAST_READER, 7);
    assert_false(fifo_log_parse(file, &log, &error));
    assert_int_equal(error.kind, ERROR_UNSUPPORTED);
    set_word(file, AT_LEAST_READER, 1);
    set_word(file, AT_FRAME_COUNT, 0);
    assert_false(fifo_log_parse(file, &log, &error));
    assert_contains(error.message, "no frames");
    fifo_log_free(&log);
    file_free(&file);
}

/* Texture memory and the transform unit's are most of the file, so the damage is kept out of them.
 */
TEST(a_damaged_log_is_refused_or_plays) {
    enum { HEAD = 0xA00, TAIL = 6000 };
    Bytes file = awkward_log();
    unsigned seed = 1, played = 0, refused = 0;
    for (unsigned long i = damage_tries(200); i--;) {
        Bytes part = i % 2 ? (Bytes){file.data, i % 4 == 1 ? 3 * HEADER_SIZE : HEAD}
                           : (Bytes){file.data + file.size - TAIL, TAIL};
        Bytes changed = damage(part, &seed);
        uint8_t *copy = memcpy(alloc_resize(NULL, file.size, 1), file.data, file.size);
        memcpy(copy + (part.data - file.data), changed.data, changed.size);
        FifoLog log;
        Error error;
        if (fifo_log_parse((Bytes){copy, file.size - (i % 16 ? 0 : i % TAIL)}, &log, &error)) {
            GxLog *player = gx_log_create(&log, true, NULL, &error);
            for (int frame = 0; frame < 4; frame++)
                frame_destroy(gx_log_next(player));
            gx_log_destroy(player);
            played++;
        } else {
            refused++;
        }
        fifo_log_free(&log);
        file_free(&changed);
        free(copy);
    }
    assert_true(played > 50 && refused > 10);
    file_free(&file);
}

int main(void) {
    renderer = render_reader_create();
    int failures = RUN_TESTS();
    render_reader_destroy(renderer);
    return failures;
}
