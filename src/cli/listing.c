#include "cli/listing.h"

#include <math.h>

static const char *const roles[] = {"perspective", "orthographic", "clear",
                                    "copy",        "scan-out",     "projected"};
static const char *const kinds[FRAME_KINDS] = {NULL,      "scene", "player", "sky",        "hud",
                                               "pointer", "wipe",  "effect", "screen-only"};
static const char *const comparisons[] = {"always", "never", "<", "==", "<=", ">", "!=", ">="};
static const char *const factors[] = {"0",
                                      "1",
                                      "source",
                                      "(1 - source)",
                                      "target",
                                      "(1 - target)",
                                      "source alpha",
                                      "(1 - source alpha)",
                                      "target alpha",
                                      "(1 - target alpha)"};

static json_t *count(size_t number) {
    return json_integer((json_int_t)number);
}

static json_t *describe_log(const FifoLog *log) {
    size_t commands = 0, memory = 0;
    array_each(frame, &log->frames) {
        commands += frame->commands.size;
    }
    array_each(update, &log->updates) {
        memory += update->bytes.size;
    }
    return json_pack("{si so so so so}", "version", log->version, "frames",
                     count(log->frames.count), "command_bytes", count(commands), "updates",
                     count(log->updates.count), "update_bytes", count(memory));
}

static json_t *describe_image(const CaptureParts *parts, const FrameImage *image) {
    static const char *const image_kinds[] = {"texture", "color", "depth"};
    if (!image)
        return NULL;
    return json_pack("{si ss si si si ss*}", "image", capture_number(parts, image), "kind",
                     image_kinds[image->kind], "width", image->width, "height", image->height,
                     "levels", image->levels, "name", *image->name ? image->name : NULL);
}

static json_t *describe_textures(const CaptureParts *parts, const FrameMaterial *material) {
    json_t *list = json_array();
    for (int slot = 0; slot < FRAME_TEXTURES; slot++) {
        if (!material->textures[slot])
            continue;
        json_t *texture = json_pack("{si}", "slot", slot);
        json_object_update_new(texture, describe_image(parts, material->textures[slot]));
        json_array_append_new(list, texture);
    }
    return list;
}

/* JSON has no infinity, so that becomes null. */
static json_t *reals(const void *floats, size_t length) {
    json_t *list = json_array();
    for (size_t i = 0; i < length; i++) {
        float value;
        memcpy(&value, (const uint8_t *)floats + i * sizeof value, sizeof value);
        json_array_append_new(list, isfinite(value) ? json_real(value) : json_null());
    }
    return list;
}

static json_t *describe_blend(const FrameState *state) {
    const char *source = factors[state->source_factor], *target = factors[state->target_factor];
    switch (state->blend) {
    case FRAME_BLEND_ADD: return json_sprintf("source * %s + target * %s", source, target);
    case FRAME_BLEND_SUBTRACT: return json_sprintf("target * %s - source * %s", target, source);
    case FRAME_BLEND_LOGIC: return json_sprintf("logic 0x%X", state->logic);
    default: return json_string("none");
    }
}

static json_t *describe_state(const FrameDraw *draw, bool has_depth) {
    static const char *const culls[] = {"none", "clockwise", "anticlockwise", "all"};
    const FrameState *state = &draw->material.state;
    const FrameView *view = &draw->view;
    json_t *writes = json_array();
    const char *channels[] = {state->keep_color ? NULL : "color",
                              state->keep_alpha ? NULL : "alpha",
                              state->depth_write && has_depth ? "depth" : NULL};
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        if (channels[i])
            json_array_append_new(writes, json_string(channels[i]));
    return json_pack("{ss ss so so so so s[iiii] so}", "cull", culls[state->cull], "depth_test",
                     comparisons[state->depth_compare], "blend", describe_blend(state), "writes",
                     writes, "viewport",
                     reals((float[]){view->x, view->y, view->width, view->height}, 4),
                     "depth_range", reals((float[]){view->far_depth, view->near_depth}, 2),
                     "scissor", view->scissor.x, view->scissor.y, view->scissor.width,
                     view->scissor.height, "projection", reals(view->projection, 16));
}

static json_t *describe_note(const char *note) {
    json_t *object = json_object();
    while (*note) {
        size_t name = strcspn(note, ":\n"), line = strcspn(note, "\n");
        size_t value = name + strspn(note + name, ": ");
        json_object_setn_new(object, note, name, json_stringn(note + value, line - value));
        note += line + (note[line] != 0);
    }
    return object;
}

/* `matrix` moves on from the first that is not an earlier draw's. */
static json_t *describe_draw(const Frame *frame, const CaptureParts *parts, const FramePass *pass,
                             size_t index, size_t *matrix) {
    const FrameDraw *draw = &frame->draws.items[index];
    json_t *object = json_pack("{so ss ss* so* si si si so}", "draw", count(index), "role",
                               roles[draw->role], "kind", kinds[draw->marks.kind], "tag",
                               draw->marks.tag ? count(draw->marks.tag) : NULL, "triangles",
                               draw->index_count / 3, "vertices", draw->vertex_count, "shader",
                               capture_number(parts, draw->material.shader), "textures",
                               describe_textures(parts, &draw->material));
    json_object_update_new(object, describe_state(draw, pass->depth));
    json_t *matrices = json_array();
    for (; *matrix < frame->matrices.count && frame->matrices.items[*matrix].draw <= index;
         ++*matrix)
        if (frame->matrices.items[*matrix].draw == index)
            json_array_append_new(
                matrices,
                reals(frame->parameters.items + frame->matrices.items[*matrix].offset, 12));
    json_object_update_new(object, json_pack("{so so}", "matrices", matrices, "device",
                                             describe_note(frame_note(frame, draw))));
    return object;
}

static json_t *describe_passes(const Frame *frame, const CaptureParts *parts) {
    json_t *passes = json_array();
    size_t matrix = 0;
    array_each(pass, &frame->passes) {
        json_t *draws = json_array();
        for (size_t i = 0; i < pass->draw_count; i++)
            json_array_append_new(draws,
                                  describe_draw(frame, parts, pass, pass->first_draw + i, &matrix));
        json_array_append_new(passes,
                              json_pack("{so so so* so}", "pass", count(json_array_size(passes)),
                                        "color", describe_image(parts, pass->color), "depth",
                                        describe_image(parts, pass->depth), "draws", draws));
    }
    return passes;
}

static json_t *describe_capture(const Capture *capture, const CaptureParts *parts) {
    const Frame *frame = capture->frame;
    return json_pack("{si so so so so so}", "version", capture->version, "draws",
                     count(frame->draws.count), "triangles", count(frame->indices.count / 3),
                     "images", count(parts->images.count), "shaders", count(parts->shaders.count),
                     "passes", describe_passes(frame, parts));
}

static json_t *describe_one(const Frame *frame, const CaptureParts *parts, size_t index) {
    const FramePass *pass = frame->passes.items;
    while (index >= pass->first_draw + pass->draw_count)
        pass++;
    return describe_draw(frame, parts, pass, index, &(size_t){0});
}

json_t *listing_describe(const Playback *playback) {
    const Frame *frame = playback->capture.frame;
    CaptureParts parts = frame ? capture_parts(frame) : (CaptureParts){0};
    const ConsoleInfo *info = &playback->info;
    json_t *object;
    if (frame && playback->last_draw != CAPTURE_ALL_DRAWS) {
        object = describe_one(frame, &parts, playback->last_draw);
    } else {
        object = json_pack("{ss ss ss so}", "format", info->format, "console", info->console, "id",
                           info->id, "size", count(playback->file.size));
        json_object_update_new(object, frame ? describe_capture(&playback->capture, &parts)
                                             : describe_log(&playback->log));
    }
    capture_parts_free(&parts);
    return object;
}

/* As text */

static long long number(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static const char *text(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static void print_image(const json_t *image) {
    if (text(image, "name"))
        printf(" %s", text(image, "name"));
    else
        printf(" image-%lld (%s %lldx%lld)", number(image, "image"), text(image, "kind"),
               number(image, "width"), number(image, "height"));
}

static void print_values(json_t *list) {
    size_t i;
    json_t *value;
    json_array_foreach(list, i, value) {
        if (json_is_string(value))
            printf(" %s", json_string_value(value));
        else
            printf(" %g", json_is_null(value) ? NAN : json_number_value(value));
    }
}

static void print_pass(json_t *pass) {
    printf("\npass %lld into", number(pass, "pass"));
    print_image(json_object_get(pass, "color"));
    if (json_object_get(pass, "depth")) {
        printf(" and");
        print_image(json_object_get(pass, "depth"));
    }
    size_t i, slot;
    json_t *draw, *texture;
    json_array_foreach(json_object_get(pass, "draws"), i, draw) {
        printf("\n  draw %-4lld %-12s %6lld triangles  shader %-3lld depth %-6s %-7s",
               number(draw, "draw"), text(draw, "role"), number(draw, "triangles"),
               number(draw, "shader"), text(draw, "depth_test"),
               strcmp(text(draw, "blend"), "none") ? "blended" : "opaque");
        json_array_foreach(json_object_get(draw, "textures"), slot, texture) {
            print_image(texture);
        }
    }
    putchar('\n');
}

static void print_field(const char *key, json_t *value) {
    json_t *first = json_array_get(value, 0), *item;
    const char *name;
    size_t i;
    if (json_is_object(value)) {
        json_object_foreach(value, name, item) {
            printf("  %-17s %s\n", name, json_string_value(item));
        }
    } else if (json_is_array(first) || json_is_object(first)) {
        json_array_foreach(value, i, item) {
            printf("%-13s", i ? "" : key);
            if (json_is_object(item)) {
                printf(" %lld:", number(item, "slot"));
                print_image(item);
            }
            print_values(item);
            putchar('\n');
        }
    } else if (!json_is_array(value) || first) {
        printf("%-13s", key);
        if (json_is_integer(value))
            printf(" %lld", json_integer_value(value));
        if (json_is_string(value))
            printf(" %s", json_string_value(value));
        print_values(value);
        putchar('\n');
    }
}

void listing_print(json_t *description) {
    const char *key;
    json_t *value, *pass;
    size_t i;
    json_object_foreach(description, key, value) {
        if (json_object_size(value))
            puts(key);
        if (strcmp(key, "passes") != 0)
            print_field(key, value);
    }
    json_array_foreach(json_object_get(description, "passes"), i, pass) {
        print_pass(pass);
    }
}
