// Rectangles, triangles that a microcode has projected, and a display list's models.

FRAME_BLOCK(RDP_BLOCK_MATRICES) uniform Matrices {
    vec4 matrices[3 * RDP_MATRICES];
};
FRAME_BLOCK(RDP_BLOCK_FOG) uniform Fog {
    mat3x4 to_camera;
};

// The first two are divided by their weights, which can undo the GPU's perspective.
layout(location = 0) out vec4 weighted_shade;
layout(location = 1) out vec4 weighted_coords; // Then its own weight, and the shade's.
layout(location = 2) flat out vec4 limits;
layout(location = 3) out vec3 seen;

void main() {
    vec4 place = vec4(position, 1);
    seen = vec3(0);
    if (trait(TRAIT_SHAPE) == RDP_MODEL) {
        int row = 3 * int(tags.x);
        frame_track(row, place);
        place.xyz = place * mat3x4(matrices[row], matrices[row + 1], matrices[row + 2]);
        if (has(TRAIT_FOG))
            seen = place * to_camera;
    }
    vec4 clip = frame_project(place);
    if (trait(TRAIT_SHAPE) == RDP_PROJECTED)
        clip *= more.x / clip.w;
    bool hidden = int(tags.y) == (FRAME_EXACT == 1 ? SHOWN_WHOLE : SHOWN_CUT);
    gl_Position = hidden ? vec4(2, 2, 2, 1) : clip;

    // The RDP shades with no perspective. From another view that would make the shading swim.
    float flattening = max(abs(clip.w), 1e-6);
    bool in_space = trait(TRAIT_SHAPE) == RDP_MODEL && FRAME_EXACT == 0;
    float shade_weight = in_space ? 1.0 : flattening;
    float weight = has(TRAIT_AFFINE) && !in_space ? flattening : 1.0;
    weighted_shade = vec4(color) * shade_weight;
    weighted_coords = vec4(given_coords * weight, weight, shade_weight);
    limits = more;
}
