/* Draws finished pictures into the images of a window or a compositor. */
#include "render/booth.h"

bool render_output_surface(Renderer *renderer, RenderBatch *batch, const RenderOutput *output,
                           RenderSurface *surface, Error *error) {
    *surface = (RenderSurface){output->image, .format = output->format,
                               .shape = {output->size.width, output->size.height, 1}};
    VkImageViewCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = output->image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = output->format,
                                  .subresourceRange = {render_aspect(output->format), 0, 1, 0, 1}};
    VK_TRY(vkCreateImageView, renderer->device, &info, NULL, &surface->view);
    array_push(&batch->scraps.views, surface->view);
    return true;
}

/* Pictures are already encoded for a display, and such a format would encode them again. */
static bool encodes(VkFormat format) {
    return format == VK_FORMAT_R8G8B8A8_SRGB || format == VK_FORMAT_B8G8R8A8_SRGB;
}

static bool paint(Renderer *renderer, RenderBatch *batch, RenderTargets targets,
                  const RenderPainting *painting, const RenderSurface *source, Error *error) {
    const RenderFinish *finish = &painting->finish;
    const float *part = painting->shown->part;
    FrameFilters filters = painting->shown->filters;
    RenderConstants constants = {
        .projection[3] = {part[0], part[1], finish->brightness, finish->sharpness},
        .words[0] = {!painting->translucent, encodes(targets.color), painting->blocky,
                     filters.gamma},
        .words[1] = {filters.sides, filters.cracks[0], filters.cracks[1]}};
    for (unsigned i = 0; i < 3; i++)
        memcpy(constants.projection[i], finish->warp.raw[i], sizeof(vec3));
    static const RenderTool tools[2][2] = {{RENDER_TOOL_SHOW, RENDER_TOOL_SHARPEN},
                                           {RENDER_TOOL_FILTER, RENDER_TOOL_FILTER_AND_SHARPEN}};
    return render_tool(renderer, batch,
                       tools[filters.gamma || filters.sides][finish->sharpness != 0], targets,
                       painting->area, source, &constants, error);
}

bool render_paint(Renderer *renderer, RenderBatch *batch, const RenderOutput *output,
                  const RenderPainting *paintings, unsigned count, Error *error) {
    const RenderSurface *sources[RENDER_PAINTINGS] = {0};
    for (unsigned i = 0; i < count; i++) {
        const RenderShown *shown = paintings[i].shown;
        if (shown->image)
            sources[i] = render_image_read(renderer, batch, shown->image, shown->lane, error);
        if (shown->image && !sources[i])
            return false;
    }
    RenderSurface target;
    RenderTargets targets = {.clears = true, .external = true};
    if (!render_output_surface(renderer, batch, output, &target, error) ||
        !render_pass_begin(renderer, batch, &target, NULL, &targets, error))
        return false;
    if (!paintings->translucent &&
        (!*sources || paintings->area.offset.x || paintings->area.offset.y))
        vkCmdClearAttachments(
            batch->commands, 1,
            &(VkClearAttachment){VK_IMAGE_ASPECT_COLOR_BIT, .clearValue.color.float32[3] = 1}, 1,
            &(VkClearRect){.rect.extent = output->size, .layerCount = 1});
    for (unsigned i = 0; i < count; i++)
        if (sources[i] && !paint(renderer, batch, targets, &paintings[i], sources[i], error))
            return false;
    vkCmdEndRenderPass(batch->commands);
    return true;
}

bool render_compose(Renderer *renderer, RenderLayer layer, const RenderFinish *finish,
                    const RenderOutput *output, Error *error) {
    RenderLayer source = layer == RENDER_RIGHT && renderer->shown_eyes < 2 ? RENDER_LEFT : layer;
    RenderPainting painting = {&renderer->shown[source],
                               *finish,
                               {.extent = output->size},
                               .translucent = layer == RENDER_HUD};
    RenderBatch *batch;
    return render_batch_begin(renderer, 0, &batch, error) &&
           render_paint(renderer, batch, output, &painting, 1, error) &&
           render_batch_submit(renderer, batch, VK_NULL_HANDLE, error);
}
