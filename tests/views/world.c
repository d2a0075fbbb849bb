/* The diorama and the life-size view, measured in the images that a compositor would get. Ten units
 * are a metre on the table. */
#include "audience.h"
#include "render/renderer.h"

static void choose_diorama(void) {
    settings.vr.presentation = VR_DIORAMA;
    profile.table_metre = 10;
}

/* The player's feet are red and the head green. */
static void draw_player(vec3s feet, vec3s up) {
    puppet.recorder.marks.kind = FRAME_KIND_PLAYER;
    puppet_cube(feet, 0.4F, RED);
    puppet_cube(glms_vec3_muladds(up, 2, feet), 0.4F, GREEN);
    puppet.recorder.marks.kind = FRAME_KIND_UNKNOWN;
}

/* On a plain with a blue post, under a camera that is `yaw` round from behind. */
static void draw_plain(vec3s feet, float yaw, uint32_t flags) {
    puppet_look(glms_vec3_add(feet, AT(20 * sinf(yaw), 10, 20 * cosf(yaw))), feet, AT(0, 1, 0));
    puppet_star(AT(0.3F, 0.2F, -1), WHITE);
    puppet_box(AT(0, -1, 0), AT(60, 0.5F, 60), GREY);
    puppet_cube(AT(6, 0, -5), 0.5F, BLUE);
    draw_player(feet, AT(0, 1, 0));
    tell(feet, AT(0, 1, 0), flags);
}

static void enter_plain(void) {
    choose_diorama();
    draw_plain(AT(0, 0, 0), 0, 0);
    step();
    wait_for_light();
}

/* Where an eye that looks straight ahead sees a place in the room. */
static void assert_in_room(uint32_t color, vec3s place) {
    for (int side = 0; side < VR_SIDES; side++) {
        vec3s from_eye = glms_vec3_sub(place, input.eyes[side].pose.place);
        Spot spot = seen(side, color);
        assert_true(spot.count > 0);
        assert_float_equal(spot.x, from_eye.x / -from_eye.z, 1.5 * PIXEL);
        assert_float_equal(spot.y, from_eye.y / -from_eye.z, 1.5 * PIXEL);
    }
}

TEST(the_player_stands_on_the_table_and_the_sky_goes_with_the_head) {
    enter_plain();
    assert_int_equal(plan.shown, VR_DIORAMA);
    assert_in_room(RED, AT(0, -0.8F, -1.5F));
    assert_in_room(BLUE, AT(0.6F, -0.8F, -2));
    set_head(AT(0.3F, -0.2F, -0.4F), 0, 0);
    draw_eyes();
    assert_in_room(RED, AT(0, -0.8F, -1.5F));
    assert_in_room(WHITE, AT(3e5F, 2e5F, -1e6F));
}

TEST(the_games_camera_turns_the_stick_but_not_the_world) {
    enter_plain();
    for (int frame = 1; frame <= 15; frame++) {
        draw_plain(AT(0, 0, 0), glm_rad(6) * (float)frame, 0);
        add_frame();
    }
    draw_eyes();
    assert_in_room(BLUE, AT(0.6F, -0.8F, -2));
    /* The camera now looks along -x, so -z is to its right. */
    float x = 0, y = 1;
    vr_plan_stick(&plan, &x, &y);
    assert_float_equal(x, 1, 1e-3);
    assert_float_equal(y, 0, 1e-3);
}

static void stay(vec3s feet, uint32_t flags) {
    for (int frame = 0; frame < 90; frame++) {
        draw_plain(feet, 0, flags);
        add_frame();
    }
    draw_eyes();
}

TEST(small_steps_and_jumps_leave_the_world_still) {
    enter_plain();
    stay(AT(0.7F, 0, 0), 0);
    stay(AT(0.7F, 6, 0), FRAME_AIRBORNE);
    assert_in_room(BLUE, AT(0.6F, -0.8F, -2));
    stay(AT(0.7F, 9, 0), FRAME_AIRBORNE);
    assert_in_room(BLUE, AT(0.6F, -1, -2));
}

TEST(the_player_is_upright_and_in_view_all_the_way_round_a_planet) {
    choose_diorama();
    for (int frame = 0; frame <= 240; frame++) {
        float angle = 2 * GLM_PIf * (float)frame / 240;
        vec3s up = AT(sinf(angle), cosf(angle), 0), feet = glms_vec3_scale(up, 8);
        /* The game's camera stays upright, and so sees the player upside down. */
        puppet_look(glms_vec3_add(feet, AT(0, 0, 25)), feet, AT(0, 1, 0));
        puppet_cube(AT(0, 0, 0), 5, GREY);
        draw_player(feet, up);
        tell(feet, up, 0);
        add_frame();
        assert_true(theatre_plan(theatre, &input)->brightness == 1 || frame < 15);
        if (!frame || frame % 20)
            continue;
        draw_eyes();
        Spot low = seen(RENDER_LEFT, RED), high = spot_in(&picture, GREEN);
        assert_true(low.count > 20 && high.count > 20);
        assert_true(fabsf(low.x) < 0.3F && fabsf(low.y + 0.53F) < 0.1F);
        assert_true(fabsf(atan2f(high.x - low.x, high.y - low.y)) < glm_rad(15));
    }
}

TEST(snap_turns_and_a_switch_of_gravity_happen_in_the_dark) {
    enter_plain();
    settings.vr.turn_degrees = 90;
    input.turn = 1;
    draw_eyes();
    assert_int_equal(seen(RENDER_LEFT, 0).count, SIZE * SIZE);
    assert_true(plan.jumped);
    wait_for_light();
    assert_in_room(BLUE, AT(-0.5F, -0.8F, -2.1F));
    draw_player(AT(0, 0, 0), AT(0, 0, 1));
    puppet_box(AT(0, -1, 0), AT(0.1F, 0.1F, 0.1F), GREY);
    tell(AT(0, 0, 0), AT(0, 0, 1), 0);
    step();
    assert_true(plan.brightness == 0);
    wait_for_light();
    assert_in_room(GREEN, AT(0, -0.6F, -1.5F));
}

TEST(scenery_between_eye_and_player_is_cut_away) {
    enter_plain();
    unsigned open = seen(RENDER_LEFT, RED).count;
    for (unsigned cuts = 0; cuts < 2; cuts++) {
        settings.vr.cutaway = cuts;
        draw_plain(AT(0, 0, 0), 0, 0);
        puppet_box(AT(0, 4, 7), AT(5, 4, 0.1F), YELLOW);
        step();
        assert_int_equal(seen(RENDER_LEFT, RED).count, cuts ? open : 0);
        assert_true(spot_in(&picture, YELLOW).count > SIZE * SIZE / 8);
        assert_int_equal(pixel_of(&picture, 0.02F, -0.59F) >> 8, cuts ? GREY : YELLOW);
    }
}

TEST(cutscenes_go_to_the_screen_through_black) {
    enter_plain();
    float darkest = 1, last = 1;
    for (int frame = 0; frame < 30; frame++) {
        draw_plain(AT(0, 0, 0), 0, FRAME_CUTSCENE);
        add_frame();
        const VrPlan *next = theatre_plan(theatre, &input);
        assert_true(next->shown == plan.shown || next->brightness == 0);
        assert_float_equal(next->brightness, last, 0.1);
        plan = *next;
        darkest = fminf(darkest, last = plan.brightness);
    }
    assert_true(plan.shown == VR_SCREEN && darkest == 0 && last == 1);
}

TEST(the_hud_has_its_own_layer_and_a_wipe_covers_the_whole_view) {
    enter_plain();
    assert_false(plan.has_hud);
    draw_plain(AT(0, 0, 0), 0, 0);
    puppet_flat((FrameRect){0, 0, WIDTH / 2, HEIGHT / 2}, YELLOW);
    puppet_flat((FrameRect){0, HEIGHT - 12, WIDTH, 12}, MAGENTA);
    step();
    assert_true(plan.has_hud);
    assert_int_equal(seen(RENDER_LEFT, YELLOW).count + spot_in(&picture, MAGENTA).count, 0);
    assert_int_equal(seen(RENDER_HUD, YELLOW).count, SIZE * SIZE / 4);
    assert_int_equal(pixel_of(&picture, -0.5F, 0.5F), 0xFFFF00FF);
    assert_int_equal(pixel_of(&picture, 0.5F, -0.9F), 0);
    draw_plain(AT(0, 0, 0), 0, 0);
    puppet_flat((FrameRect){0, 0, WIDTH / 2, HEIGHT / 2}, YELLOW);
    puppet_veil(CYAN, 1);
    step();
    assert_int_equal(seen(RENDER_RIGHT, CYAN).count, SIZE * SIZE);
    assert_int_equal(pixel_of(compose(RENDER_HUD, NULL, 0), -0.5F, 0.5F), 0);
}

TEST(a_pane_that_samples_the_screen_shows_each_eye_its_own_view) {
    enter_plain();
    draw_plain(AT(0, 0, 0), 0, 0);
    puppet.texture = puppet_copy();
    puppet.samples_screen = true;
    puppet_box(AT(6, 1, -3), AT(3, 3, 0.1F), CYAN);
    step();
    assert_in_room(BLUE, AT(0.6F, -0.8F, -2));
    assert_int_equal(pixel_of(&picture, 0.3F, -0.3F) >> 8, GREY & CYAN);
}

TEST(life_size_keeps_the_horizon_level_from_the_camera_or_a_seat) {
    settings.vr.presentation = VR_LIFE_SIZE;
    profile = (VrProfile){.metre = 2, .seat = {1, 3, -8}};
    for (int seated = 0; seated < 2; seated++) {
        profile.has_seat = seated;
        puppet_look(AT(0, 6, 12), AT(0, 0, 0), AT(0.4F, 1, 0));
        puppet_cube(AT(4, 0, -5), 0.3F, BLUE);
        draw_player(AT(0, 0, 0), AT(0, 1, 0));
        tell(AT(0, 0, 0), AT(0, 1, 0), FRAME_HAS_FORWARD);
        puppet.recorder.frame->facts.forward[2] = -1;
        step();
        wait_for_light();
        assert_in_room(BLUE, seated ? AT(1.5F, -1.5F, -6.5F) : AT(2, -3, -8.5F));
    }
}

TEST(with_no_profile_the_ground_is_level_and_the_focus_on_the_table) {
    settings.vr.presentation = VR_DIORAMA;
    for (int on_cpu = 0; on_cpu < 2; on_cpu++) {
        puppet.cpu_transforms = on_cpu;
        puppet_look(AT(0, 20, 20), AT(0, 0, 0), AT(0, 1, 0));
        puppet_box(AT(0, -0.5F, 0), AT(300, 0.5F, 300), GREY);
        puppet_cube(AT(0, 0, 0), 0.5F, RED);
        puppet.recorder.frame->facts.flags = FRAME_CUT;
        step();
        wait_for_light();
        assert_int_equal(plan.shown, VR_DIORAMA);
        Spot focus = seen(RENDER_LEFT, RED), ground = spot_in(&picture, GREY);
        assert_float_equal(focus.y, -0.8 / 1.5, 0.06);
        assert_float_equal(ground.height, 1 - 0.8 / 19.5, 0.03); /* Its far edge, 19.5 m away. */
    }
}

TEST(a_near_plane_that_would_hide_the_table_is_brought_closer) {
    choose_diorama();
    profile.table_metre = 0.1F;
    puppet_look(AT(0, 2, 4), AT(0, 0, 0), AT(0, 1, 0));
    puppet_cube(AT(0, 0, 0), 0.004F, RED);
    tell(AT(0, 0, 0), AT(0, 1, 0), 0);
    step();
    wait_for_light();
    assert_in_room(RED, AT(0, -0.8F, -1.5F));
}

TEST(the_hand_points_where_the_games_camera_sees_its_target) {
    enter_plain();
    input.aims = true;
    input.aim = (VrPose){vr_turn(0, -atan2f(0.4F, 1.7F), 0), AT(0.6F, -0.4F, -0.3F)};
    draw_eyes();
    vec3s post = frame_point(puppet.camera, AT(6, 0, -5));
    assert_true(plan.points && plan.gift.has_ray);
    assert_float_equal(plan.pointer[0], post.x / -post.z * ZOOM * HEIGHT / WIDTH, 1e-3);
    assert_float_equal(plan.pointer[1], post.y / -post.z * ZOOM, 1e-3);
    assert_float_equal(plan.laser_length, hypotf(0.4F, 1.7F), 1e-3);
    assert_float_equal(plan.gift.head[1], 8, 1e-2);
    assert_float_equal(plan.gift.head[2], 15, 1e-2);
}

TEST(timewarp_matches_a_frame_drawn_at_the_turned_pose) {
    static const uint32_t colors[] = {RED, BLUE, WHITE};
    enter_plain();
    VrEye turned = {{vr_turn(0.1F, -0.08F, 0.05F), input.eyes[VR_LEFT].pose.place},
                    {-0.9F, 0.8F, 0.7F, -1}};
    Spot warped[COUNT_OF(colors)];
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        warped[i] = spot_in(compose(RENDER_LEFT, &turned, 0), colors[i]);
    input.eyes[VR_LEFT] = turned;
    draw_eyes();
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        Spot drawn = seen(RENDER_LEFT, colors[i]);
        assert_true(drawn.count > 0);
        assert_float_equal(warped[i].x, drawn.x, PIXEL);
        assert_float_equal(warped[i].y, drawn.y, PIXEL);
    }
}

static float read_float(size_t output, Spot spot, size_t channel) {
    RenderBatch *batch;
    bool depth = output == OUTPUT_DEPTH;
    assert_done(
        render_batch_begin(puppet.renderer, sizeof(vec4) * SIZE * SIZE, &batch, &puppet.error));
    assert_done(render_batch_download(puppet.renderer, batch, outputs[output].image,
                                      render_aspect(outputs[output].format),
                                      depth ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                                            : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                      outputs[output].size, &puppet.error));
    size_t at = (size_t)((1 - spot.y) / PIXEL) * SIZE + (size_t)((1 + spot.x) / PIXEL);
    float value;
    memcpy(&value, batch->buffer.bytes + sizeof value * (depth ? at : 4 * at + channel),
           sizeof value);
    return value;
}

TEST(motion_vectors_match_the_true_displacement) {
    static const uint32_t colors[] = {RED, BLUE};
    enter_plain();
    Spot before[] = {seen(RENDER_RIGHT, RED), spot_in(&picture, BLUE)};
    set_head(AT(0.05F, 0, 0), 0.02F, 0.03F);
    draw_plain(AT(3, 0, -1), 0.1F, 0);
    step();
    assert_false(plan.jumped);
    assert_true(plan.room_motion.place.x > 0.01F); /* The world has begun to follow. */
    /* The right eye is drawn last. */
    const RenderMotion shared = {outputs[OUTPUT_MOTION], outputs[OUTPUT_DEPTH]};
    assert_done(theatre_motion(theatre, (RenderMotion[]){shared, shared}, &puppet.error));
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        Spot now = seen(RENDER_RIGHT, colors[i]);
        assert_true(fabsf(now.y - before[i].y) + fabsf(now.x - before[i].x) > 5 * PIXEL);
        assert_float_equal(read_float(OUTPUT_MOTION, now, 0), now.x - before[i].x, PIXEL);
        assert_float_equal(read_float(OUTPUT_MOTION, now, 1), before[i].y - now.y, PIXEL);
        assert_float_equal(THEATRE_NEAR / read_float(OUTPUT_DEPTH, now, 0), i ? 1.9 : 1.52, 0.06);
    }
}

TEST(the_eyes_keep_one_picture_while_later_ones_come) {
    enter_plain();
    for (int frame = 0; frame < 3; frame++) {
        draw_plain(AT(4, 0, 0), 0, 0);
        add_frame();
        assert_in_room(RED, AT(0, -0.8F, -1.5F));
    }
}

TEST(what_the_lens_hides_is_not_drawn) {
    static const float corners[] = {-1, -1, 0, -1, -1, 0, 1, -1, 0.9F, -1, 1, -0.9F};
    lenses[VR_LEFT] = (RenderLens){.hidden = corners, COUNT_OF(corners) / 2};
    enter_plain();
    assert_int_equal(pixel_of(compose(RENDER_LEFT, NULL, 0), -0.7F, -0.7F) >> 8, 0);
    assert_int_equal(pixel_of(&picture, 0.98F, -0.98F) >> 8, 0);
    assert_int_equal(pixel_of(&picture, 0.7F, -0.7F) >> 8, GREY);
    assert_int_equal(pixel_of(compose(RENDER_RIGHT, NULL, 0), -0.7F, -0.7F) >> 8, GREY);
}

static vec3s wild(unsigned *seed) {
    static const float values[] = {0, 0, 1, -1, 5, -20, 1e-30F, 1e18F, -3e38F, INFINITY, NAN};
    vec3s vector;
    for (size_t i = 0; i < 3; i++)
        vector.raw[i] = values[rand_r(seed) % (rand_r(seed) % 4 ? 6 : COUNT_OF(values))];
    return vector;
}

TEST(the_view_recovers_from_a_game_that_draws_and_tells_nonsense) {
    unsigned seed = 1;
    enter_plain();
    for (int frame = 0; frame < 100; frame++) {
        settings.vr.presentation = VR_STEREO + frame / 34;
        puppet_look(wild(&seed), wild(&seed), wild(&seed));
        for (int i = 0; i < 4; i++)
            puppet_box(wild(&seed), wild(&seed), RED + i);
        tell(wild(&seed), wild(&seed), 0);
        add_frame();
        theatre_plan(theatre, &input);
        if (frame % 10 == 0)
            draw_eyes();
    }
    choose_diorama();
    draw_plain(AT(0, 0, 0), 0, 0);
    puppet.recorder.frame->facts.scene = 1;
    step();
    wait_for_light();
    assert_in_room(RED, AT(0, -0.8F, -1.5F));
}

int main(void) {
    return RUN_TESTS(.set_up = audience_start, .tear_down = audience_stop,
                     .start = audience_start_group, .stop = audience_stop_group);
}
