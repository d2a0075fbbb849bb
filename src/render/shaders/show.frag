// A picture as it is shown: warped, scaled, sharpened and dimmed. compose.c sets the constants.

layout(location = 0) in vec2 uv;
FRAME_TEXTURE(0) uniform sampler2D picture;

#define warp mat3(frame_rows)
#define part frame_rows[3].xy
#define brightness frame_rows[3].z
#define sharpness frame_rows[3].w
#define least_alpha frame_screen.x
#define decodes frame_screen.y
#define blocky frame_screen.z
#define gamma frame_screen.w
#define side_alpha int(frame_cone.x)
#define crack_alphas ivec2(frame_cone.yz)

vec2 size;

vec4 fetch(ivec2 at) {
    return texelFetch(picture, clamp(at, ivec2(0), ivec2(size) - 1), 0);
}

ivec4 to_levels(vec4 values) {
    return ivec4(255.0 * values + 0.5);
}

// See FrameFilters.
vec4 close_crack(ivec2 at) {
    vec4 own = fetch(at);
    if (all(notEqual(to_levels(own).aa, crack_alphas)))
        return own;
    for (int axis = 0; axis < 2; axis++) {
        ivec2 step = ivec2(axis, 1 - axis);
        vec4 before = fetch(at - step);
        if (to_levels(before).a == side_alpha && to_levels(fetch(at + step)).a == side_alpha)
            return before;
    }
    return own;
}

// Whether some of the four texels round a place could be a crack's sides, and some not.
bool near_crack(vec2 place) {
    bvec4 sides = equal(to_levels(textureGather(picture, place, 3)), ivec4(side_alpha));
    return any(sides) && !all(sides);
}

vec4 tap(vec2 texels) {
    texels = clamp(texels, vec2(0.5), part * size - 0.5);
    vec4 color = textureLod(picture, texels / size, 0.0);
#ifdef FILTERS
    int count = side_alpha != 0 && near_crack(texels / size) ? 4 : 0;
    for (int i = 0; i < count; i++) {
        ivec2 at = ivec2(texels - 0.5) + ivec2(i & 1, i >> 1);
        vec2 weights = 1.0 - abs(vec2(at) + 0.5 - texels);
        color += (close_crack(at) - fetch(at)) * weights.x * weights.y;
    }
    color = max(color, 0.0);
#endif
    return color;
}

// Takes the neighbours' mean away, as far as the pixel's surroundings leave room for: most where
// contrast is low, and not at all at an edge that already spans the whole range.
vec3 sharpen(vec3 middle, vec2 texels, vec2 step) {
    vec3 a = tap(texels - vec2(step.x, 0)).rgb, b = tap(texels + vec2(step.x, 0)).rgb;
    vec3 c = tap(texels - vec2(0, step.y)).rgb, d = tap(texels + vec2(0, step.y)).rgb;
    vec3 least = min(middle, min(min(a, b), min(c, d))), most = max(middle, max(max(a, b), max(c, d)));
    vec3 room = sqrt(clamp(min(least, 1.0 - most) / max(most, 1.0 / 256.0), 0.0, 1.0));
    return clamp(middle + (middle - (a + b + c + d) / 4.0) * room * 3.0 * sharpness, 0.0, 1.0);
}

vec3 to_linear(vec3 c) {
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));
}

void main() {
    vec3 place = warp * vec3(2.0 * uv - 1.0, 1);
    vec2 across = place.xy / place.z;
    size = vec2(textureSize(picture, 0));
    vec2 texels = (across + 1.0) / 2.0 * part * size, footprint = fwidth(texels);
    // Whole texels, with an edge between two that is one pixel wide.
    vec2 edge = floor(texels + 0.5);
    texels = mix(texels, edge + clamp((texels - edge) / min(footprint, 1.0), -0.5, 0.5), blocky);

    // Four taps cover a pixel that is up to four texels wide.
    vec2 spread = clamp(footprint - 1.0, vec2(0), footprint / 2.0) / 2.0;
    vec4 color = (tap(texels - spread) + tap(texels + spread) + tap(texels + spread * vec2(1, -1)) +
                  tap(texels - spread * vec2(1, -1))) / 4.0;
#ifdef SHARPENS
    color.rgb = sharpen(color.rgb, texels, max(footprint, 1.0));
#endif
#ifdef FILTERS
    color.rgb = mix(color.rgb, sqrt(color.rgb), gamma);
#endif
    color *= brightness * float(place.z > 0.0 && all(lessThanEqual(abs(across), vec2(1.0001))));
    color.a = max(color.a, least_alpha);

    // The colour is premultiplied, and may glow where nothing is covered.
    float weight = max(max(color.a, color.r), max(max(color.g, color.b), 1.0 / 512.0));
    color.rgb = mix(color.rgb, to_linear(color.rgb / weight) * weight, decodes);
    frame_output(color, 1.0);
}
