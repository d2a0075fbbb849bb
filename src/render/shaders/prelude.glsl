// The names that frame/frame.h promises a shader. FRAME_OPTIONS has the bits of RenderVariant.
// No branch depends on a uniform alone, which lavapipe 22.3 cannot bear.

#define FRAME_BLOCK(n) layout(std140, set = 0, binding = n)
#define FRAME_TEXTURE(n) layout(set = 1, binding = n)
#if FRAME_OPTIONS & 1
#define FRAME_EXACT 0
#else
#define FRAME_EXACT 1
#endif
#define FRAME_CUTS_AWAY (FRAME_OPTIONS & 2)
#define FRAME_COVERAGE (FRAME_OPTIONS & 4)
#define FRAME_MOTION (FRAME_OPTIONS & 8)
#define FRAME_READS_TARGET (FRAME_OPTIONS >> 7 & 1)

layout(push_constant) uniform FrameConstants {
    mat4 frame_rows;
#if FRAME_MOTION
    mat3x4 frame_earlier_rows; // The last picture's projection, without its z.
#else
    vec4 frame_screen;   // The viewport's corner, and the inverse of its size.
    vec4 frame_cone;     // What is cut away: its middle, and the inverse of its radii, in pixels.
    vec2 frame_reach;    // How far the cone reaches, and the sphere round the eye.
    float frame_least_alpha;
    int frame_screen_textures;
#endif
    vec2 frame_limit;    // What is nearer than y has x times the difference taken from its shift.
    vec2 frame_pixel_size;
};

#if FRAME_EXACT
const vec2 frame_pixel = vec2(1);
#else
#define frame_pixel frame_pixel_size
#endif

#if FRAME_VERTEX

#if FRAME_MOTION
FRAME_BLOCK(4) uniform FrameEarlier {
    vec4 frame_earlier_matrices[FRAME_BLOCK_SIZE / 16];
};
layout(location = 13) out vec3 frame_places[2]; // The x, y and w of now, and of the last picture.
vec4 frame_tracked = vec4(0);
bool frame_projected = false;
#endif

void frame_track(int row, vec4 position) {
#if FRAME_MOTION
    frame_tracked = vec4(position * mat3x4(frame_earlier_matrices[row], frame_earlier_matrices[row + 1],
                                           frame_earlier_matrices[row + 2]), 1);
#endif
}

vec4 frame_project(vec4 position) {
    vec4 clip = position * frame_rows;
#if !FRAME_EXACT
    // A corner that is out of sight is left alone, or it would bend the whole of a large triangle.
    float seen = clamp(3.0 - 2.0 * max(abs(clip.x), abs(clip.y)) / max(clip.w, 1e-20), 0.0, 1.0);
    clip.x += seen * float(clip.w > 0.0) * frame_limit.x * min(clip.w - frame_limit.y, 0.0);
#endif
#if FRAME_MOTION
    if (!frame_projected) {
        frame_places[0] = clip.xyw;
        frame_places[1] = mix(position, frame_tracked, frame_tracked.w) * frame_earlier_rows;
    }
    frame_projected = true;
#endif
    return clip;
}

vec4 frame_project(vec3 position) {
    return frame_project(vec4(position, 1));
}

#else

#if FRAME_CUTS_AWAY || FRAME_MOTION
#define FRAME_EARLY_DEPTH
#else
#define FRAME_EARLY_DEPTH layout(early_fragment_tests) in;
#endif

#if FRAME_MOTION
layout(location = 13) in vec3 frame_places[2];
#endif
layout(location = 0) out vec4 frame_color;
#if FRAME_DUAL_SOURCE
layout(location = 0, index = 1) out vec4 frame_factor;
#endif

vec2 frame_coord() {
    return gl_FragCoord.xy * frame_pixel;
}

vec2 frame_device_coord() {
#if FRAME_MOTION
    return frame_places[0].xy / frame_places[0].z;
#else
    return 2.0 * (gl_FragCoord.xy - frame_screen.xy) * frame_screen.zw - 1.0;
#endif
}

#if FRAME_READS_TARGET
layout(input_attachment_index = 0, set = 3, binding = 0) uniform subpassInput frame_under;
#define frame_target() subpassLoad(frame_under)
#else
#define frame_target() vec4(0)
#endif

vec4 frame_fetch(sampler2D image, vec2 place, ivec2 size) {
#if !FRAME_EXACT
    ivec2 true_size = textureSize(image, 0);
    place *= vec2(true_size) / vec2(size);
    size = true_size;
#endif
    return texelFetch(image, clamp(ivec2(place), ivec2(0), size - 1), 0);
}

vec4 frame_sample(sampler2D image, vec2 uv, float bias) {
    return texture(image, uv, bias);
}

vec2 frame_place(int which, vec2 texels, vec2 size) {
#if FRAME_EXACT || FRAME_MOTION
    return texels;
#else
    vec2 here = (gl_FragCoord.xy - frame_screen.xy) * frame_screen.zw * size;
    return mix(texels, here, bvec2((frame_screen_textures >> which & 1) != 0));
#endif
}

// 1 up to `edge`, and 0 from 1 on.
float frame_inside(float edge, float x) {
    return 1.0 - smoothstep(edge, 1.0, x);
}

void frame_output(vec4 color, float alpha) {
#if FRAME_MOTION
    vec3 now = frame_places[0], before = frame_places[1];
    color = vec4(now.xy / now.z - before.xy / before.z, 0, 0);
#elif FRAME_CUTS_AWAY
    float distance = 1.0 / gl_FragCoord.w;
    float cone = frame_inside(0.7, length((gl_FragCoord.xy - frame_cone.xy) * frame_cone.zw)) *
                 frame_inside(0.9, distance / frame_reach.x);
    float sphere = frame_inside(0.6, distance / frame_reach.y);
    ivec2 at = ivec2(gl_FragCoord.xy);
    int mixed = at.x ^ at.y, order = (mixed & 1) << 3 | (at.y & 1) << 2 | (mixed & 2) | (at.y & 2) >> 1;
    if (max(cone, sphere) * 16.0 > order + 0.5)
        discard;
#elif FRAME_COVERAGE
    color.a = max(alpha, frame_least_alpha);
#endif
    frame_color = color;
#if FRAME_DUAL_SOURCE
    frame_factor = vec4(alpha);
#endif
}

#endif
