// One draw of a view: the only place that orders the library's passes.
//
//     early   cull what the last frame saw, and draw it
//             build the pyramid from that depth
//     late    test everything against it, draw what is new, and remember what showed
//
// Without occlusion there is one phase. After a jump there is no early phase, and the late one runs once a
// slice.
#include "cull/slices.h"
#include "cull/view.h"

#include "cull/pyramid.h"
#include "gl/buffer.h"

// Enough groups to fill a large card; more where cells differ much in cost, for the card to balance. A
// software renderer pays for each group, full or empty.
enum {
    FRUSTUM_GROUPS = 1024,
    TWO_PHASE_GROUPS = 4096,
    SOFTWARE_GROUPS = 32,
    SMALL_GROUP_SIZE = 64,
    KEY_BITS_OF_DEPTH = 30,
};

#define LISTS_WRITTEN (GL_COMMAND_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT)
#define KEYS_WRITTEN (GL_SHADER_STORAGE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT)

static void end_stage(const Drawing *drawing, GpucullStage stage) {
    if (drawing->desc->on_stage)
        drawing->desc->on_stage(drawing->desc->user, stage);
}

static void use(Drawing *drawing, int program) {
    drawing_bind(drawing);
    drawing_upload_pass(drawing);
    glUseProgram(drawing->context->programs[program]);
}

static void dispatch_list(Drawing *drawing, Program program, uint32_t list) {
    use(drawing, (int)program);
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, drawing->context->work.buffer);
    glDispatchComputeIndirect(work_offset(list + LIST_GROUPS, 0));
}

static void swap_commands(Drawing *drawing) {
    Tables *tables = &drawing->scene->tables;
    drawing->pass.first_command = tables->first_command = tables->level_count - tables->first_command;
}

static void cull_instances(Drawing *drawing) {
    const Steering *steering = &drawing->view->steering;
    if (steering->baseline) {
        drawing_bind(drawing);
        drawing_upload_pass(drawing);
        Inspection inspection = view_inspect(drawing->view);
        drawing->lists = steering->baseline(steering->user, &inspection);
        drawing->is_bound = false;
        return;
    }
    // Each thread tests one cell at most. Cells of a few instances need no group each.
    uint32_t cells = drawing->pass.cell_count,
             useful = (uint32_t)least_of(cells, groups_for(drawing->scene->instance_count, SMALL_GROUP_SIZE));
    uint32_t wanted = drawing->context->driver.software ? SOFTWARE_GROUPS
                      : drawing->techniques.occlusion   ? TWO_PHASE_GROUPS
                                                        : FRUSTUM_GROUPS;
    use(drawing, instance_program(&drawing->techniques, drawing->pass.late));
    glDispatchCompute((GLuint)most_of(least_of(useful, wanted), groups_for(cells + 1, CELL_INSTANCES)), 1, 1);
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | KEYS_WRITTEN);
}

static void pack_commands(Drawing *drawing) {
    const Tables *tables = &drawing->scene->tables;
    if (!drawing->packs_commands || drawing->lists.one_by_one)
        return;
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glClearNamedBufferSubData(tables->packed_commands.buffer, GL_R32UI, 0,
                              (GLsizeiptr)(tables->bucket_count * sizeof(uint32_t)), GL_RED_INTEGER,
                              GL_UNSIGNED_INT, NULL);
    use(drawing, PROGRAM_COMPACT);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_COMMANDS, drawing->lists.commands);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_PACKED_COMMANDS, tables->packed_commands.buffer);
    drawing->is_bound = false;
    glUniform1ui(0, tables->batch_count);
    glUniform1ui(1, tables->bucket_count);
    glDispatchCompute(groups_for(tables->batch_count, SMALL_GROUP_SIZE), 1, 1);
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT);
}

static void count_commands(Drawing *drawing) {
    if (!drawing->desc->count || !drawing->draws_instances)
        return;
    use(drawing, PROGRAM_COUNT_COMMANDS);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_COMMANDS, drawing->lists.commands);
    glDispatchCompute(groups_for(drawing->pass.level_count, SMALL_GROUP_SIZE), 1, 1);
}

static void advance(Drawing *drawing, uint32_t to) {
    uint32_t bucket_count = drawing->scene->tables.bucket_count;
    use(drawing, PROGRAM_ADVANCE);
    glUniform1ui(0, to);
    glUniform1i(1, drawing->techniques.compute_raster);
    glUniform1ui(2, bucket_count);
    glDispatchCompute(groups_for(bucket_count, SMALL_GROUP_SIZE), 1, 1);
}

// The lists move on in its shadow, since neither waits for the other.
static void build_pyramid(Drawing *drawing, uint32_t lists_advance_to) {
    const GpucullDrawDesc *desc = drawing->desc;
    bool from_keys = drawing->techniques.compute_raster;
    glMemoryBarrier(KEYS_WRITTEN);
    if (drawing->techniques.meshlets)
        advance(drawing, lists_advance_to);
    glBindTextures(UNIT_DEPTH, 2, (GLuint[]){from_keys ? 0 : desc->depth_texture, desc->depth_limit});
    for (uint32_t top = PYRAMID_LEVELS_A_PASS; top < PYRAMID_LEVELS; top += PYRAMID_LEVELS_A_PASS) {
        bool is_first = top == PYRAMID_LEVELS_A_PASS;
        use(drawing, !is_first   ? PROGRAM_PYRAMID_UPPER
                     : from_keys ? PROGRAM_PYRAMID_FROM_KEYS
                                 : PROGRAM_PYRAMID_FROM_DEPTH);
        if (is_first)
            glUniform2i(0, desc->depth_reversed, desc->depth_limit ? (GLint)desc->depth_limit_level : -1);
        glDispatchCompute(PYRAMID_SIZE(desc->width, top), PYRAMID_SIZE(desc->height, top), 1);
        glMemoryBarrier(is_first ? GL_SHADER_IMAGE_ACCESS_BARRIER_BIT
                                 : GL_TEXTURE_FETCH_BARRIER_BIT | LISTS_WRITTEN);
    }
    glBindTextures(UNIT_DEPTH, 2, NULL);
    end_stage(drawing, GPUCULL_STAGE_PYRAMID);
}

static void draw_to_framebuffer(Drawing *drawing) {
    if (drawing->techniques.meshlets && !drawing->techniques.mesh_shaders) {
        dispatch_list(drawing, PROGRAM_RACE, WORK_MESHLETS);
        glMemoryBarrier(LISTS_WRITTEN);
        dispatch_list(drawing, PROGRAM_WINNERS, WORK_CANDIDATES);
        glMemoryBarrier(LISTS_WRITTEN | GL_ELEMENT_ARRAY_BARRIER_BIT);
        end_stage(drawing, GPUCULL_STAGE_TRIANGLES);
    }
    drawing_submit(drawing, true, drawing->techniques.meshlets);
    count_commands(drawing);
    end_stage(drawing, GPUCULL_STAGE_DRAW);
    if (!drawing->desc->observer.view)
        return;
    drawing->through_observer = true;
    drawing->is_bound = false;
    drawing->pass.counted = false;
    drawing_submit(drawing, true, drawing->techniques.meshlets);
    drawing->pass.counted = drawing->desc->count;
    drawing->through_observer = drawing->is_bound = false;
    end_stage(drawing, GPUCULL_STAGE_OBSERVER);
}

static void draw_to_keys(Drawing *drawing, bool instances_too) {
    GpucullStage watched = GPUCULL_STAGE_OBSERVER;
    dispatch_list(drawing, PROGRAM_RASTER, WORK_MESHLETS);
    glMemoryBarrier(LISTS_WRITTEN);
    dispatch_list(drawing, PROGRAM_TILES, WORK_TILES);
    end_stage(drawing, drawing->through_observer ? watched : GPUCULL_STAGE_RASTER);
    if (instances_too && drawing->pass.round == 0 && !drawing->through_observer) {
        pack_commands(drawing);
        count_commands(drawing);
    }
    drawing_submit(drawing, instances_too && drawing->draws_instances, true);
    end_stage(drawing, drawing->through_observer ? watched : GPUCULL_STAGE_DRAW);
}

static void run_phase(Drawing *drawing) {
    cull_instances(drawing);
    if (!drawing->techniques.compute_raster)
        pack_commands(drawing);
    end_stage(drawing, GPUCULL_STAGE_INSTANCES);
    if (drawing->techniques.meshlets && !drawing->techniques.mesh_shaders) {
        dispatch_list(drawing, PROGRAM_MESHLETS, WORK_TASKS);
        glMemoryBarrier(LISTS_WRITTEN);
        end_stage(drawing, GPUCULL_STAGE_MESHLETS);
    }
    if (drawing->techniques.compute_raster)
        draw_to_keys(drawing, drawing->pass.last_slice);
    else
        draw_to_framebuffer(drawing);
}

static void run_two_phases(Drawing *drawing) {
    Pass *pass = &drawing->pass;
    float ends[MAX_SLICES] = {INFINITY};
    uint32_t slice_count = pass->has_history ? 1 : slices_after_jump(&drawing->seen, drawing->scene, ends);
    if (pass->has_history)
        run_phase(drawing);
    pass->late = true;
    for (uint32_t slice = 0; slice < slice_count; slice++) {
        pass->first_slice = slice == 0;
        pass->last_slice = slice + 1 == slice_count;
        pass->slice_near = slice ? ends[slice - 1] : -INFINITY;
        pass->slice_far = ends[slice];
        // A visibility buffer's instanced draws take what all its phases spill, and come once at the end.
        if (!drawing->techniques.compute_raster && (pass->has_history || slice > 0))
            swap_commands(drawing);
        build_pyramid(drawing, slice ? ADVANCE_TO_SLICE : ADVANCE_TO_LATE);
        run_phase(drawing);
    }
}

static uint32_t key_words(const Drawing *drawing) {
    return groups_for(KEY_BITS_OF_DEPTH + drawing->pass.instance_bits + drawing->pass.triangle_bits, 32);
}

static void zero_keys(Drawing *drawing) {
    uint64_t pixels = (uint64_t)drawing->desc->width * drawing->desc->height;
    context_zero(drawing->context, drawing->view->keys.buffer,
                 pixels * sizeof(uint32_t) * most_of(key_words(drawing), 2));
}

// The phases settled each key's depth. Going through all their meshlets again settles the rest of it; an
// observer needs every round.
static void name_surfaces(Drawing *drawing) {
    Pass *pass = &drawing->pass;
    drawing->through_observer = drawing->desc->observer.view != NULL;
    pass->counted = false;
    if (drawing->through_observer) {
        pass->late = false;
        glMemoryBarrier(KEYS_WRITTEN);
        zero_keys(drawing);
        drawing->is_bound = false;
    }
    for (uint32_t round = !drawing->through_observer;
         round < (drawing->desc->depth_only ? 1 : key_words(drawing)); round++) {
        if (round == 1 && drawing->context->driver.atomic64)
            continue;
        pass->round = round;
        glMemoryBarrier(KEYS_WRITTEN);
        advance(drawing, ADVANCE_TO_ROUND);
        glMemoryBarrier(LISTS_WRITTEN);
        draw_to_keys(drawing, true);
    }
    glMemoryBarrier(KEYS_WRITTEN);
}

// The barrier after the instance pass, which reads none of the last two, also covers them.
static void clear(Drawing *drawing) {
    GpucullView *view = drawing->view;
    const GpucullTechniques *techniques = &drawing->techniques;
    if (view->steering.record_fates && !view->steering.baseline)
        buffer_zero(view->fates.buffer);
    if (techniques->occlusion && !drawing->pass.has_history)
        context_zero(drawing->context, view->history.buffer, view->history.bytes);
    if (techniques->compute_raster)
        zero_keys(drawing);
    else if (techniques->meshlets && !techniques->mesh_shaders)
        context_zero(drawing->context, drawing->context->nearest.buffer,
                     (uint64_t)drawing->desc->width * drawing->desc->height * sizeof(uint32_t));
}

static bool draw(GpucullView *view, const GpucullDrawDesc *desc) {
    Drawing drawing;
    if (!drawing_begin(&drawing, view, desc))
        return false;
    drawing.context->drawing = true;
    drawing.lists = (BaselineLists){.commands = drawing.scene->tables.commands.buffer,
                                    .visible = drawing.scene->tables.visible.buffer};
    if (!view->steering.baseline)
        swap_commands(&drawing);
    clear(&drawing);
    drawing_bind(&drawing);
    drawing_upload_pass(&drawing);
    end_stage(&drawing, GPUCULL_STAGE_UPDATE);
    (drawing.techniques.occlusion ? run_two_phases : run_phase)(&drawing);
    if (drawing.techniques.compute_raster)
        name_surfaces(&drawing);
    if (desc->count)
        counts_queue(&drawing);
    drawing.context->drawing = false;
    return true;
}

GpucullStatus gpucull_view_draw(GpucullView *view, const GpucullDrawDesc *desc) {
    if (!view)
        return GPUCULL_ERROR_WRONG_CALL;
    GpucullContext *context = view->scene->context;
    return context_status(context, context_is_idle(context) &&
                                       (desc || WRONG_CALL(context, "a draw needs a descriptor")) &&
                                       draw(view, desc));
}
