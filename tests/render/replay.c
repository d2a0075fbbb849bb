/* The renderer, on frames that no console made. */
#include "base/file.h"
#include "frame/recorder.h"
#include "render/render.h"
#include "support/testing.h"

#include <sys/stat.h>

enum { WIDTH = 8, HEIGHT = 4 };

static const char vertex_source[] = "layout(location = 0) in vec3 position;\n"
                                    "void main() { gl_Position = frame_project(position); }\n";
static const char fragment_source[] =
    "FRAME_TEXTURE(5) uniform sampler2D image;\n"
    "FRAME_BLOCK(2) uniform Block { int level; };\n"
    "void main() { frame_output(texelFetch(image, ivec2(0), level), 1.0); }\n";

static Renderer *renderer;
static FrameRecorder recorder;
static FrameImage *target;
static FrameShader *shader;
static Error error;

static FrameShader *make_shader(const char *fragment) {
    FrameLayout layout = {0};
    frame_layout_add(&layout, 0, FRAME_FORMAT_FLOAT3);
    return frame_shader_create(&layout, vertex_source, fragment);
}

static int set_up(void **state) {
    (void)state;
    frame_record_start(&recorder);
    target = frame_image_create(FRAME_IMAGE_COLOR, WIDTH, HEIGHT, 1);
    shader = make_shader(fragment_source);
    renderer = render_create(NULL, &error);
    return !renderer;
}

static int tear_down(void **state) {
    (void)state;
    render_destroy(renderer);
    frame_destroy(recorder.frame);
    frame_image_release(target);
    frame_shader_release(shader);
    return 0;
}

/* An image of two levels, whose second is one texel of this red. */
static FrameImage *make_image(uint8_t red) {
    FrameImage *image = frame_image_create(FRAME_IMAGE_PIXELS, 2, 2, 2);
    memset(image->pixels, 0, image->size);
    image->pixels[image->size - 4] = red;
    return image;
}

static void add_to_column(int x, FrameImage *image) {
    FrameDraw draw = {
        .material = {shader, .textures[5] = image,
                     .state = {.blend = FRAME_BLEND_ADD, FRAME_FACTOR_ONE, FRAME_FACTOR_ONE}},
        .view = {{{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}},
                 0,
                 0,
                 WIDTH,
                 HEIGHT,
                 .scissor = {x, 0, 1, HEIGHT}},
    };
    draw.material.blocks[2] = frame_record_block(&recorder, 2, &(int32_t){1}, sizeof(int32_t));
    frame_record_draw(&recorder, target, NULL, &draw);
    FrameSpace space = frame_record_space(&recorder, 3, 3);
    memcpy(space.vertices, (float[]){-1, -1, 0, 3, -1, 0, -1, 3, 0}, 9 * sizeof(float));
    for (uint32_t i = 0; i < 3; i++)
        space.indices[i] = space.first_vertex + i;
}

static bool replay(FrameImage *picture) {
    Frame *frame = frame_record_finish(&recorder, picture);
    bool replayed = render_replay(renderer, frame, &error);
    frame_destroy(frame);
    return replayed;
}

static void add_red(int x, uint8_t red) {
    FrameImage *image = make_image(red);
    add_to_column(x, image);
    frame_image_release(image);
    assert_true(replay(target));
}

static void assert_picture(uint32_t width, int x, uint32_t rgba) {
    RenderPicture picture;
    assert_true(render_read_picture(renderer, &picture, &error));
    assert_int_equal(picture.width, width);
    assert_int_equal(load_be32(picture.pixels + 4 * x), rgba);
    free(picture.pixels);
}

TEST_WITH(a_blank_picture_is_black_and_keeps_the_last_size, set_up, tear_down) {
    assert_picture(640, 0, 0x000000FF);
    add_red(0, 9);
    assert_true(replay(NULL));
    assert_picture(WIDTH, 0, 0x000000FF);
}

TEST_WITH(targets_last_from_frame_to_frame, set_up, tear_down) {
    for (unsigned frame = 0; frame < 20; frame++)
        add_red(frame % 2, 1 + frame % 2);
    assert_picture(WIDTH, 0, 0x0A0000FF);
    assert_picture(WIDTH, 1, 0x140000FF);
    assert_picture(WIDTH, 2, 0x000000FF);
}

TEST_WITH(a_frame_may_have_many_textures, set_up, tear_down) {
    add_red(0, 1);
    for (unsigned i = 0; i < 200; i++) {
        FrameImage *image = make_image(1);
        add_to_column(0, image);
        frame_image_release(image);
    }
    add_red(0, 1);
    assert_picture(WIDTH, 0, 0xCA0000FF);
}

TEST_WITH(a_shader_that_does_not_compile_is_an_error, set_up, tear_down) {
    frame_shader_release(shader);
    shader = make_shader("void main() { nonsense; }");
    add_to_column(0, NULL);
    assert_false(replay(target));
    assert_contains(error.message, "nonsense");
}

/* Starts another renderer and draws with it; returns whether it had to compile. */
static bool compiles_on_restart(const char *cache) {
    struct stat before = {0}, after;
    render_destroy(renderer);
    stat(cache, &before);
    renderer = render_create(NULL, &error);
    add_red(0, 7);
    assert_picture(WIDTH, 0, 0x070000FF);
    render_destroy(renderer);
    renderer = NULL;
    assert_int_equal(stat(cache, &after), 0);
    return after.st_ino != before.st_ino;
}

TEST_WITH(shaders_are_kept_on_disk_and_a_damaged_cache_is_rebuilt, set_up, tear_down) {
    char *cache = file_home_path(FILE_HOME_CACHE, "shaders/spirv");
    file_remove_tree(cache);
    assert_true(compiles_on_restart(cache));
    assert_false(compiles_on_restart(cache));
    Bytes file;
    assert_true(file_read(cache, 1 << 20, &file, &error));
    ((uint8_t *)file.data)[40] ^= 1;
    put_file(cache, file);
    assert_true(compiles_on_restart(cache));
    put_file(cache, (Bytes){file.data, 3});
    assert_true(compiles_on_restart(cache));
    file_free(&file);
    free(cache);
}

TEST(with_no_driver_the_message_says_what_to_install) {
    setenv("VK_ICD_FILENAMES", "/dev/null", true);
    assert_null(render_create(NULL, &error));
    assert_int_equal(error.kind, ERROR_SYSTEM);
    assert_contains(error.message, "mesa-vulkan-drivers");
}

int main(void) {
    return RUN_TESTS();
}
