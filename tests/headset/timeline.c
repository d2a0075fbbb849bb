/* The simulator's scripts. */
#include "present/simulator/timeline.h"

#include "base/file.h"
#include "support/testing.h"

#include <math.h>

static const char sample[] =
    "1-3 head=0,-1,0,90\n2-2.5 right.a\n0.5 gpu=4 unfocused\n4 unfocused=0\n";

TEST(values_glide_hold_and_stay_however_they_are_typed) {
    const char *const texts[] = {
        sample,
        "\xEF\xBB\xBF# turn\r\n4\tUnfocused = 0\r\n\r\n1 - 3  HEAD = 0, -1, 0, +90.0, 0 # left\r\n"
        "2 -2.5 Right.A\r\n.5 gpu=4 unfocused"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Error error;
        Timeline *timeline = timeline_parse(bytes_of_text(texts[i]), "t", &error);
        assert_non_null(timeline);
        for (int step = 0; step < 20; step++) {
            double seconds = step / 4.;
            assert_float_equal(timeline_value(timeline, "head", seconds).numbers[3],
                               (45 * fmin(fmax(seconds - 1, 0), 2)), 1e-3);
            assert_true(timeline_value(timeline, "right.a", seconds).numbers[0] ==
                        (seconds >= 2 && seconds < 2.5));
            assert_true(timeline_value(timeline, "unfocused", seconds).numbers[0] ==
                        (seconds >= 0.5 && seconds < 4));
        }
        assert_true(timeline_value(timeline, "right", 9).numbers[0] == 0.2F &&
                    timeline_end(timeline) == 4);
        timeline_destroy(timeline);
    }
}

TEST(a_wrong_line_is_named_with_its_cause) {
    static const char *const cases[][2] = {
        {"head=0,0,0", "expected seconds"}, {"2-1 blink", "not '2-1'"},
        {"0,5 blink", "such as 1.5"},       {"1 haed=0,0,0", "not 'haed'"},
        {"1 head=1,2", "head=X,Y,Z"},       {"1 gaze=1,2,3", "gaze=YAW,PITCH"},
        {"1 right.a=2", "from 0 to 1"},     {"1 gpu=nan", "gpu=MILLISECONDS"},
        {"1 refresh", "from 30 to 240"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        assert_null(timeline_parse(bytes_of_text(cases[i][0]), "t", &error));
        assert_contains(error.message, "t:1: ");
        assert_contains(error.message, cases[i][1]);
    }
}

TEST(damaged_scripts_give_values_or_one_line) {
    unsigned seed = 1, accepted = 0;
    for (int round = 0; round < 10000; round++) {
        Error error;
        Bytes text = mutate(sample, &seed);
        Timeline *timeline = timeline_parse(text, "t", &error);
        accepted += timeline != NULL;
        assert_true(timeline ? isfinite(timeline_value(timeline, "head", 2).numbers[3])
                             : !strpbrk(error.message, "\r\n"));
        timeline_destroy(timeline);
        file_free(&text);
    }
    assert_in_range(accepted, 500, 9500);
}

int main(void) {
    return RUN_TESTS();
}
