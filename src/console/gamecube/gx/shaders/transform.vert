// The transform unit: position, lighting and texture coordinates. shader.c declares the inputs, and
// defines the names in capitals that registers.inc does not; RUN_STAGES calls light_channel and
// generate_coord.

struct Light {
    ivec4 color; // In w.
    vec4 words[3]; // Four vectors of three: angle and distance terms, position, direction.
};

FRAME_BLOCK(BLOCK_MATRICES) uniform Matrices {
    vec4 rows[FRAME_BLOCK_SIZE / 16]; // In slots of six: a matrix, and the one for its normals.
};
FRAME_BLOCK(BLOCK_LIGHTS) uniform Lights {
    vec4 post_rows[64];
    Light lights[8];
};
FRAME_BLOCK(BLOCK_VERTEX) uniform Vertex {
    ivec2 ambient, material;
    vec2 half_size;
    vec2 viewport;
    vec4 coord_settings[8]; // The scales of s and t, and the step across a line.
    vec4 clip_box, depth_range, depth_plane, view_plane; // See GxDepthBlock.
    vec4 last_normals[3];
};

layout(location = 0) out vec4 channels[2];
layout(location = 2) out vec3 coords[COORD_SLOTS]; // In texels, before division.
#if HAS_OWN_DEPTH
layout(location = 10) out vec4 beyond_sides; // 1 for each plane that the vertex is outside.
layout(location = 11) out vec4 own_depth; // The same for near and far, then depth times w, and w.
layout(location = 12) flat out vec3 frozen;
#endif
#if FRAME_EXACT
layout(location = 15) out float channel_weight;
#endif
invariant gl_Position;

vec3 view_position, view_normals[3];
vec4 lit[2] = {vec4(0), vec4(0)};
vec3 generated[8];

// 0 is the position's; each coordinate's follows.
int matrix_index(int which) {
    return 6 * int((which < 4 ? matrices0 : which < 8 ? matrices1 : matrices2)[which & 3]);
}

vec3 given_normal(int which) {
    return which >= NORMALS ? vec3(0) : which == 0 ? normal0 : which == 1 ? normal1 : normal2;
}

vec3 latest_normal(int which) {
    return which < NORMALS ? given_normal(which) : last_normals[which].xyz;
}

vec4 given_color(int which) {
    return which >= COLORS ? vec4(255) : vec4(which == 0 ? color0 : color1);
}

vec2 given_coord(int which) {
    vec4 pair = which < 2 ? coords0 : which < 4 ? coords1 : which < 6 ? coords2 : coords3;
    return (HAS_COORDS >> which & 1) == 0 ? vec2(0) : (which & 1) == 0 ? pair.xy : pair.zw;
}

vec3 transform(int first, vec4 v) {
    return vec3(dot(rows[first], v), dot(rows[first + 1], v), dot(rows[first + 2], v));
}

vec3 unit(vec3 v, vec3 otherwise) {
    return mix(otherwise, normalize(v), bvec3(dot(v, v) > 0.0));
}

float ratio(float top, float bottom) {
    return mix(float(top > 0.0), max(top, 0.0) / bottom, bottom != 0.0);
}

vec3 light_position(int index) {
    return vec3(lights[index].words[1].zw, lights[index].words[2].x);
}

vec4 shine(int index, int control) {
    Light light = lights[index];
    vec3 angle_terms = light.words[0].xyz;
    vec3 distance_terms = vec3(light.words[0].w, light.words[1].xy);
    vec3 normal = view_normals[0], direction = light.words[2].yzw;
    vec3 offset = light_position(index) - view_position, toward = unit(offset, normal);
    int diffuse = field_get(control, CHANNEL_DIFFUSE);
    float facing = dot(toward, normal), strength = 1.0;

    if (field_get(control, CHANNEL_ATTENUATION) == ATTENUATION_SPOT) {
        float cosine = max(dot(toward, direction), 0.0), square = dot(offset, offset);
        strength = ratio(dot(angle_terms, vec3(1, cosine, cosine * cosine)),
                         dot(distance_terms, vec3(1, sqrt(square), square)));
    } else if (field_get(control, CHANNEL_ATTENUATION) == ATTENUATION_SPECULAR) {
        // The direction is the half-angle vector, and both polynomials are in its cosine.
        float cosine = step(0.0, facing) * max(dot(normal, direction), 0.0);
        vec3 powers = vec3(1, cosine, cosine * cosine);
        if (diffuse != DIFFUSE_NONE)
            distance_terms = unit(distance_terms, vec3(0));
        strength = ratio(dot(angle_terms, powers), dot(distance_terms, powers));
    }
    if (diffuse != DIFFUSE_NONE)
        strength *= diffuse == DIFFUSE_SIGNED ? facing : max(facing, 0.0);
    return strength * vec4(unpack_rgba(light.color.w));
}

ivec4 light_color(int channel, int control) {
    ivec4 color = flag(control, CHANNEL_VERTEX_MATERIAL) ? ivec4(given_color(channel))
                                                         : unpack_rgba(material[channel]);
    if (!flag(control, CHANNEL_LIT))
        return color;
    vec4 sum = flag(control, CHANNEL_VERTEX_AMBIENT) ? given_color(channel)
                                                     : vec4(unpack_rgba(ambient[channel]));
    int mask = field_get(control, CHANNEL_LIGHTS_LOW);
    mask |= field_get(control, CHANNEL_LIGHTS_HIGH) << 4;
    for (int i = 0; i < 8 && mask >> i != 0; i++)
        if ((mask >> i & 1) != 0)
            sum += shine(i, control);
    ivec4 light = ivec4(clamp(sum, 0.0, 255.0));
    return color * (light + (light >> 7)) >> 8;
}

void light_channel(int channel, int color_control, int alpha_control) {
    lit[channel] =
        vec4(light_color(channel, color_control).rgb, light_color(channel, alpha_control).a);
}

vec3 texgen_source(int row) {
    if (row >= SOURCE_COORD && row < SOURCE_COORD + 8)
        return vec3(given_coord(row - SOURCE_COORD), 1);
    return row == SOURCE_POSITION   ? position
           : row == SOURCE_NORMAL   ? given_normal(0)
           : row == SOURCE_TANGENT  ? given_normal(1)
           : row == SOURCE_BINORMAL ? given_normal(2)
                                    : vec3(0, 0, 1);
}

vec3 matrix_coord(int index, int control, int post) {
    vec4 source = vec4(texgen_source(field_get(control, TEXGEN_SOURCE)), 1);
    if (!flag(control, TEXGEN_THREE_INPUTS))
        source.z = 1.0;
    int first = matrix_index(1 + index);
    vec3 coord = transform(first, source);
    if (!flag(control, TEXGEN_PROJECTED))
        coord.z = 1.0;
    if (DUAL_TEXTURE != 0) {
        source = vec4(flag(post, POST_NORMALIZE) ? unit(coord, coord) : coord, 1);
        first = field_get(post, POST_MATRIX);
        coord = vec3(dot(post_rows[first], source), dot(post_rows[first + 1 & 63], source),
                     dot(post_rows[first + 2 & 63], source));
    }
    // The hardware's answer to a divisor of zero.
    return mix(coord, vec3(clamp(coord.xy / 2.0, -1.0, 1.0), 1), bvec3(coord.z == 0.0));
}

void generate_coord(int index, int control, int post) {
    int type = field_get(control, TEXGEN_TYPE);
    if (type == TEXGEN_MATRIX) {
        generated[index] = matrix_coord(index, control, post);
    } else if (type == TEXGEN_EMBOSS) {
        vec3 toward =
            normalize(light_position(field_get(control, TEXGEN_EMBOSS_LIGHT)) - view_position);
        int source = field_get(control, TEXGEN_EMBOSS_SOURCE);
        generated[index] = (source < index ? generated[source] : vec3(0, 0, 1)) +
                           vec3(dot(toward, view_normals[1]), dot(toward, view_normals[2]), 0);
    } else {
        generated[index] = vec3(lit[type - TEXGEN_COLOR & 1].rg / 255.0, 1);
    }
}

// Moves a corner of a line or point out to its place, and returns how far its coordinates step.
// A line widens along one axis only: the one along which it runs less.
vec2 widen() {
    int corner = int(far_end.w) & 3;
    vec2 side = vec2(corner & 1, corner >> 1);
    // A replay may be scaled more one way than the other, and a point is to stay square.
    vec2 reach = half_size * frame_pixel / frame_pixel.y * gl_Position.w;
    if (SHAPE == SHAPE_POINT) {
        gl_Position.xy += (2.0 * side - 1.0) * reach;
        return side;
    }
    int first = 6 * (int(far_end.w) >> 2);
    vec4 other = frame_project(transform(first, vec4(far_end.xyz, 1)));
    vec2 run = abs(other.xy * gl_Position.w - gl_Position.xy * other.w) * viewport;
    vec2 across = run.x > run.y ? vec2(0, 1) : vec2(1, 0);
    gl_Position.xy += (2.0 * side.y - 1.0) * across * reach;
    return vec2(side.y, 0);
}

#if HAS_OWN_DEPTH
// The frozen plane stays where it is in the scene when another view replays it.
vec3 frozen_plane() {
    if (FRAME_EXACT != 0)
        return depth_plane.xyz;
    const mat4 axes = mat4(1);
    vec4 plane = view_plane * inverse(mat4(frame_project(axes[0]), frame_project(axes[1]),
                                           frame_project(axes[2]), frame_project(axes[3])));
    return vec3(0, 0, depth_range.x) - depth_range.y * plane.xyw / plane.z;
}

// With clipping off, a triangle is dropped only if all of it is outside one plane.
void pass_depth() {
    vec4 clip = gl_Position;
    bool unclipped = (OWN_DEPTH & OWN_DEPTH_UNCLIPPED) != 0;
    vec4 inside = (clip.xyxy - clip_box * clip.w) * vec4(1, 1, -1, -1);
    beyond_sides = vec4(lessThan(inside, vec4(0))) * float(unclipped && FRAME_EXACT != 0);
    own_depth = vec4(vec2(clip.z > clip.w, clip.z < 0.0) * float(unclipped),
                     dot(depth_range.xy, clip.wz), clip.w);
    frozen = frozen_plane();
    gl_Position.z = mix(clip.z, clip.w / 2.0, unclipped);
}
#endif

void main() {
    int first = matrix_index(0);
    view_position = transform(first, vec4(position, 1));
    frame_track(first, vec4(position, 1));
    gl_Position = frame_project(view_position);
    mat3 normal_matrix = mat3(rows[first + 3].xyz, rows[first + 4].xyz, rows[first + 5].xyz);
    view_normals[0] = unit(latest_normal(0) * normal_matrix, vec3(0));
    view_normals[1] = latest_normal(1) * normal_matrix;
    view_normals[2] = latest_normal(2) * normal_matrix;

    RUN_STAGES

    vec2 steps = SHAPE == SHAPE_TRIANGLE ? vec2(0) : widen();
#if HAS_OWN_DEPTH
    pass_depth();
#endif
    channels = lit;
#if FRAME_EXACT
    // Colours run evenly across the screen, with no perspective. Unlike `noperspective`, weighing
    // them by distance keeps them between the corners' even if one is behind the eye.
    channel_weight = abs(gl_Position.w);
    channels[0] *= channel_weight;
    channels[1] *= channel_weight;
#endif
    coords[0] = vec3(0, 0, 1);
    for (int i = 0; i < TEXGENS; i++) {
        vec2 coord = generated[i].xy;
        if (SHAPE != SHAPE_TRIANGLE)
            coord += steps * coord_settings[i].z;
        coords[i] = vec3(coord * coord_settings[i].xy, generated[i].z);
    }
}
