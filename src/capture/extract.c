#include "capture/extract.h"

#include "base/file.h"
#include "capture/splice.h"
#include "frame/images.h"
#include "packs/dump.h"

#include <stdio.h>

static bool write_image(const FrameImage *image, const char *folder, const char *kind,
                        const char *name, Error *error) {
    char *path = alloc_printf("%s/%s", folder, kind);
    bool done = file_make_folder(path, error) && pack_dump_image(image, path, name, error);
    free(path);
    return done;
}

/* Also the targets that are read before they are drawn into: copies that earlier frames made. */
static bool write_textures(const SpliceDraws *draws, const CaptureParts *parts, const char *folder,
                           Error *error) {
    bool *seen = alloc_zeroed(parts->images.count + 1, sizeof *seen), done = true;
    array_each(item, draws) {
        seen[capture_number(parts, item->pass->color)] = true;
        for (unsigned slot = 0; done && slot < FRAME_TEXTURES; slot++) {
            const FrameImage *texture = item->draw->material.textures[slot];
            if (!texture || texture->kind == FRAME_IMAGE_DEPTH ||
                seen[capture_number(parts, texture)])
                continue;
            seen[capture_number(parts, texture)] = true;
            char number[FRAME_NAME_SIZE];
            snprintf(number, sizeof number, "image-%u", capture_number(parts, texture));
            done = write_image(texture, folder,
                               texture->kind == FRAME_IMAGE_PIXELS ? "textures" : "copies",
                               *texture->name ? texture->name : number, error);
        }
    }
    free(seen);
    return done;
}

static bool write_source(const char *folder, size_t number, const char *stage, const char *text,
                         Error *error) {
    char *path = alloc_printf("%s/%zu.%s", folder, number, stage);
    bool done = file_write(path, bytes_of_text(text), error);
    free(path);
    return done;
}

static bool write_shaders(const CaptureParts *parts, const char *folder, Error *error) {
    char *path = alloc_printf("%s/shaders", folder);
    bool done = file_make_folder(path, error);
    for (size_t i = 0; done && i < parts->shaders.count; i++)
        done = write_source(path, i, "vert", parts->shaders.items[i]->vertex, error) &&
               write_source(path, i, "frag", parts->shaders.items[i]->fragment, error);
    free(path);
    return done;
}

/* Only a copy keeps its alpha; elsewhere it is seldom opacity, and would hide the picture. */
static bool write_target(FrameImage *target, const FrameReader *exact, const char *folder,
                         bool is_copy, size_t number, Error *error) {
    FrameImage *image = frame_target_with_pixels(target->kind, target->width, target->height);
    char name[FRAME_NAME_SIZE];
    snprintf(name, sizeof name, is_copy ? "draw-%zu" : "pass-%zu", number);
    bool done = exact->read(exact->context, target, image->pixels, error);
    for (size_t alpha = 3; !is_copy && alpha < image->size; alpha += 4)
        image->pixels[alpha] = UINT8_MAX;
    done = done && write_image(image, folder, is_copy ? "copies" : "passes", name, error);
    frame_image_release(image);
    return done;
}

/* Replays up to each copy and to the end of each other pass in turn. */
static bool write_targets(const SpliceDraws *draws, const FrameReader *exact, const char *folder,
                          Error *error) {
    Map targets = {0};
    bool done = true;
    for (size_t first = 0, last = 0; done && last < draws->count; last++) {
        const SpliceDraw *item = &draws->items[last];
        bool is_copy = item->draw->role == FRAME_ROLE_COPY;
        if (!is_copy && last + 1 < item->pass->first_draw + item->pass->draw_count)
            continue;
        Frame *part = splice(draws->items + first, last + 1 - first, &targets, item->pass->color);
        done =
            exact->replay(exact->context, part, error) &&
            write_target(part->picture, exact, folder, is_copy,
                         is_copy ? last : (size_t)(item->pass - item->frame->passes.items), error);
        frame_destroy(part);
        first = last + 1;
    }
    splice_targets_clear(&targets);
    return done;
}

bool capture_extract(const Capture *capture, const FrameReader *exact, const char *folder,
                     Error *error) {
    CaptureParts parts = capture_parts(capture->frame);
    SpliceDraws draws = {0};
    splice_list(&draws, capture->frame);
    bool done = write_shaders(&parts, folder, error) &&
                write_textures(&draws, &parts, folder, error) &&
                write_targets(&draws, exact, folder, error);
    free(draws.items);
    capture_parts_free(&parts);
    return done;
}
