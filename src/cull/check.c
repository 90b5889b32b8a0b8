// Refuses a draw that the caller described wrongly, before anything is changed for it.
#include "cull/view.h"

#include "cull/pyramid.h"
#include "gl/buffer.h"

static bool check_depths(GpucullContext *context, const GpucullDrawDesc *desc, GLuint texture, uint32_t level,
                         const char *name) {
    GLint target = 0, width = (GLint)PYRAMID_SIZE(desc->width, level),
          height = (GLint)PYRAMID_SIZE(desc->height, level);
    if (glIsTexture(texture))
        glGetTextureParameteriv(texture, GL_TEXTURE_TARGET, &target);
    return (target == GL_TEXTURE_2D && texture_fact(texture, GL_TEXTURE_WIDTH) >= width &&
            texture_fact(texture, GL_TEXTURE_HEIGHT) >= height) ||
           WRONG_CALL(context, "%s must be a GL_TEXTURE_2D of at least %dx%d", name, width, height);
}

bool drawing_check_desc(Drawing *drawing) {
    GpucullContext *context = drawing->context;
    const GpucullDrawDesc *desc = drawing->desc;
    const GpucullTechniques *techniques = &desc->techniques;
    uint32_t limit = context->driver.max_picture_size;
    if (!desc->width || !desc->height || !(desc->lod_pixels >= 0))
        return WRONG_CALL(context, "a draw needs a width, a height, and a lod_pixels of 0 or more");
    if (desc->width > limit || desc->height > limit)
        return OVER_LIMIT(context, "a picture can be at most %ux%u on this driver", limit, limit);
    if (desc->plane_count > MAX_PLANES || (desc->plane_count && !desc->planes) ||
        (unsigned)desc->plane_mode >= GPUCULL_PLANE_MODE_COUNT)
        return WRONG_CALL(context, "a draw takes up to %u planes, and a GpucullPlaneMode", MAX_PLANES);
    if (desc->lod_view && !desc->lod_view->has_drawn)
        return WRONG_CALL(context, "lod_view has no levels to lend until it has drawn");
    if (techniques->mesh_shaders && techniques->compute_raster)
        return WRONG_CALL(context, "mesh_shaders and compute_raster are two ways to draw; choose one");
    if (techniques->mesh_shaders && context->driver.mesh_api == MESH_API_NONE)
        return FAIL_AS(GPUCULL_ERROR_UNSUPPORTED, &context->error, "%s has no mesh shaders",
                       context->driver.renderer);
    if (techniques->occlusion && !techniques->compute_raster) {
        if (!check_depths(context, desc, desc->depth_texture, 0, "depth_texture"))
            return false;
        if (!texture_fact(desc->depth_texture, GL_TEXTURE_DEPTH_SIZE))
            return WRONG_CALL(context, "depth_texture must have a depth format");
    }
    if (desc->depth_limit_level >= PYRAMID_LEVELS)
        return WRONG_CALL(context, "depth_limit_level can be at most %u", PYRAMID_LEVELS - 1);
    return !desc->depth_limit ||
           check_depths(context, desc, desc->depth_limit, desc->depth_limit_level, "depth_limit");
}

bool drawing_check_lists(Drawing *drawing) {
    const Tables *tables = &drawing->scene->tables;
    bool to_visibility = drawing->techniques.compute_raster, calls_back = !to_visibility;
    if (to_visibility && tables->has_own_geometry)
        return WRONG_CALL(drawing->context,
                          "compute_raster needs every mesh's geometry, but some have only `levels`");
    for (uint32_t i = 0; i < tables->bucket_count; i++)
        calls_back |= (tables->buckets[i].state & STATE_MASKED) != 0;
    return !calls_back || drawing->desc->draw ||
           WRONG_CALL(drawing->context, "this draw needs a `draw` callback");
}
