#include "cull/context.h"

_Static_assert(GPUCULL_VISIBLE_BINDING == BIND_VISIBLE && GPUCULL_FIRST_STORAGE_BINDING == BIND_VISIBLE &&
                   GPUCULL_LAST_STORAGE_BINDING == BIND_WORDS &&
                   GPUCULL_FIRST_UNIFORM_BINDING == BIND_CULL_VIEW &&
                   GPUCULL_LAST_UNIFORM_BINDING == BIND_PASS &&
                   GPUCULL_FIRST_TEXTURE_UNIT == UNIT_POSITIONS &&
                   GPUCULL_LAST_TEXTURE_UNIT == UNIT_DEPTH_LIMIT && GPUCULL_FIRST_IMAGE_UNIT == IMAGE_FATES &&
                   GPUCULL_LAST_IMAGE_UNIT == IMAGE_KEYS && GPUCULL_MAX_LEVELS == MAX_LEVELS &&
                   GPUCULL_MAX_PLANES == MAX_PLANES && GPUCULL_MAX_RANK == RANK_MASK &&
                   GPUCULL_MAX_MOTIONS == 1u << (32 - MOTION_SHIFT),
               "gpucull.h must tell the truth about layout.h");

enum {
    DEFAULT_SCRATCH_BYTES = 240 << 20,
    ZERO_GROUPS = 1024,
    ZERO_GROUP_SIZE = 256,
    PROMISED_BLOCK_BYTES = 128 << 20,
};

extern const EmbeddedFile gpucull_private_files[];

const char *gpucull_status_name(GpucullStatus status) {
    static const char *const names[] = {
        "GPUCULL_OK",
        "GPUCULL_ERROR_WRONG_CALL",
        "GPUCULL_ERROR_STALE_HANDLE",
        "GPUCULL_ERROR_NOT_FINITE",
        "GPUCULL_ERROR_NO_MEMORY",
        "GPUCULL_ERROR_LIMIT",
        "GPUCULL_ERROR_UNSUPPORTED",
        "GPUCULL_ERROR_SHADER",
    };
    return (size_t)status < COUNT_OF(names) ? names[status] : "not a GpucullStatus";
}

void gpucull_set_allocator(GpucullAllocator *allocator, void *user) {
    allocator_set(allocator, user);
}

GpucullStatus context_status(GpucullContext *context, bool succeeded) {
    if (succeeded)
        return GPUCULL_OK;
    if (context->on_error)
        context->on_error(context->user, (GpucullStatus)context->error.status, context->error.text);
    return (GpucullStatus)context->error.status;
}

GpucullStatus gpucull_context_create(const GpucullContextDesc *desc, GpucullContext **context) {
    if (!desc || !context)
        return GPUCULL_ERROR_WRONG_CALL;
    GpucullContext made = {.on_error = desc->on_error,
                           .user = desc->user,
                           .scratch_budget =
                               desc->scratch_bytes ? desc->scratch_bytes : DEFAULT_SCRATCH_BYTES,
                           .scratch = {.label = "scratch lists"},
                           .work = {.label = "work"},
                           .nearest = {.label = "nearest depths"}};
    *context = NULL;
    if (!desc->load)
        return context_status(&made, WRONG_CALL(&made, "a context needs a function loader, in `load`"));
    if (!driver_describe(&made.driver, desc->load, desc->hidden, gpucull_private_files, &made.error))
        return context_status(&made, false);
    if (!staging_pool_create(&made.uploads, &made.error))
        return context_status(&made, false);
    *context = ALLOCATE(GpucullContext, 1);
    if (!*context) {
        staging_pool_destroy(&made.uploads);
        return context_status(&made, NO_MEMORY(&made, "a context"));
    }

    glCreateFramebuffers(1, &made.no_attachments);
    glCreateVertexArrays(1, &made.no_vertices);
    // The caller's depth texture may compare, or lack the mipmaps that its own filter asks for.
    glCreateSamplers(1, &made.plain_sampler);
    glSamplerParameteri(made.plain_sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glSamplerParameteri(made.plain_sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    **context = made;
    return GPUCULL_OK;
}

void gpucull_context_destroy(GpucullContext *context) {
    if (!context)
        return;
    for (int i = 0; i < PROGRAM_COUNT; i++)
        glDeleteProgram(context->programs[i]);
    for (int part = 0; part < GPUCULL_GLSL_COUNT; part++)
        for (int kind = 0; kind < GPUCULL_DRAW_KIND_COUNT; kind++)
            for (int i = 0; i < 2 * GPUCULL_PLANE_MODE_COUNT; i++)
                deallocate(context->glsl[part][kind][i / 2][i % 2]);
    staging_pool_destroy(&context->uploads);
    store_free(&context->scratch);
    store_free(&context->work);
    store_free(&context->nearest);
    glDeleteFramebuffers(1, &context->no_attachments);
    glDeleteVertexArrays(1, &context->no_vertices);
    glDeleteSamplers(1, &context->plain_sampler);
    deallocate(context);
}

GpucullLimits gpucull_context_limits(const GpucullContext *context) {
    if (!context)
        return (GpucullLimits){0};
    const Driver *driver = &context->driver;
    return (GpucullLimits){driver->max_instances, driver->max_picture_size,
                           driver->mesh_api != MESH_API_NONE};
}

void context_zero(const GpucullContext *context, GLuint buffer, uint64_t bytes) {
    glUseProgram(context->programs[PROGRAM_ZERO]);
    for (uint64_t done = 0; done < bytes; done += PROMISED_BLOCK_BYTES) {
        uint32_t quads = groups_for((uint32_t)least_of(bytes - done, PROMISED_BLOCK_BYTES), 16);
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, BIND_ZEROED, buffer, (GLintptr)done,
                          16 * (GLsizeiptr)quads);
        glUniform1ui(0, quads);
        glDispatchCompute((GLuint)least_of(groups_for(quads, ZERO_GROUP_SIZE), ZERO_GROUPS), 1, 1);
    }
}
