#include "present/openxr/composition.h"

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

/* One eye's view of one sheet. */
typedef struct Painter {
    const Sheet *sheet;
    const FrameImage *image;
    mat3s turn; /* From the eye's axes to the sheet's, */
    vec3s eye;  /* in which the eye is here. */
    const float *lights;
} Painter;

static vec4s texel(const Painter *painter, int x, int y) {
    XrRect2Di part = painter->sheet->part.imageRect;
    x = part.offset.x + MIN(MAX(x, 0), part.extent.width - 1);
    y = part.offset.y + MIN(MAX(y, 0), part.extent.height - 1);
    const uint8_t *bytes = painter->image->pixels + 4 * ((size_t)y * painter->image->width + x);
    const float *lights = painter->lights;
    return (vec4s){{lights[bytes[0]], lights[bytes[1]], lights[bytes[2]],
                    painter->sheet->blends ? bytes[3] / 255.F : 1}};
}

/* Only the front of a quad is seen. */
static void paint(const Painter *painter, vec3s way, vec4s *light) {
    way = glms_mat3_mulv(painter->turn, way);
    if (painter->eye.z <= 0 || way.z >= 0)
        return;
    VrField edges = painter->sheet->edges;
    float distance = painter->eye.z / -way.z;
    float u = (painter->eye.x + way.x * distance - edges.left) / (edges.right - edges.left);
    float v = (painter->eye.y + way.y * distance - edges.up) / (edges.down - edges.up);
    if (!(u >= 0 && u <= 1 && v >= 0 && v <= 1))
        return;
    XrExtent2Di size = painter->sheet->part.imageRect.extent;
    u = u * (float)size.width - 0.5F;
    v = v * (float)size.height - 0.5F;
    int x = (int)floorf(u), y = (int)floorf(v);
    vec4s own = glms_vec4_lerp(
        glms_vec4_lerp(texel(painter, x, y), texel(painter, x + 1, y), u - x),
        glms_vec4_lerp(texel(painter, x, y + 1), texel(painter, x + 1, y + 1), u - x), v - y);
    *light = glms_vec4_add(own, glms_vec4_scale(*light, 1 - own.w));
}

static void paint_eye(const Painter *painters, unsigned count, VrField field, vec4s behind,
                      FrameImage *out, int side) {
    uint32_t width = out->width / VR_SIDES;
    for (uint32_t y = 0; y < out->height; y++) {
        uint8_t *pixel = out->pixels + 4 * ((size_t)y * out->width + side * width);
        for (uint32_t x = 0; x < width; x++, pixel += 4) {
            vec3s way = {{glm_lerp(field.left, field.right, (x + 0.5F) / width),
                          glm_lerp(field.up, field.down, (y + 0.5F) / out->height), -1}};
            vec4s light = behind;
            for (unsigned i = 0; i < count; i++)
                paint(&painters[i], way, &light);
            for (int channel = 0; channel < 3; channel++)
                pixel[channel] = composition_encode(light.raw[channel]);
            pixel[3] = 255;
        }
    }
}

FrameImage *composition_draw(const Composition *composition, const VrEye eyes[VR_SIDES],
                             VkExtent2D size, CompositionSource *source, void *context) {
    float lights[256];
    for (int byte = 0; byte < 256; byte++)
        lights[byte] =
            byte <= 10 ? byte / 255.F / 12.92F : powf((byte / 255.F + 0.055F) / 1.055F, 2.4F);
    FrameImage *out = frame_image_create(FRAME_IMAGE_PIXELS, VR_SIDES * size.width, size.height, 1);
    for (int side = 0; side < VR_SIDES; side++) {
        Painter painters[COMPOSITION_LAYERS];
        for (unsigned i = 0; i < composition->counts[side]; i++) {
            const Sheet *sheet = &composition->sheets[side][i];
            VrPose eye = vr_pose_join(vr_pose_invert(sheet->pose), eyes[side].pose);
            painters[i] =
                (Painter){sheet, source(context, sheet->part.swapchain), glms_quat_mat3(eye.turn),
                          sheet->projects ? (vec3s){{0, 0, 1}} : eye.place, lights};
        }
        paint_eye(painters, composition->counts[side], eyes[side].field,
                  composition->shows_room ? room_light : glms_vec4_zero(), out, side);
    }
    return out;
}
