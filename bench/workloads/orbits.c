/* Double-precision library maths: polynomial sines and Newton's method solve Kepler's equation. */
#include "workload.h"

enum { BODIES = 1000 };

const unsigned workload_passes = 1024;

typedef struct Body {
    double mean_anomaly, rate, eccentricity, axis;
} Body;

static Body bodies[BODIES];

static double polynomial(const double *terms, int count, double x) {
    double value = terms[count - 1];
    for (int i = count - 2; i >= 0; i--)
        value = value * x + terms[i];
    return value;
}

static double sine_in_quadrant(double x, int quadrant) {
    static const double odd[] = {1, -1 / 6., 1 / 120., -1 / 5040., 1 / 362880., -1 / 39916800.};
    static const double even[] = {1, -1 / 2., 1 / 24., -1 / 720., 1 / 40320., -1 / 3628800.};
    double value = quadrant & 1 ? polynomial(even, COUNT(even), x * x)
                                : x * polynomial(odd, COUNT(odd), x * x);
    return quadrant & 2 ? -value : value;
}

/* The sine of an angle some right angles further on. */
static double turned_sine(double angle, int right_angles) {
    const double right_angle = 1.5707963267948966;
    int quadrant = (int)(angle / right_angle + (angle < 0 ? -0.5 : 0.5));
    return sine_in_quadrant(angle - quadrant * right_angle, quadrant + right_angles);
}

static double sine(double angle) {
    return turned_sine(angle, 0);
}

static double cosine(double angle) {
    return turned_sine(angle, 1);
}

static double eccentric_anomaly(const Body *body) {
    double anomaly = body->mean_anomaly;
    for (int step = 0; step < 8; step++) {
        double error = anomaly - body->eccentricity * sine(anomaly) - body->mean_anomaly;
        if (__builtin_fabs(error) < 1e-9)
            break;
        anomaly -= error / (1 - body->eccentricity * cosine(anomaly));
    }
    return anomaly;
}

void workload_prepare(void) {
    for (Body *body = bodies; body < bodies + BODIES; body++) {
        body->mean_anomaly = 3 * random_signed();
        body->rate = 0.02 * random_signed();
        body->eccentricity = 0.4 + 0.35 * random_signed();
        body->axis = 100 + random_below(900);
    }
}

uint32_t workload_pass(void) {
    uint32_t sum = 0;
    for (Body *body = bodies; body < bodies + BODIES; body++) {
        body->mean_anomaly += body->rate;
        double distance = body->axis * (1 - body->eccentricity * cosine(eccentric_anomaly(body)));
        sum = digest(sum, (int32_t)(distance * 65536));
    }
    return sum;
}
