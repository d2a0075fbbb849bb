/* Chooses a draw's pipeline: its own if that is ready, and otherwise its general shader's. */
#include "render/pipeline.h"

#include <string.h>

/* As shaders/general.glsl declares it. */
typedef struct Record {
    uint32_t constants[FRAME_CONSTANTS];
    uint32_t attributes[FRAME_ATTRIBUTES], stride;
} Record;

enum { RECORD_SIZE = 1024, RECORDS = RENDER_GENERAL_ROOM / RECORD_SIZE - 1 };
_Static_assert(sizeof(Record) <= RECORD_SIZE && FRAME_CONSTANTS == 224, "As the shader has it");

void render_set_shaders(Renderer *renderer, RenderShaders mode) {
    VkPhysicalDeviceProperties device = render_device_properties(renderer);
    if (mode == RENDER_SHADERS_AUTO)
        mode = device.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU ? RENDER_SHADERS_WAIT
                                                                : RENDER_SHADERS_BACKGROUND;
    renderer->generals.mode = mode;
}

void render_generals_release(RenderGenerals *generals) {
    array_each(shader, &generals->expected) {
        frame_shader_release(*shader);
    }
    free((void *)generals->expected.items);
    free(generals->variants.items);
    map_clear(&generals->records, NULL);
}

void render_expect(Renderer *renderer, const Frame *frame) {
    RenderGenerals *generals = &renderer->generals;
    for (size_t i = 0; i < frame->expected.count; i++) {
        bool known = generals->expected.count == RENDER_GENERALS_EXPECTED;
        array_each(shader, &generals->expected) {
            known |= (*shader)->hash == frame->expected.items[i]->hash;
        }
        if (!known) {
            array_push(&generals->expected, frame_shader_retain(frame->expected.items[i]));
            generals->variants.count = 0;
        }
    }
}

/* Where state is dynamic, one pipeline serves every draw of a general shader. */
static bool get_general(Renderer *renderer, FrameShader *shader, const FrameState *state,
                        RenderVariant variant, RenderHaste haste, VkPipeline *pipeline,
                        Error *error) {
    variant.options |= RENDER_GENERAL;
    return render_workshop_get(renderer, shader, renderer->dynamic_state.cull_mode ? NULL : state,
                               &variant, haste, pipeline, error);
}

/* Sets the workers to all the general shaders that are expected, once for each variant. */
static bool foresee(Renderer *renderer, const RenderVariant *variant, Error *error) {
    RenderGenerals *generals = &renderer->generals;
    array_each(known, &generals->variants) {
        if (!memcmp(known, variant, sizeof *variant))
            return true;
    }
    array_push(&generals->variants, *variant);
    array_each(shader, &generals->expected) {
        VkPipeline pipeline;
        if (!get_general(renderer, *shader, &(FrameState){0}, *variant, RENDER_SOMETIME, &pipeline,
                         error))
            return false;
    }
    return true;
}

bool render_foresee(Renderer *renderer, unsigned options, unsigned samples, Error *error) {
    bool reads = render_feedback_offered(renderer, options, samples);
    const RenderVariant scene = {
        {RENDER_COLOR_FORMAT, RENDER_DEPTH_FORMAT, MAX(samples, 1), .reads_color = reads}, options};
    const RenderVariant blended = {scene.targets, options | (reads ? RENDER_READS_TARGET : 0)};
    const RenderVariant copy = {{RENDER_COLOR_FORMAT, .samples = 1}, options};
    return renderer->generals.mode != RENDER_SHADERS_BACKGROUND ||
           (foresee(renderer, &scene, error) && foresee(renderer, &blended, error) &&
            foresee(renderer, &copy, error));
}

/* Where the shader's record lies, at the end of the batch's buffer; NULL if there is no room. */
static uint8_t *find_record(Renderer *renderer, RenderBatch *batch, const FrameShader *shader) {
    RenderGenerals *generals = &renderer->generals;
    if (generals->serial != renderer->serial) {
        map_clear(&generals->records, NULL);
        generals->set = VK_NULL_HANDLE;
        generals->serial = renderer->serial;
    }
    uint8_t *place = map_get(&generals->records, shader->hash);
    if (place || generals->records.count == RECORDS ||
        batch->buffer.size > renderer->limits.maxStorageBufferRange)
        return place;
    Record record = {.stride = shader->layout.stride / sizeof(uint32_t)};
    for (unsigned i = 0; i < FRAME_ATTRIBUTES; i++)
        record.attributes[i] = shader->layout.attributes[i].format |
                               shader->layout.attributes[i].offset / sizeof(uint32_t) << 8;
    memcpy(record.constants, shader->constants, sizeof record.constants);
    place = batch->buffer.bytes +
            (batch->buffer.size / RECORD_SIZE - 1 - generals->records.count) * RECORD_SIZE;
    map_put(&generals->records, shader->hash, place);
    return memcpy(place, &record, sizeof record);
}

static bool create_set(Renderer *renderer, RenderBatch *batch, VkDescriptorSet *set, Error *error) {
    VkDescriptorBufferInfo buffer = {batch->buffer.buffer, 0, RECORD_SIZE};
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .descriptorCount = 1,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
                                  .pBufferInfo = &buffer};
    if (!render_set_create(renderer, batch, RENDER_SET_GENERAL, write, set, error))
        return false;
    buffer.range = VK_WHOLE_SIZE;
    write.dstSet = *set;
    write.dstBinding = 1;
    write.descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    vkUpdateDescriptorSets(renderer->device, 1, &write, 0, NULL);
    return true;
}

static bool bind_record(Renderer *renderer, RenderBatch *batch, const uint8_t *record,
                        Error *error) {
    VkDescriptorSet *set = &renderer->generals.set;
    if (!*set && !create_set(renderer, batch, set, error))
        return false;
    vkCmdBindDescriptorSets(batch->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                            renderer->pipeline_layout, RENDER_SET_GENERAL, 1, set, 1,
                            &(uint32_t){record - batch->buffer.bytes});
    return true;
}

/* Sets `*record` if the pipeline is the general shader's. It may find none. */
static bool choose_without_waiting(Renderer *renderer, RenderBatch *batch,
                                   const FrameMaterial *material, const RenderVariant *variant,
                                   VkPipeline *pipeline, const uint8_t **record, Error *error) {
    FrameShader *shader = material->shader;
    bool only_general = renderer->generals.mode == RENDER_SHADERS_GENERAL;
    if (!only_general && (!render_workshop_get(renderer, shader, &material->state, variant,
                                               RENDER_SOON, pipeline, error) ||
                          !foresee(renderer, variant, error)))
        return false;
    if (*pipeline)
        return true;
    if (!get_general(renderer, shader->general, &material->state, *variant,
                     only_general ? RENDER_NOW : RENDER_SOON, pipeline, error))
        return false;
    *record = *pipeline ? find_record(renderer, batch, shader) : NULL;
    if (!*record)
        *pipeline = VK_NULL_HANDLE;
    return true;
}

bool render_bind_material(Renderer *renderer, RenderBatch *batch, const FrameMaterial *material,
                          const RenderVariant *variant, VkPipeline *bound, Error *error) {
    VkPipeline pipeline = VK_NULL_HANDLE;
    const uint8_t *record = NULL;
    if (renderer->generals.mode != RENDER_SHADERS_WAIT && material->shader->general &&
        !choose_without_waiting(renderer, batch, material, variant, &pipeline, &record, error))
        return false;
    if (!pipeline && !render_pipeline(renderer, material, variant, &pipeline, error))
        return false;
    if (pipeline != *bound)
        vkCmdBindPipeline(batch->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    *bound = pipeline;
    renderer->stats.batches++;
    if (!record)
        return true;
    renderer->stats.general_batches++;
    if (renderer->dynamic_state.cull_mode)
        render_set_state(renderer, batch->commands, &material->state);
    return bind_record(renderer, batch, record, error);
}

RenderStats render_stats(const Renderer *renderer) {
    return renderer->stats;
}
