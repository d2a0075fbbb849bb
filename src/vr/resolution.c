#include "vr/resolution.h"

#include <math.h>

static const float step = 0.05F;
static const float too_much = 0.92F, aim = 0.85F, room_to_spare = 0.72F, saturated = 0.95F;
static const float splitting = 0.6F, joining = 0.2F;
/* Timers report some frames late, so a new scale is not judged at once. */
static const double settling_seconds = 0.25, smoothing_seconds = 0.08;
static const double rising_seconds = 1.5, shunned_seconds = 20;

static void move_to(VrResolution *resolution, float scale) {
    scale = fmaxf(fminf(roundf(scale / step) * step, resolution->most), resolution->least);
    if (scale != resolution->scale)
        resolution->settled = resolution->spare = 0;
    resolution->load *= powf(scale / resolution->scale, 2);
    resolution->scale = scale;
}

/* The cost is taken to go with the number of pixels. Where it falls more slowly, it takes several
 * steps. */
static void lower(VrResolution *resolution) {
    resolution->failed_scale = resolution->scale;
    resolution->failed_until = shunned_seconds;
    float fitting = resolution->scale * sqrtf(aim / fmaxf(resolution->load, aim));
    move_to(resolution, fminf(fitting, resolution->scale - step));
}

static void raise_if_safe(VrResolution *resolution) {
    float next = resolution->scale + step, growth = powf(next / resolution->scale, 2);
    bool shunned = resolution->failed_until > 0 && next > resolution->failed_scale - step / 2;
    if (!shunned && resolution->load * growth < too_much)
        move_to(resolution, next);
}

static void set_split(VrResolution *resolution, bool splits) {
    resolution->splits = splits;
    resolution->load *= splits ? 0.5F : 2;
    resolution->settled = resolution->spare = 0;
}

float vr_resolution_follow(VrResolution *resolution, const VrLoad *load) {
    resolution->scale = fmaxf(fminf(resolution->scale, resolution->most), resolution->least);
    resolution->settled += load->seconds;
    resolution->failed_until -= load->seconds;
    float share = (float)(load->gpu_seconds / load->budget);
    resolution->load +=
        (share - resolution->load) * (float)fmin(load->seconds / smoothing_seconds, 1);
    bool spare =
        resolution->load < room_to_spare && load->utilization <= saturated && !load->missed;
    resolution->spare = spare ? resolution->spare + load->seconds : 0;
    bool settled = resolution->settled >= settling_seconds;
    bool light = settled && resolution->load > 0 && resolution->load < joining &&
                 resolution->spare >= rising_seconds;
    if (resolution->splits
            ? !load->may_split || light
            : load->may_split && settled && (load->missed || resolution->load > splitting))
        set_split(resolution, !resolution->splits);
    else if (settled && (load->missed || resolution->load > too_much))
        lower(resolution);
    else if (resolution->spare >= rising_seconds)
        raise_if_safe(resolution);
    return resolution->scale;
}
