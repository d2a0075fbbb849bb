#include "render/vet.h"

#include "render/renderer.h"

#include <spirv/unified1/spirv.h>

enum { AT_BOUND = 3, HEADER_WORDS = 5 };

/* What is known of an id. */
typedef struct Id {
    const uint32_t *definition; /* Of a type. */
    uint32_t set, binding;
    bool is_storage;
} Id;

static bool is_offered(SpvCapability capability) {
    static const SpvCapability offered[] = {
        SpvCapabilityMatrix,     SpvCapabilityShader,    SpvCapabilityDerivativeControl,
        SpvCapabilityImageQuery, SpvCapabilityMultiView, SpvCapabilityInputAttachment,
    };
    for (size_t i = 0; i < COUNT_OF(offered); i++)
        if (capability == offered[i])
            return true;
    return false;
}

static SpvOp operation(const uint32_t *instruction) {
    return instruction ? instruction[0] & SpvOpCodeMask : SpvOpNop;
}

static bool is_sampler_2d(const Id *ids, const Id *type) {
    if (operation(type->definition) != SpvOpTypeSampledImage)
        return false;
    /* After the result: the texels' type, the dimensions, and whether depth, arrayed, multisampled.
     */
    const uint32_t *image = ids[type->definition[2]].definition;
    return operation(ids[image[2]].definition) == SpvOpTypeFloat && image[3] == SpvDim2D &&
           !image[4] && !image[5] && !image[6];
}

static bool is_bound(const Id *ids, const uint32_t *variable, unsigned options) {
    const Id *id = &ids[variable[2]], *type = &ids[ids[variable[1]].definition[3]];
    switch (variable[3]) {
    case SpvStorageClassUniformConstant:
        if (operation(type->definition) == SpvOpTypeImage)
            return options & RENDER_READS_TARGET && type->definition[3] == SpvDimSubpassData &&
                   id->set == RENDER_SET_TARGET && id->binding == 0;
        return id->set == RENDER_SET_TEXTURES && id->binding < FRAME_TEXTURES &&
               is_sampler_2d(ids, type);
    case SpvStorageClassUniform:
        if (type->is_storage || id->set == RENDER_SET_GENERAL)
            return options & RENDER_GENERAL;
        return id->set == RENDER_SET_BLOCKS && id->binding < RENDER_BLOCKS &&
               operation(type->definition) == SpvOpTypeStruct;
    case SpvStorageClassStorageBuffer: return options & RENDER_GENERAL;
    default: return true;
    }
}

static void note_decoration(Id *id, const uint32_t *decoration) {
    if (decoration[0] == SpvDecorationDescriptorSet)
        id->set = decoration[1];
    else if (decoration[0] == SpvDecorationBinding)
        id->binding = decoration[1];
    id->is_storage |= decoration[0] == SpvDecorationBufferBlock;
}

/* Decorations come first, and each type before its uses. */
bool render_vet(Bytes code, unsigned options, Error *error) {
    const uint32_t *words = (const void *)code.data, *end = words + code.size / sizeof *words;
    Id *ids = alloc_zeroed(words[AT_BOUND], sizeof *ids);
    bool sound = true;
    for (const uint32_t *at = words + HEADER_WORDS; sound && at < end;
         at += *at >> SpvWordCountShift) {
        SpvOp op = operation(at);
        if (op == SpvOpCapability && !is_offered(at[1]))
            sound =
                error_set(error, ERROR_UNSUPPORTED, "a shader needs SPIR-V's capability %u", at[1]);
        else if (op == SpvOpDecorate)
            note_decoration(&ids[at[1]], at + 2);
        else if (op >= SpvOpTypeVoid && op <= SpvOpTypePointer)
            ids[at[1]].definition = at;
        else if (op == SpvOpVariable && !is_bound(ids, at, options))
            sound = error_set(error, ERROR_UNSUPPORTED,
                              "a shader declares a resource that is not bound");
    }
    free(ids);
    return sound;
}
