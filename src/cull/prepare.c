// Makes all that one draw needs: its cameras, its pass, its buffers and its programs.
#include "cull/view.h"

#include "cull/projection.h"
#include "cull/slices.h"
#include "gl/buffer.h"

enum {
    FEW_COMMANDS = 512, // up to here, skipping the empty ones costs the draw less than a dispatch would
    // A smaller level is drawn sooner than it is tested. A mesh shader takes a group for even the smallest
    // meshlet.
    MIN_TRIANGLES_COMPUTE = 8,
    MIN_TRIANGLES_MESH_SHADER = 256,
};

// How much of a depth, from 0 to 1, may be lost on its way through the caller's convention and buffer. Only
// reversed floats from 0 to 1 lose in proportion instead.
static float depth_step(const GpucullDrawDesc *desc) {
    bool is_canonical = desc->depth_reversed && desc->depth_zero_to_one;
    if (desc->techniques.compute_raster)
        return desc->depth_limit && !is_canonical ? 0x1p-21f : 0;
    if (!glIsTexture(desc->depth_texture))
        return 0x1p-15f;
    if (texture_fact(desc->depth_texture, GL_TEXTURE_DEPTH_TYPE) == GL_FLOAT)
        return is_canonical ? 0 : 0x1p-21f;
    return 0x1p-21f + ldexpf(2, -texture_fact(desc->depth_texture, GL_TEXTURE_DEPTH_SIZE));
}

static bool build_views(Drawing *drawing) {
    const GpucullDrawDesc *desc = drawing->desc;
    bool has_own_geometry = drawing->scene->tables.has_own_geometry;
    float step = depth_step(desc);
    if (!view_from_camera(&drawing->seen, drawing->context, desc, &desc->camera, step, has_own_geometry))
        return false;
    drawing->seen.fill_rule ^= drawing->view->steering.wrong_fill_rule;
    drawing->seen.exact_grid &= !drawing->view->steering.hardware_only;
    if (desc->lod_view)
        view_borrow_levels(&drawing->seen, &desc->lod_view->seen);
    if (!desc->observer.view)
        return true;
    if (!view_from_camera(&drawing->observed, drawing->context, desc, &desc->observer, step,
                          has_own_geometry))
        return false;
    drawing->observed.exact_grid = drawing->seen.exact_grid;
    view_borrow_levels(&drawing->observed, &drawing->seen);
    return true;
}

static uint32_t bits_for(uint32_t count) {
    uint32_t bits = 1;
    while (bits < 31 && 1u << bits < count)
        bits++;
    return bits;
}

static void describe_pass(Drawing *drawing) {
    const GpucullScene *scene = drawing->scene;
    const GpucullView *view = drawing->view;
    const GpucullTechniques *techniques = &drawing->techniques;
    uint32_t usual = techniques->mesh_shaders ? MIN_TRIANGLES_MESH_SHADER : MIN_TRIANGLES_COMPUTE;
    bool same_work = techniques->compute_raster == view->techniques.compute_raster;
    drawing->pass = (Pass){
        .has_history = techniques->occlusion && view->has_history && same_work &&
                       !view_has_jumped(&view->seen, &drawing->seen, scene),
        .last_slice = !techniques->occlusion,
        .slice_near = -INFINITY,
        .slice_far = INFINITY,
        .culls = !drawing->desc->unculled,
        .counted = drawing->desc->count,
        .record_fates = view->steering.record_fates,
        .cell_count = scene->tree.cells.end,
        .level_count = scene->tables.level_count,
        .min_triangles = techniques->compute_raster     ? 0
                         : view->steering.min_triangles ? view->steering.min_triangles
                                                        : usual,
        .cluster_lod = !techniques->cluster_lod     ? 0
                       : techniques->compute_raster ? CLUSTERS_IN_ANY_DRAW
                                                    : CLUSTERS_IN_TASKS,
        .instance_bits = (uint32_t)most_of(bits_for(scene->instance_end), 3),
        .triangle_bits = bits_for(scene->tables.most_triangles),
    };
    if (drawing->pass.has_history)
        view_matrix_from(&view->seen, &drawing->seen, drawing->pass.last_view_projection);
}

static bool size_pixels(Drawing *drawing) {
    GpucullContext *context = drawing->context;
    const Driver *driver = &context->driver;
    uint64_t pixels = (uint64_t)drawing->desc->width * drawing->desc->height,
             most = driver->max_block_bytes / sizeof(uint32_t);
    if (!drawing->techniques.meshlets || drawing->techniques.mesh_shaders)
        return true;
    if (drawing->techniques.compute_raster)
        most = least_of(driver->max_buffer_texels / 3, driver->atomic64 ? most / 2 : UINT64_MAX);
    if (pixels > most)
        return OVER_LIMIT(context, "these techniques hold at most %.0f pixels on this driver", (double)most);
    return drawing->techniques.compute_raster
               ? store_fit(&drawing->view->keys, 3 * pixels * sizeof(uint32_t), &context->error)
               : store_fit(&context->nearest, pixels * sizeof(uint32_t), &context->error);
}

static bool size_lists(Drawing *drawing) {
    Tables *tables = &drawing->scene->tables;
    Error *error = &drawing->context->error;
    const Steering *steering = &drawing->view->steering;
    drawing->draws_instances = !drawing->techniques.compute_raster || drawing->scratch.can_overflow;
    drawing->packs_commands = drawing->draws_instances && tables->level_count > FEW_COMMANDS;
    uint64_t packed_bytes =
        tables->bucket_count * sizeof(uint32_t) + tables->level_count * sizeof(DrawCommand);
    uint64_t list_bytes =
        drawing->draws_instances && !steering->baseline ? tables->list_length * sizeof(uint32_t) : 0;
    return store_fit(&tables->visible, list_bytes, error) &&
           (!drawing->packs_commands || store_fit(&tables->packed_commands, packed_bytes, error)) &&
           (!steering->record_fates ||
            store_fit(&drawing->view->fates, drawing->scene->instance_capacity, error));
}

static uint64_t programs_needed(const Drawing *drawing) {
    const GpucullTechniques *techniques = &drawing->techniques;
    uint64_t programs = drawing->view->steering.baseline
                            ? 0
                            : PROGRAM_BIT(instance_program(techniques, false)) |
                                  PROGRAM_BIT(instance_program(techniques, true));
    if (drawing->packs_commands)
        programs |= PROGRAM_BIT(PROGRAM_COMPACT);
    if (drawing->desc->count && drawing->draws_instances)
        programs |= PROGRAM_BIT(PROGRAM_COUNT_COMMANDS);
    if (techniques->occlusion)
        programs |=
            PROGRAM_BIT(PROGRAM_PYRAMID_UPPER) |
            PROGRAM_BIT(techniques->compute_raster ? PROGRAM_PYRAMID_FROM_KEYS : PROGRAM_PYRAMID_FROM_DEPTH);
    if (techniques->meshlets)
        programs |=
            PROGRAM_BIT(PROGRAM_ADVANCE) | (techniques->mesh_shaders ? 0 : PROGRAM_BIT(PROGRAM_MESHLETS));
    if (techniques->compute_raster)
        programs |=
            PROGRAM_BIT(PROGRAM_RASTER) | PROGRAM_BIT(PROGRAM_TILES) |
            PROGRAM_BIT(PROGRAM_OPAQUE_TRIANGLES + drawing->plane_mode) |
            (drawing->draws_instances ? PROGRAM_BIT(PROGRAM_OPAQUE_INSTANCES + drawing->plane_mode) : 0);
    else if (techniques->meshlets && !techniques->mesh_shaders)
        programs |= PROGRAM_BIT(PROGRAM_RACE) | PROGRAM_BIT(PROGRAM_WINNERS);
    return programs;
}

bool drawing_begin(Drawing *drawing, GpucullView *view, const GpucullDrawDesc *desc) {
    GpucullContext *context = view->scene->context;
    *drawing = (Drawing){
        .context = context, .scene = view->scene, .view = view, .desc = desc, .techniques = desc->techniques};
    GpucullTechniques *techniques = &drawing->techniques;
    techniques->meshlets |= techniques->mesh_shaders || techniques->compute_raster || techniques->cluster_lod;
    techniques->occlusion &= !desc->unculled;
    drawing->plane_mode = !desc->plane_count                        ? GPUCULL_PLANES_NONE
                          : desc->plane_mode == GPUCULL_PLANES_NONE ? GPUCULL_PLANES_CLIP
                                                                    : desc->plane_mode;

    if (!drawing_check_desc(drawing) ||
        !(view->steering.baseline ? scene_flush : scene_sweep_and_flush)(view->scene) ||
        !drawing_check_lists(drawing) || (techniques->meshlets && !context_probe(context)) ||
        !build_views(drawing))
        return false;
    // The last draw's shaders must finish with the buffers before this one's passes and copies write them.
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT |
                    GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    if ((techniques->meshlets && !scratch_prepare(drawing)) || !size_lists(drawing) ||
        !context_build_programs(context, programs_needed(drawing)))
        return false;
    view->has_visibility = false;
    if (!size_pixels(drawing) ||
        (techniques->occlusion && !(view_grow_history(drawing) && view_size_pyramid(drawing))))
        return false;

    describe_pass(drawing);
    drawing->pass.first_history_bit = view->history_cells;
    store_write(&view->uniforms, 0, sizeof(View), &drawing->seen);
    if (desc->observer.view)
        store_write(&view->uniforms, UNIFORM_STRIDE, sizeof(View), &drawing->observed);
    view->seen = drawing->seen;
    view->techniques = *techniques;
    view->has_drawn = true;
    view->has_history = techniques->occlusion;
    view->has_observer = desc->observer.view != NULL;
    view->has_visibility = techniques->compute_raster;
    return true;
}
