/* The pipeline is written once, in shaders/. A state's shader is that text behind its key. */
#include "console/n64/rdp/recorder.h"

extern const char rdp_glsl_registers[], rdp_glsl_common[], rdp_glsl_vertex[], rdp_glsl_texture[],
    rdp_glsl_pixel[], rdp_glsl_tool[];

enum { INPUT_POSITION, INPUT_COORDS, INPUT_COLOR, INPUT_TAGS, INPUT_MORE, SHADER_COST = 256 << 10 };

static FrameLayout layout_of(bool model) {
    FrameLayout layout = {0};
    frame_layout_add(&layout, INPUT_POSITION, FRAME_FORMAT_FLOAT3);
    frame_layout_add(&layout, INPUT_COORDS, FRAME_FORMAT_FLOAT2);
    frame_layout_add(&layout, INPUT_COLOR, FRAME_FORMAT_BYTE4);
    frame_layout_add(&layout, model ? INPUT_TAGS : INPUT_MORE,
                     model ? FRAME_FORMAT_BYTE4 : FRAME_FORMAT_FLOAT4);
    return layout;
}

static void write_common(FrameSource *source) {
    frame_source_fields(source, rdp_glsl_registers);
    fputs(rdp_glsl_common, source->file);
}

static void write_vertex_text(FrameSource *source) {
    frame_source_input(source, INPUT_POSITION, "vec3", "position");
    frame_source_input(source, INPUT_COORDS, "vec2", "given_coords");
    frame_source_input(source, INPUT_COLOR, "uvec4", "color");
    frame_source_input(source, INPUT_TAGS, "uvec4", "tags");
    frame_source_input(source, INPUT_MORE, "vec4", "more");
    fputs(rdp_glsl_vertex, source->file);
}

static void write_vertex(FrameSource *source, const void *words) {
    const RdpKey *key = words;
    write_common(source);
    frame_source_define(source, "TRAITS", &key->traits);
    write_vertex_text(source);
}

static void write_fragment(FrameSource *source, const void *words) {
    const RdpKey *key = words;
    write_common(source);
    fprintf(source->file, "#define WRITES_DEPTH %u\n", field_get(key->traits, TRAIT_FLAT_DEPTH));
    frame_source_define(source, "TRAITS", &key->traits);
    frame_source_define(source, "LOWER_MODES", &key->modes[0]);
    frame_source_define(source, "UPPER_MODES", &key->modes[1]);
    frame_source_define(source, "FIRST_COLOR", &key->terms[0][0]);
    frame_source_define(source, "FIRST_ALPHA", &key->terms[0][1]);
    frame_source_define(source, "LAST_COLOR", &key->terms[1][0]);
    frame_source_define(source, "LAST_ALPHA", &key->terms[1][1]);
    fputs(rdp_glsl_texture, source->file);
    fputs(rdp_glsl_pixel, source->file);
}

static void write_tool_vertex(FrameSource *source, const void *variant) {
    (void)variant;
    write_common(source);
    fputs("#define TRAITS 0\n", source->file);
    write_vertex_text(source);
}

static void write_tool_fragment(FrameSource *source, const void *words) {
    const uint32_t *variant = words;
    write_common(source);
    fprintf(source->file, "#define WRITES_DEPTH %d\n",
            field_get(*variant, TOOL_KIND) == TOOL_DEPTHS);
    frame_source_define(source, "VARIANT", variant);
    fputs(rdp_glsl_tool, source->file);
}

static FrameShader *find(Rdp *rdp, const FrameProgram *program, bool model, const void *key,
                         size_t size) {
    FrameShaders *shaders = &rdp->recorder->shaders;
    FrameLayout layout = layout_of(model);
    size_t before = shaders->by_key.count;
    FrameShader *shader = frame_shaders_find(shaders, program, &layout, key, size);
    rdp_may_record(rdp, (shaders->by_key.count - before) * SHADER_COST);
    return shader;
}

FrameShader *rdp_shader(Rdp *rdp, const RdpKey *key) {
    static const FrameProgram program = {write_vertex, write_fragment};
    return find(rdp, &program, field_get(key->traits, TRAIT_SHAPE) == RDP_MODEL, key, sizeof *key);
}

FrameShader *rdp_tool_shader(Rdp *rdp, uint32_t variant) {
    static const FrameProgram program = {write_tool_vertex, write_tool_fragment};
    return find(rdp, &program, false, &variant, sizeof variant);
}
