#include "present/gyro.h"

#include "support/testing.h"

static Remote turn_for(double seconds, Gyro *gyro, GyroSample sample) {
    Remote remote = {0};
    for (int step = 0; step < (int)(seconds * 250); step++) {
        sample.seconds = gyro->seconds + 0.004;
        remote = (Remote){0};
        gyro_follow(gyro, &sample, false, &remote);
    }
    return remote;
}

TEST(turning_right_moves_the_pointer_right_however_the_pad_is_rolled) {
    Remote flat = turn_for(1, &(Gyro){0}, (GyroSample){0, {0, 9.8F, 0}, {0.1F, -0.15F, 0}});
    Remote rolled = turn_for(1, &(Gyro){0}, (GyroSample){0, {-9.8F, 0, 0}, {0.15F, 0.1F, 0}});
    for (int i = 0; i < 2; i++) {
        assert_float_equal(flat.pointer[i], 0.5, 0.01);
        assert_float_equal(rolled.pointer[i], 0.5, 0.01);
    }
    assert_true(flat.sensed && flat.acceleration[2] > 0.99F && rolled.acceleration[0] > 0.99F);
}

TEST(the_pointer_stops_at_the_edge_barely_drifts_and_can_be_recentred) {
    Gyro gyro = {0};
    assert_true(turn_for(10, &gyro, (GyroSample){0, {0, 9.8F, 0}, {0, 0.004F, 0}}).pointer[0] >
                -0.01F);
    assert_true(turn_for(2, &gyro, (GyroSample){0, {0, 9.8F, 0}, {0, 1, 0}}).pointer[0] == -1);
    Remote remote = {0};
    gyro_follow(&gyro, &(GyroSample){.seconds = gyro.seconds}, true, &remote);
    assert_true(remote.pointer[0] == 0);
}

int main(void) {
    return RUN_TESTS();
}
