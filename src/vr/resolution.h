/* Dynamic resolution: the scale at which the eyes are drawn follows the GPU's load. */
#pragma once

#include <stdbool.h>

/* Set the first three; the rest starts as zero. */
typedef struct VrResolution {
    float least, most, scale;
    bool splits;         /* Each eye is drawn in a refresh of its own. */
    float load;          /* Smoothed: the share of the budget in use. */
    double settled;      /* Seconds since the scale last changed. */
    double spare;        /* Seconds for which there has been room to spare. */
    float failed_scale;  /* The last that was too much, */
    double failed_until; /* and the seconds until it may be tried again. */
} VrResolution;

typedef struct VrLoad {
    double seconds;     /* Since the last report. */
    double gpu_seconds; /* What a refresh's drawing took, or 0 if that is not known. */
    double budget;      /* What it may take: a refresh, less the compositor's part. */
    float utilization;  /* Of the whole GPU, from 0 to 1; 0 if that is not known. */
    bool missed;        /* A refresh was missed, though the CPU's work was on time. */
    bool may_split;     /* Each picture lasts two refreshes or more, and has two views. */
} VrLoad;

/* Gives the new scale, which moves in steps of 0.05. Splitting adds a refresh of delay, so it comes
 * only with a load that needs it, but before any loss of resolution. */
float vr_resolution_follow(VrResolution *resolution, const VrLoad *load);
