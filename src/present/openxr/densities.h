/* The density maps that an eye has had of late, so that a glance back needs no new one. */
#pragma once

#include "render/hosted.h"
#include "vr/foveation.h"

enum { DENSITIES_KEPT = 32 };

typedef struct DensityMap {
    VrFoveation foveation;
    RenderDensity density;
} DensityMap;

/* Zero has none. */
typedef struct Densities {
    DensityMap maps[DENSITIES_KEPT];
    DensityMap *current;
} Densities;

/* For an eye of `size`: that map or, until it is ready, the one before. There may be none. */
bool densities_choose(Densities *densities, Renderer *renderer, const VrFoveation *foveation,
                      VkExtent2D size, VkImageView *view, Error *error);
void densities_free(Densities *densities, Renderer *renderer);
