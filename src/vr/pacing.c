#include "vr/pacing.h"

#include <math.h>
#include <stdbool.h>

static const double most_bent = 0.005;

/* A game draws at every first, second or third retrace. */
enum { LONGEST_FRAME = 3 };

double vr_pacing_speed(double refresh_rate, double retrace_rate) {
    for (int retraces = 1; retraces <= LONGEST_FRAME; retraces++) {
        double refreshes = retraces * refresh_rate / retrace_rate;
        double speed = refreshes / fmax(round(refreshes), 1);
        if (fabs(speed - 1) <= most_bent)
            return speed;
    }
    return 1;
}

unsigned vr_pacing_advance(VrPacing *pacing, double seconds, double refresh_rate,
                           double retrace_rate) {
    /* The margin keeps a retrace that is due exactly at a refresh from slipping to the next. */
    const double most_made_up = 0.05, margin = 1e-3;
    double refreshes = fmax(round(fmin(seconds, most_made_up) * refresh_rate), 1);
    double speed = vr_pacing_speed(refresh_rate, retrace_rate);
    pacing->owed += refreshes * speed * retrace_rate / refresh_rate;
    double due = floor(pacing->owed + margin);
    pacing->owed -= due;
    return (unsigned)due;
}

double vr_pacing_sound_rate(double rate, double speed, double lean) {
    const double most_lean = 0.1;
    return rate * speed * (1 - (lean - 1) / most_lean * most_bent);
}

float vr_pacing_choose_rate(const float *rates, size_t count, double wanted, double retrace_rate) {
    const float least_comfortable = 71.5F;
    float best = 0;
    for (size_t i = 0; i < count; i++) {
        double multiple = rates[i] / retrace_rate;
        bool fits = wanted > 0 ? fabs(rates[i] - wanted) <= 0.5
                               : rates[i] >= least_comfortable &&
                                     fabs(multiple / round(multiple) - 1) <= most_bent;
        if (fits && (best == 0 || rates[i] < best))
            best = rates[i];
    }
    return best;
}
