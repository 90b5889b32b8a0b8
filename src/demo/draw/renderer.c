#include "draw/renderer.h"

#include "gl/buffer.h"

#include <stdio.h>

void renderer_create(Renderer *renderer, const Driver *driver, GpucullContext *context, const Scene *scene) {
    *renderer = (Renderer){
        .scene = scene,
        .programs = {.driver = driver, .context = context, .scene_defines = renderer->defines},
        .materials = materials_create(driver, &scene->materials),
        .shading = buffer_create("shading", sizeof(Shading), NULL),
    };
    const Atmosphere *atmosphere = &scene->staging.atmosphere;
    snprintf(renderer->defines, sizeof renderer->defines, "%s#define HAS_STARS %d\n#define HAS_NOISE %d\n",
             renderer->materials.defines, atmosphere->stars > 0,
             atmosphere->clouds > 0 || atmosphere->haze_distance > 0);
    for (uint32_t i = 0; i < scene->meshes.count; i++) {
        const Material *material = &scene->materials.materials[i];
        renderer->sorts |= 1u << ((material->alpha != ALPHA_OPAQUE) + 2 * material->double_sided);
        if (scene->meshes.prepared[i].original == i)
            renderer->flat_levels |= gpucull_geometry_facts(scene->meshes.prepared[i].geometry).flat_levels;
    }
}

void renderer_destroy(Renderer *renderer) {
    scene_programs_destroy(&renderer->programs);
    materials_destroy(&renderer->materials);
    finisher_destroy(&renderer->finisher);
    glDeleteBuffers(1, &renderer->shading);
}

static Variant variant_of(const Renderer *renderer, const GpucullDraw *draw, int writes) {
    // Depth, and a mask's holes, depend on none of the frame's choices.
    bool only_depth = draw->variant.to_visibility || writes == WRITES_NOTHING;
    Variant variant = only_depth ? (Variant){0} : renderer->frame;
    variant.kind = (uint8_t)draw->variant.kind;
    variant.plane_mode = (uint8_t)draw->variant.plane_mode;
    variant.to_visibility = draw->variant.to_visibility;
    variant.writes = (uint8_t)(only_depth ? WRITES_NOTHING : writes);
    variant.masked = draw->masked;
    variant.double_sided = draw->double_sided && !only_depth;
    return variant;
}

static Variant deferred_variant(const Renderer *renderer, int writes) {
    Variant variant = renderer->frame;
    variant.deferred = true;
    variant.writes = (uint8_t)writes;
    return variant;
}

static bool start_programs(Renderer *renderer, const RenderDesc *desc, Error *error) {
    const GpucullTechniques *techniques = &desc->techniques;
    GpucullDrawKind finest = techniques->mesh_shaders ? GPUCULL_DRAW_MESHLETS
                             : techniques->meshlets   ? GPUCULL_DRAW_TRIANGLES
                                                      : GPUCULL_DRAW_INSTANCES;
    for (uint32_t i = 0; i < 8; i++) {
        GpucullDraw draw = {.variant = {i / 4 ? finest : GPUCULL_DRAW_INSTANCES, desc->plane_mode,
                                        techniques->compute_raster},
                            .masked = i & 1,
                            .double_sided = i & 2};
        if (renderer->sorts >> i % 4 & 1 && (draw.masked || !techniques->compute_raster) &&
            !scene_programs_start(&renderer->programs, variant_of(renderer, &draw, WRITES_COLOUR), error))
            return false;
    }
    return !techniques->compute_raster ||
           scene_programs_start(&renderer->programs, deferred_variant(renderer, WRITES_COLOUR), error);
}

bool renderer_begin(Renderer *renderer, const RenderDesc *desc, Error *error) {
    renderer->frame =
        (Variant){.flat_shading = (renderer->flat_levels & (desc->full_detail ? 1 : UINT32_MAX)) != 0,
                  .debug_colours = desc->shading.colouring != COLOUR_MATERIAL,
                  .shadows = desc->shadows,
                  .names_instances = desc->names_instances};
    renderer->has_haze = desc->shading.haze_distance > 0;
    glNamedBufferSubData(renderer->shading, 0, sizeof desc->shading, &desc->shading);
    glBindBufferBase(GL_UNIFORM_BUFFER, BIND_SHADING, renderer->shading);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_TINTS, desc->tints);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_CELL_NUMBERS, desc->cell_numbers);
    materials_bind(&renderer->materials);
    return start_programs(renderer, desc, error);
}

bool renderer_draw(Renderer *renderer, const GpucullDraw *draw, int writes, Error *error) {
    if (!scene_programs_use(&renderer->programs, variant_of(renderer, draw, writes), error))
        return false;
    gpucull_submit(draw);
    return true;
}

bool renderer_finish(Renderer *renderer, const Target *target, Error *error) {
    FinishDesc desc = {renderer->programs.driver, renderer->defines, renderer->has_haze,
                       renderer->frame.shadows};
    return finisher_run(&renderer->finisher, target, &desc, error);
}

bool renderer_shade(Renderer *renderer, const Target *target, int writes, Error *error) {
    if (!scene_programs_use(&renderer->programs, deferred_variant(renderer, writes), error))
        return false;
    glBindImageTexture(IMAGE_PICTURE_DEPTH, target->depth, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_R32F);
    glBindImageTextures(IMAGE_INSTANCES, 1, &target->instances);
    target_dispatch(target);
    return true;
}
