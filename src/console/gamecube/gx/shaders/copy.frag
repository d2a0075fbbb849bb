// A copy from the EFB. The result is what the texture unit would decode from the copy's bytes or,
// for the display, the colours before they become YUV.

FRAME_TEXTURE(0) uniform sampler2D efb;
FRAME_BLOCK(BLOCK_PIXEL) uniform Copy {
    ivec4 source;
    ivec3 weights;
    float line_step;
};

int control = VARIANT, pixel_format = field_get(VARIANT, COPY_PIXEL_FORMAT);
int format = field_get(VARIANT, COPY_FORMAT_HIGH) << 3 | field_get(VARIANT, COPY_FORMAT_LOW);

ivec4 fetch(vec2 at) {
    int top = flag(control, COPY_CLAMP_TOP) ? source.y : 0;
    int bottom = flag(control, COPY_CLAMP_BOTTOM) ? source.y + source.w : GX_EFB_HEIGHT;
    at.y = clamp(at.y, top + frame_pixel.y / 2.0, bottom - frame_pixel.y / 2.0);
    vec4 pixel = frame_fetch(efb, at, ivec2(GX_EFB_WIDTH, GX_EFB_HEIGHT));
    if (pixel_format == PIXEL_DEPTH)
        return unpack_rgba(min(int(pixel.r * GX_DEPTH_RANGE), GX_DEPTH_RANGE - 1) << 8 | 255);
    if (pixel_format == PIXEL_RGBA6)
        return narrow(to_bytes(pixel), ivec4(6));
    return ivec4(to_bytes(pixel).rgb, 255);
}

// The lines that are mixed are the replay's own, or the filter would undo a higher resolution.
ivec4 filtered(vec2 at) {
    vec2 line = vec2(0, frame_pixel.y);
    ivec4 middle = fetch(at);
    ivec3 sum = middle.rgb * weights[1];
    bool adjacent = FRAME_EXACT != 0 && flag(control, COPY_STEPS_BY_ONE) && !flag(control, COPY_HALVE);
    if (flag(control, COPY_MIXES_LINES) && adjacent) {
        // Pixels are shaded in squares of four, so one of the two lines has been fetched already.
        bool lower = (int(gl_FragCoord.y) & 1) != 0;
        float outward = lower ? 1.0 : -1.0;
        ivec3 inner = middle.rgb - ivec3(outward * dFdyFine(vec3(middle.rgb)));
        sum += inner * (lower ? weights[0] : weights[2]) +
               fetch(at + outward * line).rgb * (lower ? weights[2] : weights[0]);
    } else if (flag(control, COPY_MIXES_LINES)) {
        sum += fetch(at - line).rgb * weights[0] + fetch(at + line).rgb * weights[2];
    }
    return ivec4(min(sum >> 6 & 511, 255), middle.a);
}

ivec4 encode(ivec4 c) {
    switch (format) {
    case COPY_R4: return narrow(c.rrrr, ivec4(4));
    case COPY_RA4: return narrow(c.rrra, ivec4(4));
    case COPY_RA8: return c.rrra;
    case COPY_RGB565: return ivec4(narrow(c, ivec4(5, 6, 5, 8)).rgb, 255);
    case COPY_RGB5A3:
        return c.a >= 224 ? ivec4(narrow(c, ivec4(5)).rgb, 255) : narrow(c, ivec4(4, 4, 4, 3));
    case COPY_RGBA8: return c;
    case COPY_A8: return c.aaaa;
    case COPY_G8: return c.gggg;
    case COPY_B8: return c.bbbb;
    case COPY_RG8: return c.rrrg;
    case COPY_GB8: return c.gggb;
    default: return c.rrrr;
    }
}

void main() {
    bool to_display = flag(control, COPY_TO_DISPLAY);
    float line = floor(floor(gl_FragCoord.y) * line_step + 0.5);
    vec2 at = vec2(gl_FragCoord.x, line + 0.5) * frame_pixel;
    ivec4 color;
    if (flag(control, COPY_HALVE) && !to_display) {
        color = ivec4(0);
        for (int i = 0; i < 4; i++)
            color += filtered(source.xy + 2.0 * at + (vec2(i & 1, i >> 1) - 0.5) * frame_pixel);
        color >>= 2;
    } else {
        color = filtered(source.xy + at);
    }
    if (flag(control, COPY_GAMMA)) {
        float gamma = field_get(control, COPY_GAMMA) == 1 ? 1.7 : 2.2;
        color.rgb = ivec3(255.001 * pow(vec3(color.rgb) / 255.0, vec3(1.0 / gamma)));
    }
    if (field_get(control, COPY_TO_YUV) == COPY_YUV && !to_display)
        color.rgb = to_yuv(color.rgb);
    frame_output(vec4(to_display ? color : encode(color)) / 255.0, 1.0);
}
