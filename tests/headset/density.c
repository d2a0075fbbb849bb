/* Density maps reach the eyes' render passes, on a driver that density_layer.c lends them to. */
#include "rig.h"

static size_t maps_made(void) {
    size_t count = 0;
    for (int i = 0; i < DENSITIES_KEPT; i++)
        count += rig.headset->eyes.densities[VR_LEFT].maps[i].density.own.view != VK_NULL_HANDLE;
    return count;
}

static float centre(void) {
    const DensityMap *map = rig.headset->eyes.densities[VR_LEFT].current;
    assert_non_null(map);
    return map->foveation.centre[0];
}

TEST(the_map_follows_the_gaze_and_is_kept_for_a_glance_back) {
    rig_start("0.3 gaze=-26.6,0\n0.5-0.7 blink\n0.9-1.7 gaze=45,30\n",
              "vr.presentation=life-size simulator.device=frame");
    rig_run_until(0.29);
    assert_true(centre() == 0 && getenv("DENSITY_PASS"));
    rig_run_until(0.49);
    assert_float_equal(centre(), 0.5, 0.001);
    rig_run_until(0.69);
    assert_true(centre() == 0);
    rig_run_until(0.89);
    assert_float_equal(centre(), 0.5, 0.001);
    assert_int_equal(maps_made(), 2);
    rig_run_until(1.8);
    assert_int_equal(maps_made(), DENSITIES_KEPT);
    assert_true(centre() == -1 && rig_picture_of(rig_look(VR_LEFT, 0, 0)) >= 0);
}

int main(void) {
    return RUN_TESTS(.tear_down = rig_stop);
}
