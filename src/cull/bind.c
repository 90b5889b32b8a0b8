// Binds a view's buffers, for the library's passes and for the caller's shaders.
#include "cull/view.h"

#include <string.h>

void drawing_upload_pass(const Drawing *drawing) {
    GpucullView *view = drawing->view;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bytes are what would be uploaded
    if (memcmp(&drawing->pass, &view->pass, sizeof(Pass)) != 0)
        store_write(&view->uniforms, 2 * UNIFORM_STRIDE, sizeof(Pass), &drawing->pass);
    view->pass = drawing->pass;
}

static void bind_view(const GpucullView *view, bool culls_as_observer, bool draws_as_observer) {
    const GLuint uniforms = view->uniforms.buffer, sampler = view->scene->context->plain_sampler;
    scene_bind(view->scene);
    glBindBuffersRange(GL_UNIFORM_BUFFER, BIND_CULL_VIEW, 3, (GLuint[]){uniforms, uniforms, uniforms},
                       (GLintptr[]){culls_as_observer ? UNIFORM_STRIDE : 0,
                                    draws_as_observer ? UNIFORM_STRIDE : 0, 2 * UNIFORM_STRIDE},
                       (GLsizeiptr[]){sizeof(View), sizeof(View), sizeof(Pass)});
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, BIND_TALLIES, 2,
                      (GLuint[]){view->tallies.buffer, view->history.buffer});
    glBindTextures(UNIT_PYRAMID, 1, &view->pyramid);
    glBindSamplers(UNIT_PYRAMID, 3, (GLuint[]){sampler, sampler, sampler});
    glBindImageTextures(IMAGE_FATES, 3, (GLuint[]){view->fates.texture, view->pyramid, view->keys.texture});
}

static void bind_region(GLuint binding, const Store *store, Region region) {
    if (region.bytes)
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, binding, store->buffer, (GLintptr)region.offset,
                          (GLsizeiptr)region.bytes);
}

void drawing_bind(Drawing *drawing) {
    if (drawing->is_bound)
        return;
    drawing->is_bound = true;
    const GpucullContext *context = drawing->context;
    const Scratch *scratch = &drawing->scratch;
    bool to_visibility = drawing->techniques.compute_raster;
    bind_view(drawing->view, drawing->through_observer && to_visibility, drawing->through_observer);
    if (!drawing->techniques.meshlets)
        return;
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_WORK, context->work.buffer);
    bind_region(BIND_TASKS, &context->scratch, scratch->tasks);
    bind_region(BIND_MESHLET_LIST, &context->scratch, scratch->meshlets);
    bind_region(BIND_CANDIDATES, &context->scratch, scratch->candidates);
    // NOLINTNEXTLINE(misc-redundant-expression): the numbers are equal on purpose
    _Static_assert(BIND_TILES == BIND_INDEX_LIST && BIND_KEYS == BIND_NEAREST, "each pair is bound as one");
    bind_region(BIND_TILES, &context->scratch, scratch->output);
    const Store *pixels = to_visibility ? &drawing->view->keys : &context->nearest;
    bind_region(BIND_KEYS, pixels,
                (Region){0, least_of(pixels->bytes, context->driver.max_block_bytes / 16 * 16)});
}

GpucullStatus gpucull_view_bind_visibility(GpucullView *view) {
    if (!view)
        return GPUCULL_ERROR_WRONG_CALL;
    GpucullContext *context = view->scene->context;
    if (view->has_visibility)
        bind_view(view, view->has_observer, view->has_observer);
    return context_status(context,
                          view->has_visibility ||
                              WRONG_CALL(context, "the view's last draw was not with compute_raster"));
}

void view_bind_for_inspection(const GpucullView *view) {
    bind_view(view, false, view->has_observer);
}
