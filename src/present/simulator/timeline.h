/* The simulator's script: named values over time. docs/vr-simulator.md gives the syntax. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"

enum { TIMELINE_NUMBERS = 6 };

typedef struct TimelineValue {
    float numbers[TIMELINE_NUMBERS];
} TimelineValue;

typedef struct Timeline Timeline;

/* `name` is for messages. */
Timeline *timeline_parse(Bytes text, const char *name, Error *error);
/* NULL is allowed. */
void timeline_destroy(Timeline *timeline);

/* The latest time that a line names. */
double timeline_end(const Timeline *timeline);

/* The name must be one that a script may give. */
TimelineValue timeline_value(const Timeline *timeline, const char *name, double seconds);
