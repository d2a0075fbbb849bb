/* The presenter with no window: frames are drawn where only a screenshot can see them. */
#include "present/presenter.h"

static bool draw(Presenter *presenter, const Frame *frame, Error *error) {
    return render_replay(presenter->renderer, frame, error);
}

static void destroy(Presenter *presenter) {
    render_destroy(presenter->renderer);
}

Presenter *presenter_create_headless(bool draws, Error *error) {
    Renderer *renderer = draws ? render_create(NULL, error) : NULL;
    if (draws && !renderer)
        return NULL;
    Presenter *presenter = alloc_zeroed(1, sizeof *presenter);
    if (draws)
        *presenter = (Presenter){
            .renderer = renderer, .shows_last_only = true, .draw = draw, .destroy = destroy};
    return presenter;
}
