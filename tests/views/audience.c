#include "audience.h"

#include "render/hosted.h"
#include "render/renderer.h"

Settings settings;
VrProfile profile;
Theatre *theatre;
VrInput input;
VrPlan plan;
RenderLens lenses[VR_SIDES];
RenderOutput outputs[OUTPUTS];
RenderPicture picture;
static RenderSurface surfaces[OUTPUTS];
static FrameImage *picture_image;

int audience_start_group(void **state) {
    static const VkFormat formats[] = {VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_R32G32B32A32_SFLOAT,
                                       VK_FORMAT_D32_SFLOAT};
    int failed = puppet_start_renderer(state);
    for (size_t i = 0; !failed && i < OUTPUTS; i++) {
        VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                  .imageType = VK_IMAGE_TYPE_2D,
                                  formats[i],
                                  {SIZE, SIZE, 1},
                                  1,
                                  1,
                                  VK_SAMPLE_COUNT_1_BIT,
                                  .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
        info.usage |= i == OUTPUT_DEPTH ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                        : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
        failed = !render_image_create(puppet.renderer, &info, &surfaces[i].image,
                                      &surfaces[i].memory, &surfaces[i].view, &puppet.error);
        outputs[i] = (RenderOutput){surfaces[i].image, formats[i], {SIZE, SIZE}};
    }
    return failed;
}

int audience_stop_group(void **state) {
    VkDevice device = puppet.renderer->device;
    render_outputs_forget(puppet.renderer);
    for (size_t i = 0; i < OUTPUTS; i++) {
        vkDestroyImageView(device, surfaces[i].view, NULL);
        vkDestroyImage(device, surfaces[i].image, NULL);
        vkFreeMemory(device, surfaces[i].memory, NULL);
    }
    frame_image_release(picture_image);
    return puppet_stop_renderer(state);
}

void set_head(vec3s place, float yaw, float pitch) {
    for (int side = 0; side < VR_SIDES; side++) {
        VrPose eye = {.turn.w = 1, .place.x = side == VR_LEFT ? -APART / 2 : APART / 2};
        input.eyes[side] =
            (VrEye){vr_pose_join((VrPose){vr_turn(yaw, pitch, 0), place}, eye), {-1, 1, 1, -1}};
    }
}

int audience_start(void **state) {
    settings_reset(&settings);
    profile = (VrProfile){0};
    input = (VrInput){.seconds = 1.0 / 60};
    memset(lenses, 0, sizeof lenses);
    set_head(AT(0, 0, 0), 0, 0);
    theatre = theatre_create(puppet.renderer, &settings, &profile);
    return puppet_start(state);
}

int audience_stop(void **state) {
    theatre_destroy(theatre);
    return puppet_stop(state);
}

void add_frame(void) {
    Frame *frame = puppet_show();
    bool fresh = false;
    assert_done(theatre_add_frame(theatre, frame, &fresh, &puppet.error));
    assert_true(fresh);
    frame_destroy(frame);
}

void draw_eyes(void) {
    plan = *theatre_plan(theatre, &input);
    input.turn = 0;
    assert_done(theatre_draw(theatre, (VkExtent2D){SIZE, SIZE}, (VkExtent2D){SIZE, SIZE}, lenses,
                             &puppet.error));
}

void step(void) {
    add_frame();
    draw_eyes();
}

void wait_for_light(void) {
    input.seconds = 1;
    theatre_plan(theatre, &input);
    theatre_plan(theatre, &input);
    input.seconds = 1.0 / 60;
    draw_eyes();
    assert_true(plan.brightness == 1);
}

const RenderPicture *compose(RenderLayer layer, const VrEye *shown, float sharpness) {
    assert_done(theatre_compose(theatre, layer, shown, sharpness, outputs, &puppet.error));
    frame_image_release(picture_image);
    picture_image = render_output_read(puppet.renderer, outputs, &puppet.error);
    assert_non_null(picture_image);
    picture = (RenderPicture){SIZE, SIZE, picture_image->pixels};
    return &picture;
}

Spot seen(RenderLayer layer, uint32_t color) {
    return spot_in(compose(layer, NULL, 0), color);
}

void tell(vec3s player, vec3s up, uint32_t flags) {
    FrameFacts *facts = &puppet.recorder.frame->facts;
    facts->flags = FRAME_HAS_CAMERA | FRAME_HAS_PLAYER | FRAME_HAS_UP | flags;
    frame_matrix_store(facts->camera, 3, puppet.camera);
    memcpy(facts->player, &player, sizeof player);
    memcpy(facts->up, &up, sizeof up);
}
