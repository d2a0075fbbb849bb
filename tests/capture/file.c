/* The tape's choice of draws, and a capture's file, on frames that a made-up device records. */
#include "capture/damage.h"
#include "capture/tape.h"
#include "render/reader.h"
#include "render/render.h"

#include <stdio.h>

enum { SIDE = 4, BUFFERS = 3 };

static const char vertex[] = "layout(location = 0) in vec3 p;\n"
                             "void main() { gl_Position = frame_project(p); }\n";
static const char fragment[] = "FRAME_TEXTURE(0) uniform sampler2D map;\n"
                               "void main() { frame_output(texelFetch(map, ivec2(0), 0), 1.0); }\n";

static FrameRecorder recorder;
static FrameShader *shader;
static FrameImage *buffers[BUFFERS], *depth, *screen, *texture;
static FrameReader *renderer;

static void draw(FrameImage *target, FrameRole role, FrameImage *source, unsigned number) {
    static const float corners[3][3] = {{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}};
    char note[32];
    snprintf(note, sizeof note, "picture: %u\n", number);
    FrameDraw batch = {
        {shader, {source}, .blocks = {frame_record_block(&recorder, 0, &number, sizeof number)}},
        {{{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}, 0, 0, SIDE, SIDE, 0, 1, {0, 0, SIDE, SIDE}},
        .rigging = {.lights = 1, .light_stride = 32},
        .role = role,
        .note = frame_add_note(recorder.frame, note)};
    frame_record_draw(&recorder, target, role == FRAME_ROLE_PERSPECTIVE ? depth : NULL, &batch);
    frame_record_matrix(&recorder, batch.material.blocks[0], number);
    FrameSpace space = frame_record_space(&recorder, 3, 3);
    memcpy(space.vertices, corners, sizeof corners);
    for (unsigned i = 0; i < 3; i++)
        space.indices[i] = space.first_vertex + i;
}

static void retrace(Tape *tape) {
    Frame *frame = frame_record_finish(&recorder, screen);
    Error error;
    assert_true(tape_add(tape, frame, renderer, &error));
    assert_true(renderer->replay(renderer->context, frame, &error));
    frame_destroy(frame);
}

/* As a Nintendo 64 does it: straight into three buffers in turn, over two retraces each, while the
 * one before the last is shown. */
static Capture capture_after(unsigned pictures) {
    Tape *tape = tape_create();
    assert_true(frame_notes_wanted());
    for (unsigned i = 0; i < pictures; i++) {
        draw(buffers[i % BUFFERS], FRAME_ROLE_PERSPECTIVE, texture, i);
        retrace(tape);
        draw(buffers[i % BUFFERS], FRAME_ROLE_ORTHOGRAPHIC, texture, i);
        if (i >= 2)
            draw(screen, FRAME_ROLE_SCAN_OUT, buffers[(i - 2) % BUFFERS], i - 2);
        retrace(tape);
    }
    Error error;
    Capture capture = {CAPTURE_VERSION, "n64", "TEST", tape_cut(tape, renderer, &error)};
    tape_destroy(tape);
    assert_false(frame_notes_wanted());
    return capture;
}

TEST(a_capture_has_the_draws_of_the_picture_that_is_shown) {
    for (unsigned pictures = 3; pictures < 30; pictures += 4) {
        Capture capture = capture_after(pictures);
        char note[32];
        snprintf(note, sizeof note, "picture: %u\n", pictures - 3);
        assert_int_equal(capture.frame->draws.count, 3);
        assert_int_equal(capture.frame->matrices.count, 3);
        array_each(each, &capture.frame->draws) {
            assert_string_equal(frame_note(capture.frame, each), note);
            assert_int_equal(capture.frame->parameters.items[each->material.blocks[0]],
                             pictures - 3);
        }
        frame_destroy(capture.frame);
    }
}

TEST(a_file_gives_back_what_went_in_and_says_what_is_wrong_with_it) {
    Capture capture = capture_after(5), again;
    Bytes file;
    Error error;
    assert_true(capture_pack(&capture, &file, &error));
    assert_true(capture_unpack(file, &again, &error));
    Bytes first = capture_encode(&capture), second = capture_encode(&again);
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.data, second.data, first.size);
    assert_string_equal(again.frame->draws.items[0].material.textures[0]->name, "dot_1");
    frame_destroy(again.frame);

    for (size_t size = 8; size < file.size; size++) {
        assert_false(capture_unpack((Bytes){file.data, size}, &again, &error));
        assert_int_equal(error.kind, ERROR_DAMAGED);
    }
    store_be32((uint8_t *)file.data + 8, CAPTURE_VERSION + 1);
    assert_false(capture_unpack(file, &again, &error));
    assert_contains(error.message, "use a later one");

    capture.frame->indices.items[4] = 3;
    assert_false(capture_pack(&capture, &file, &error));
    assert_contains(error.message, "draw 1: its triangles");
    memcpy(texture->name, "../..", sizeof "../..");
    assert_false(capture_pack(&capture, &file, &error));
    assert_contains(error.message, "its name");
    memcpy(texture->name, "dot_1", sizeof "dot_1");
    frame_destroy(capture.frame);
    file_free(&file);
    file_free(&first);
    file_free(&second);
}

TEST(a_shader_may_use_only_what_the_renderer_binds) {
    static const char *const declarations[] = {
        "FRAME_TEXTURE(8) uniform sampler2D a;",  "FRAME_TEXTURE(7) uniform sampler2D a[2];",
        "FRAME_TEXTURE(0) uniform usampler3D a;", "FRAME_TEXTURE(0) uniform A { int a; };",
        "FRAME_BLOCK(0) buffer A { int a; };",    "double a;"};
    FrameShader *sound = shader;
    for (size_t i = 0; i < COUNT_OF(declarations); i++) {
        char *text = alloc_printf("%s void main() { a; }", declarations[i]);
        shader = frame_shader_create(&sound->layout, vertex, text);
        draw(screen, FRAME_ROLE_COPY, texture, 0);
        Frame *frame = frame_record_finish(&recorder, NULL);
        FrameReader *fresh = render_reader_create();
        Error error;
        assert_false(fresh->replay(fresh->context, frame, &error));
        assert_contains(error.message, i + 1 < COUNT_OF(declarations) ? "not bound" : "capability");
        render_reader_destroy(fresh);
        frame_destroy(frame);
        frame_shader_release(shader);
        free(text);
    }
    shader = sound;
}

/* Compiling other shaders would take all the time. */
static bool is_ours(const Frame *frame) {
    return !frame->draws.count || frame->draws.items[0].material.shader->hash == shader->hash;
}

static void replay_enhanced(Renderer *enhanced, const Frame *frame) {
    Error error;
    RenderPicture picture;
    assert_true(render_replay(enhanced, frame, &error));
    assert_true(render_read_picture(enhanced, &picture, &error));
    free(picture.pixels);
}

/* The validation layer watches the replay. */
TEST(damaged_records_are_refused_or_replay_soundly) {
    Capture capture = capture_after(5);
    Bytes records = capture_encode(&capture);
    frame_destroy(capture.frame);
    Renderer *enhanced = render_create(NULL, &(Error){0});
    render_set_quality(enhanced, &(RenderQuality){2, .widening = 0.3F, .interpolates = true});
    unsigned seed = 1, accepted = 0;
    unsigned long tries = damage_tries(400);
    for (unsigned long i = 0; i < tries; i++) {
        Bytes changed = damage(records, &seed);
        Error error;
        if (capture_decode(changed, &capture, &error)) {
            Frame *frame = capture_frame(&capture, i % 4);
            if (is_ours(frame))
                assert_true(renderer->replay(renderer->context, frame, &error));
            if (is_ours(frame))
                replay_enhanced(enhanced, frame);
            frame_destroy(frame);
            frame_destroy(capture.frame);
            accepted++;
        }
        file_free(&changed);
    }
    assert_in_range(accepted, tries / 20, tries * 9 / 10);
    render_destroy(enhanced);
    file_free(&records);
}

int main(void) {
    FrameLayout layout = {0};
    frame_layout_add(&layout, 0, FRAME_FORMAT_FLOAT3);
    shader = frame_shader_create(&layout, vertex, fragment);
    FrameImage **targets[] = {&buffers[0], &buffers[1], &buffers[2], &screen, &depth};
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        *targets[i] = frame_image_create(
            targets[i] == &depth ? FRAME_IMAGE_DEPTH : FRAME_IMAGE_COLOR, SIDE, SIDE, 1);
    texture = frame_image_create(FRAME_IMAGE_PIXELS, 2, 2, 2);
    memset(texture->pixels, 0x80, texture->size);
    memcpy(texture->name, "dot_1", sizeof "dot_1");
    frame_record_start(&recorder);
    renderer = render_reader_create();
    int failures = RUN_TESTS();
    render_reader_destroy(renderer);
    return failures;
}
