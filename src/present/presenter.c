#include "present/presenter.h"

#include "formats/png.h"

void presenter_destroy(Presenter *presenter) {
    if (presenter && presenter->destroy)
        presenter->destroy(presenter);
    free(presenter);
}

bool presenter_save_picture(Presenter *presenter, const char *path, Error *error) {
    if (!presenter->renderer)
        return error_set(error, ERROR_SYSTEM, "%s: the picture went with the GPU", path);
    if (!presenter->picture)
        return presenter_save_frame(presenter, path, error);
    FrameImage *image = presenter->picture(presenter, error);
    bool done = image && png_write(path, image->pixels, image->width, image->height, error);
    frame_image_release(image);
    return done;
}

bool presenter_save_frame(Presenter *presenter, const char *path, Error *error) {
    RenderPicture picture;
    if (!render_read_picture(presenter->renderer, &picture, error))
        return false;
    bool done = png_write(path, picture.pixels, picture.width, picture.height, error);
    free(picture.pixels);
    return done;
}
