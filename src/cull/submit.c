// The hardware's draws: a callback for each bucket and kind of draw, which ends in gpucull_submit.
#include "cull/view.h"

#include "gl/raster_state.h"

// The caller sees only the first member.
typedef struct Submission {
    GpucullDraw draw;
    Drawing *drawing;
    uint32_t bucket;
} Submission;

static const void *at_offset(uint64_t bytes) {
    return (const void *)(uintptr_t)bytes;
}

static void draw_instances(const Drawing *drawing, uint32_t number, GLenum index_type) {
    const Tables *tables = &drawing->scene->tables;
    const Bucket *bucket = &tables->buckets[number];
    uint64_t offset = bucket->first_command * sizeof(DrawCommand);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_VISIBLE, drawing->lists.visible);
    if (drawing->packs_commands && !drawing->lists.one_by_one) {
        // Some drivers issue as many draws as the bound allows, whatever the count, so the bound is kept
        // tight.
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, tables->packed_commands.buffer);
        glBindBuffer(GL_PARAMETER_BUFFER, tables->packed_commands.buffer);
        glMultiDrawElementsIndirectCount(
            GL_TRIANGLES, index_type, at_offset(tables->bucket_count * sizeof(uint32_t) + offset),
            (GLintptr)(number * sizeof(uint32_t)), (GLsizei)bucket->most_commands, 0);
        glBindBuffer(GL_PARAMETER_BUFFER, 0);
        return;
    }
    offset += drawing->pass.first_command * sizeof(DrawCommand);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, drawing->lists.commands);
    if (!drawing->lists.one_by_one)
        glMultiDrawElementsIndirect(GL_TRIANGLES, index_type, at_offset(offset),
                                    (GLsizei)bucket->command_count, 0);
    for (uint32_t i = 0; drawing->lists.one_by_one && i < bucket->command_count; i++)
        glDrawElementsIndirect(GL_TRIANGLES, index_type, at_offset(offset + i * sizeof(DrawCommand)));
}

static void draw_triangles(const Drawing *drawing, uint32_t bucket) {
    const GpucullContext *context = drawing->context;
    uint64_t offset = (uint64_t)work_offset(WORK_DRAWS, bucket);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, context->work.buffer);
    if (!drawing->techniques.compute_raster) {
        glVertexArrayElementBuffer(context->no_vertices, context->scratch.buffer);
        glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, at_offset(offset));
    }
    glMultiDrawArraysIndirect(GL_TRIANGLES, at_offset(offset + sizeof(DrawCommand)), SOURCE_COUNT, 0);
}

static void draw_mesh_tasks(Drawing *drawing, uint32_t bucket) {
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, drawing->context->work.buffer);
    for (uint32_t page = 0; page < drawing->scratch.pages; page++) {
        // Plain uniforms go stale in Mesa's task and mesh stages.
        drawing->pass.bucket = bucket;
        drawing->pass.page = page;
        drawing_upload_pass(drawing);
        drawing->context->driver.draw_mesh_tasks_indirect(
            work_offset(WORK_TASKS + LIST_GROUPS + 4 * page, bucket));
    }
}

static RasterState state_for(const Submission *submission, const RasterState *found) {
    const Drawing *drawing = submission->drawing;
    const GpucullDraw *draw = &submission->draw;
    const View *view = &drawing->seen;
    RasterState state = *found;
    if (draw->variant.to_visibility) {
        GLuint framebuffer = drawing->context->no_attachments;
        glNamedFramebufferParameteri(framebuffer, GL_FRAMEBUFFER_DEFAULT_WIDTH, (GLint)view->width);
        glNamedFramebufferParameteri(framebuffer, GL_FRAMEBUFFER_DEFAULT_HEIGHT, (GLint)view->height);
        state = raster_state_plain(framebuffer, view->width, view->height);
    }
    state.enabled &= ~(uint32_t)(RASTER_CLIP_DISTANCES | RASTER_CULL_FACE | RASTER_PRIMITIVE_RESTART);
    state.enabled |= (draw->double_sided ? 0 : RASTER_CULL_FACE) |
                     (draw->variant.plane_mode == GPUCULL_PLANES_CLIP ? (1u << MAX_PLANES) - 1 : 0);
    state.front_face = draw->clockwise ? GL_CW : GL_CCW;
    state.culled_face = GL_BACK;
    for (int axis = 0; axis < 2; axis++) {
        float pixels = (float)(axis ? view->height : view->width),
              size = roundf(pixels / view->to_caller[axis]);
        state.viewport[axis] = (pixels - size) / 2;
        state.viewport[2 + axis] = size;
    }
    return state;
}

void gpucull_submit(const GpucullDraw *draw) {
    if (!draw)
        return;
    const Submission *submission = (const Submission *)draw;
    Drawing *drawing = submission->drawing;
    GpucullDrawKind kind = draw->variant.kind;
    drawing->is_bound &= draw->variant.to_visibility && !draw->masked;
    drawing_bind(drawing);
    drawing_upload_pass(drawing);
    // Mesa applies a count that is still bound to plain indirect draws too.
    glBindBuffer(GL_PARAMETER_BUFFER, 0);
    if (kind == GPUCULL_DRAW_OWN) {
        draw_instances(drawing, submission->bucket, drawing->scene->index_type);
        return;
    }

    RasterState found = raster_state_get(), wanted = state_for(submission, &found);
    raster_state_change(&found, &wanted);
    glBindVertexArray(kind == GPUCULL_DRAW_INSTANCES ? drawing->scene->geometry.vertex_array
                                                     : drawing->context->no_vertices);
    if (kind == GPUCULL_DRAW_INSTANCES)
        draw_instances(drawing, submission->bucket, GL_UNSIGNED_INT);
    else if (kind == GPUCULL_DRAW_TRIANGLES)
        draw_triangles(drawing, submission->bucket);
    else
        draw_mesh_tasks(drawing, submission->bucket);
    raster_state_change(&wanted, &found);
}

static void offer(Drawing *drawing, uint32_t number, GpucullDrawKind kind) {
    const Bucket *bucket = &drawing->scene->tables.buckets[number];
    const View *view = drawing->through_observer ? &drawing->observed : &drawing->seen;
    Submission submission = {{.variant = {kind, drawing->plane_mode, drawing->techniques.compute_raster},
                              .list = bucket->list,
                              .clockwise = ((bucket->state ^ view->flipped) & STATE_MIRRORED) != 0,
                              .double_sided = (bucket->state & STATE_DOUBLE_SIDED) != 0,
                              .masked = (bucket->state & STATE_MASKED) != 0,
                              .for_observer = drawing->through_observer},
                             drawing,
                             number};
    if (submission.draw.masked || !submission.draw.variant.to_visibility) {
        drawing->desc->draw(drawing->desc->user, &submission.draw);
        drawing->is_bound = false;
        return;
    }
    int first = kind == GPUCULL_DRAW_INSTANCES ? PROGRAM_OPAQUE_INSTANCES : PROGRAM_OPAQUE_TRIANGLES;
    glUseProgram(drawing->context->programs[first + (int)drawing->plane_mode]);
    gpucull_submit(&submission.draw);
}

void drawing_submit(Drawing *drawing, bool instances, bool meshlets) {
    const Tables *tables = &drawing->scene->tables;
    for (uint32_t i = 0; i < tables->bucket_count; i++) {
        if (instances)
            offer(drawing, i, tables->buckets[i].is_own ? GPUCULL_DRAW_OWN : GPUCULL_DRAW_INSTANCES);
        if (meshlets && !tables->buckets[i].is_own)
            offer(drawing, i,
                  drawing->techniques.mesh_shaders ? GPUCULL_DRAW_MESHLETS : GPUCULL_DRAW_TRIANGLES);
    }
}
