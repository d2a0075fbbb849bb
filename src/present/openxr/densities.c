#include "present/openxr/densities.h"

static bool has_size(const DensityMap *map, VkExtent2D size) {
    return map && memcmp(&map->density.own.output.size, &size, sizeof size) == 0;
}

static DensityMap *find_or_make(Densities *densities, Renderer *renderer,
                                const VrFoveation *foveation, VkExtent2D size, Error *error) {
    DensityMap *oldest = densities->maps;
    for (DensityMap *map = densities->maps; map < densities->maps + DENSITIES_KEPT; map++) {
        if (has_size(map, size) && vr_foveation_equal(&map->foveation, foveation))
            return map;
        oldest = map->density.used < oldest->density.used ? map : oldest;
    }
    uint8_t *texels = alloc_zeroed(size.width, (size_t)2 * size.height);
    vr_foveation_fill(foveation, size.width, size.height, texels);
    render_density_destroy(renderer, &oldest->density);
    oldest->foveation = *foveation;
    bool done = render_density_create(renderer, &oldest->density, size, texels, error);
    free(texels);
    return done ? oldest : NULL;
}

bool densities_choose(Densities *densities, Renderer *renderer, const VrFoveation *foveation,
                      VkExtent2D size, VkImageView *view, Error *error) {
    size = render_density_size(renderer, size);
    *view = VK_NULL_HANDLE;
    if (!size.width || foveation->level == VR_FOVEATION_OFF)
        return true;
    DensityMap *map = find_or_make(densities, renderer, foveation, size, error);
    if (map && render_density_use(renderer, &map->density))
        densities->current = map;
    if (map && has_size(densities->current, size))
        *view = render_density_use(renderer, &densities->current->density);
    return map;
}

void densities_free(Densities *densities, Renderer *renderer) {
    for (DensityMap *map = densities->maps; map < densities->maps + DENSITIES_KEPT; map++)
        render_density_destroy(renderer, &map->density);
}
