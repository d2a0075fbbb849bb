#include "present/picture.h"

#include <math.h>

RenderQuality picture_quality(const Settings *settings) {
    static const float aspects[] = {
        [PICTURE_NARROW] = 4.F / 3, [PICTURE_WIDE] = 16.F / 9, [PICTURE_ULTRAWIDE] = 21.F / 9};
    const PictureSettings *picture = &settings->picture;
    return (RenderQuality){
        .scale = picture->resolution,
        .fits_window = !picture->resolution,
        .samples = picture->samples,
        .anisotropy = picture->anisotropy,
        .replaces = settings->textures_load,
        .widening = fmaxf(aspects[picture->widescreen] / picture_console_aspect(settings) - 1, 0),
        .interpolates = picture->interpolation,
        .keeps_lines = !picture->deflicker,
        .whole_multiples = picture->integer_scaling,
        .sharpness = picture->sharpening,
    };
}

void picture_apply(Renderer *renderer, const Settings *settings) {
    RenderQuality quality = picture_quality(settings);
    render_set_quality(renderer, &quality);
}

/* The beat keeps near the latest of the arrivals, as a frame that is later still leaves the picture
 * standing. */
void picture_clock_tick(PictureClock *clock, double now) {
    const double fastest = 1.0 / 65, slowest = 1.0 / 20;
    double late = now - (clock->beat + clock->period);
    if (!clock->period || fabs(late) > 2 * clock->period) {
        *clock = (PictureClock){now, clock->period ? clock->period : 1.0 / 60};
        return;
    }
    double pull = late * (late > 0 ? 0.2 : 0.02);
    clock->beat += clock->period + pull;
    clock->period = fmin(fmax(clock->period + pull / 32, fastest), slowest);
}

float picture_clock_moment(const PictureClock *clock, double now) {
    return clock->period ? (float)((now - clock->beat) / clock->period) : INFINITY;
}
