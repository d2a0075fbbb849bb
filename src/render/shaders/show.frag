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

vec2 size;

vec4 tap(vec2 texels) {
    return textureLod(picture, clamp(texels, vec2(0.5), part * size - 0.5) / size, 0.0);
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
    color *= brightness * float(place.z > 0.0 && all(lessThanEqual(abs(across), vec2(1.0001))));
    color.a = max(color.a, least_alpha);

    // The colour is premultiplied, and may glow where nothing is covered.
    float weight = max(max(color.a, color.r), max(max(color.g, color.b), 1.0 / 512.0));
    color.rgb = mix(color.rgb, to_linear(color.rgb / weight) * weight, decodes);
    frame_output(color, 1.0);
}
