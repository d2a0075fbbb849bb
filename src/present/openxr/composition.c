#include "present/openxr/composition.h"

#include <string.h>

static const vec4s room_light = {{0.13F, 0.17F, 0.13F, 1}};

void composition_add(Composition *composition, const XrCompositionLayerBaseHeader *layer,
                     VrPose space) {
    const XrCompositionLayerQuad *quad = (const void *)layer;
    const XrCompositionLayerProjection *projection = (const void *)layer;
    composition->shows_room |= layer->type == XR_TYPE_COMPOSITION_LAYER_PASSTHROUGH_FB;
    for (int side = 0; side < VR_SIDES; side++) {
        Sheet sheet;
        if (layer->type == XR_TYPE_COMPOSITION_LAYER_PROJECTION) {
            const XrCompositionLayerProjectionView *view = &projection->views[side];
            sheet = (Sheet){view->subImage, openxr_to_pose(view->pose), openxr_to_field(view->fov),
                            .projects = true};
        } else if (layer->type == XR_TYPE_COMPOSITION_LAYER_QUAD &&
                   quad->eyeVisibility !=
                       (side ? XR_EYE_VISIBILITY_LEFT : XR_EYE_VISIBILITY_RIGHT)) {
            float x = quad->size.width / 2, y = quad->size.height / 2;
            sheet = (Sheet){quad->subImage, openxr_to_pose(quad->pose), .edges = {-x, x, y, -y}};
        } else {
            continue;
        }
        sheet.pose = vr_pose_join(space, sheet.pose);
        sheet.blends = layer->layerFlags & XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT;
        composition->sheets[side][composition->counts[side]++] = sheet;
    }
}

uint8_t composition_encode(float light) {
    light = glm_clamp_zo(light);
    return (uint8_t)lrintf(
        255 * (light <= 0.0031308F ? 12.92F * light : 1.055F * powf(light, 1 / 2.4F) - 0.055F));
}

/* From bytes to light and back. The second is fine enough to give every byte back as it was. */
enum { LIGHT_STEPS = 8191 };

typedef struct Tables {
    float lights[256];
    uint8_t bytes[LIGHT_STEPS + 1];
} Tables;

/* One eye's view of one sheet. */
typedef struct Painter {
    const Sheet *sheet;
    const FrameImage *image;
    mat3s turn; /* From the eye's axes to the sheet's, */
    vec3s eye;  /* in which the eye is here. */
    const Tables *tables;
    bool plain; /* All of one colour, as the dark is. */
} Painter;

static vec4s texel(const Painter *painter, int x, int y) {
    XrRect2Di part = painter->sheet->part.imageRect;
    x = part.offset.x + MIN(MAX(x, 0), part.extent.width - 1);
    y = part.offset.y + MIN(MAX(y, 0), part.extent.height - 1);
    const uint8_t *bytes = painter->image->pixels + 4 * ((size_t)y * painter->image->width + x);
    const float *lights = painter->tables->lights;
    return (vec4s){{lights[bytes[0]], lights[bytes[1]], lights[bytes[2]],
                    painter->sheet->blends ? bytes[3] / 255.F : 1}};
}

static vec4s sample(const Painter *painter, float u, float v) {
    if (painter->plain)
        return texel(painter, 0, 0);
    XrExtent2Di size = painter->sheet->part.imageRect.extent;
    u = u * (float)size.width - 0.5F;
    v = v * (float)size.height - 0.5F;
    int x = (int)floorf(u), y = (int)floorf(v);
    return glms_vec4_lerp(
        glms_vec4_lerp(texel(painter, x, y), texel(painter, x + 1, y), u - x),
        glms_vec4_lerp(texel(painter, x, y + 1), texel(painter, x + 1, y + 1), u - x), v - y);
}

/* Puts the sheet behind what there is. Only the front of a quad is seen. */
static void paint(const Painter *painter, vec3s way, vec4s *light) {
    way = glms_mat3_mulv(painter->turn, way);
    if (painter->eye.z <= 0 || way.z >= 0)
        return;
    VrField edges = painter->sheet->edges;
    float distance = painter->eye.z / -way.z;
    float x = painter->eye.x + way.x * distance, y = painter->eye.y + way.y * distance;
    if (x >= edges.left && x <= edges.right && y >= edges.down && y <= edges.up)
        *light = glms_vec4_muladds(sample(painter, glm_percent(edges.left, edges.right, x),
                                          glm_percent(edges.up, edges.down, y)),
                                   1 - light->w, *light);
}

static void paint_eye(const Painter *painters, unsigned count, VrField field, vec4s behind,
                      const Tables *tables, FrameImage *out, int side) {
    uint32_t width = out->width / VR_SIDES;
    for (uint32_t y = 0; y < out->height; y++) {
        uint8_t *pixel = out->pixels + 4 * ((size_t)y * out->width + side * width);
        for (uint32_t x = 0; x < width; x++, pixel += 4) {
            vec3s way = {{glm_lerp(field.left, field.right, (x + 0.5F) / width),
                          glm_lerp(field.up, field.down, (y + 0.5F) / out->height), -1}};
            vec4s light = glms_vec4_zero();
            for (unsigned i = count; i > 0 && light.w < 1; i--)
                paint(&painters[i - 1], way, &light);
            light = glms_vec4_muladds(behind, 1 - light.w, light);
            for (int channel = 0; channel < 3; channel++)
                pixel[channel] =
                    tables->bytes[lrintf(glm_clamp_zo(light.raw[channel]) * LIGHT_STEPS)];
            pixel[3] = 255;
        }
    }
}

static Painter make_painter(const Sheet *sheet, const FrameImage *image, VrPose eye,
                            const Tables *tables) {
    eye = vr_pose_join(vr_pose_invert(sheet->pose), eye);
    return (Painter){sheet,
                     image,
                     glms_quat_mat3(eye.turn),
                     sheet->projects ? (vec3s){{0, 0, 1}} : eye.place,
                     tables,
                     memcmp(image->pixels, image->pixels + 4, image->size - 4) == 0};
}

FrameImage *composition_draw(const Composition *composition, const VrEye eyes[VR_SIDES],
                             VkExtent2D size, CompositionSource *source, void *context) {
    Tables tables;
    for (int byte = 0; byte < 256; byte++)
        tables.lights[byte] =
            byte <= 10 ? byte / 255.F / 12.92F : powf((byte / 255.F + 0.055F) / 1.055F, 2.4F);
    for (int step = 0; step <= LIGHT_STEPS; step++)
        tables.bytes[step] = composition_encode((float)step / LIGHT_STEPS);
    FrameImage *out = frame_image_create(FRAME_IMAGE_PIXELS, VR_SIDES * size.width, size.height, 1);
    for (int side = 0; side < VR_SIDES; side++) {
        Painter painters[COMPOSITION_LAYERS];
        for (unsigned i = 0; i < composition->counts[side]; i++) {
            const Sheet *sheet = &composition->sheets[side][i];
            painters[i] = make_painter(sheet, source(context, sheet->part.swapchain),
                                       eyes[side].pose, &tables);
        }
        paint_eye(painters, composition->counts[side], eyes[side].field,
                  composition->shows_room ? room_light : glms_vec4_zero(), &tables, out, side);
    }
    return out;
}
