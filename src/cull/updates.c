// How a scene's changes reach the GPU: matrices by move.comp, and then the cells by refit.comp.
#include "cull/instances.h"

enum {
    UPDATES_A_PIECE = STAGING_PIECE_BYTES / sizeof(InstanceUpdate),
    WORDS_A_PIECE = STAGING_PIECE_BYTES / sizeof(uint32_t),
    MOVES_A_PIECE = STAGING_PIECE_BYTES / (sizeof(GpucullMatrix) + sizeof(GpucullInstance)),
    COPIED_AT_ONCE = 1024,
    MASK_WORDS = CELL_INSTANCES / 32,
    EDIT_WORDS = 6,
    MOVE_GROUP_SIZE = 256,
    MOVES_A_DISPATCH = 1 << 21, // whose matrices fit the 128 MiB that a storage block is promised
};

// In place of a move's number, for refit.comp.
#define EVERY_MOVE UINT32_MAX

static void use(const GpucullScene *scene, Program program) {
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    scene_bind(scene);
    glUseProgram(scene->context->programs[program]);
}

static void send_updates(GpucullScene *scene) {
    if (!scene->staged_count)
        return;
    staging_pool_send(&scene->staging, &scene->arrived, scene->staged_count * sizeof(InstanceUpdate));
    use(scene, PROGRAM_MOVE);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_UPDATES, scene->arrived.buffer);
    glUniform1ui(0, scene->staged_count);
    glDispatchCompute(groups_for(scene->staged_count, MOVE_GROUP_SIZE), 1, 1);
    scene->staged_count = 0;
}

// The slots before `settled` were filled by earlier calls. Threads may stage different instances at once.
static void stage(GpucullScene *scene, uint32_t slot, uint32_t settled, uint32_t instance,
                  const GpucullMatrix *matrix) {
    InstanceUpdate *updates = staging_pool_memory(&scene->staging), *update = &updates[slot];
    InstanceRecord *record = &scene->tree.records[instance];
    // The GPU takes a piece's updates all at once, so an earlier one must make way.
    if (record->update < settled && updates[record->update].instance == instance)
        updates[record->update].instance = NO_INSTANCE;
    record->update = slot;

    memcpy(update->rows, matrix ? matrix : &(const GpucullMatrix){0}, sizeof update->rows);
    update->words[0] = matrix ? record->motion_word : 0;
    update->words[1] = record->generation << BATCH_BITS | record->batch;
    update->instance = instance;
    if (!matrix)
        return;
    mesh_centre(&scene->meshes[record->batch / 2], matrix, record->centre);
    // Threads that meet here all write the same value. Testing first keeps them off one another's cache
    // lines.
    uint8_t *changed = &scene->tree.changed[record->place / CELL_INSTANCES];
    if (!*changed)
        *changed = true;
}

// The bounds only guide the guess at a camera's jump and the slices after it, so a sample will do.
static void sample_bounds(GpucullScene *scene, const GpucullInstance *instances,
                          const GpucullMatrix *matrices, uint32_t count) {
    for (uint32_t i = 0; i < count; i += count / 256 + 1) {
        const SceneMesh *mesh = &scene->meshes[scene->tree.records[instances[i].index].batch / 2];
        float centre[3];
        mesh_centre(mesh, &matrices[i], centre);
        for (int axis = 0; axis < 3; axis++) {
            vec4 row;
            memcpy(row, matrices[i].rows[axis], sizeof row);
            float reach = box_reach(row, mesh->batch.extent);
            scene->min[axis] = -larger(-scene->min[axis], reach - centre[axis]);
            scene->max[axis] = larger(scene->max[axis], centre[axis] + reach);
        }
    }
}

void scene_stage(GpucullScene *scene, const GpucullInstance *instances, const GpucullMatrix *matrices,
                 uint32_t count) {
    for (uint32_t done = 0, part; done < count; done += part) {
        if (scene->staged_count == UPDATES_A_PIECE)
            send_updates(scene);
        uint32_t first = scene->staged_count;
        part = (uint32_t)least_of(count - done, UPDATES_A_PIECE - first);
        int i;
#pragma omp parallel for if (part >= INSTANCES_WORTH_THREADS)
        for (i = 0; i < (int)part; i++) {
            prefetch_record(scene, instances, done + (uint32_t)i, count);
            stage(scene, first + (uint32_t)i, first, instances[done + (uint32_t)i].index,
                  matrices ? &matrices[done + (uint32_t)i] : NULL);
        }
        scene->staged_count += part;
        scene->cells_changed = true;
        scene->version++;
    }
    if (matrices)
        sample_bounds(scene, instances, matrices, count);
}

// The place of the lowest bit that is set, which is the exponent of that bit as a float.
static uint32_t lowest_bit(uint32_t bits) {
    return (floatBitsToUint((float)(bits & (0 - bits))) >> 23) - 127;
}

// Writes the mask of the leaf's unsent places and then their members, and returns how many words that took:
// none where there are none.
static uint32_t write_members(const CellTree *tree, Leaf *leaf, uint32_t *words) {
    uint32_t count = MASK_WORDS;
    for (uint32_t word = 0; word < MASK_WORDS; word++) {
        for (uint32_t bits = words[word] = leaf->unsent[word]; bits; bits &= bits - 1)
            words[count++] = leaf_member(leaf, tree->members, 32 * word + lowest_bit(bits));
        leaf->unsent[word] = 0;
    }
    return count > MASK_WORDS ? count : 0;
}

// Sends the changed cells from `first` on, as many as fit one piece, and returns where it stopped.
static uint32_t send_cells(GpucullScene *scene, uint32_t first) {
    CellTree *tree = &scene->tree;
    uint32_t most = 0, count = 0, cell;
    for (cell = first; cell < tree->cells.end && most < MAX_GROUPS; cell++)
        most += tree->changed[cell];
    if (!most)
        return cell;

    uint32_t *piece = staging_pool_memory(&scene->staging), next = most * EDIT_WORDS;
    for (cell = first; count < most && next + MASK_WORDS + CELL_INSTANCES <= WORDS_A_PIECE; cell++) {
        if (!tree->changed[cell])
            continue;
        Leaf *leaf = &tree->leaves[cell];
        uint32_t written = write_members(tree, leaf, piece + next);
        const uint32_t edit[EDIT_WORDS] = {cell,        leaf->first,   leaf->instance_count,
                                           leaf->batch, leaf->version, written ? next : 0};
        memcpy(piece + EDIT_WORDS * count++, edit, sizeof edit);
        next += written;
        tree->changed[cell] = false;
    }
    staging_pool_send(&scene->staging, &scene->arrived, next * sizeof *piece);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_EDITS, scene->arrived.buffer);
    glDispatchCompute(count, 1, 1);
    return cell;
}

static void begin_refit(const GpucullScene *scene, uint32_t move_number) {
    use(scene, PROGRAM_REFIT);
    glUniform1ui(1, move_number);
}

static bool grow_cells(GpucullScene *scene) {
    GpucullContext *context = scene->context;
    uint64_t limit = context->driver.max_block_bytes,
             cell_bytes = (uint64_t)scene->tree.cells.end * sizeof(Cell);
    uint64_t member_bytes = (uint64_t)scene->tree.pages.end * CELL_INSTANCES * sizeof(uint32_t);
    if (most_of(cell_bytes, member_bytes) > limit)
        return OVER_LIMIT(context, "the scene's %u cells overflow a storage block of this driver",
                          scene->tree.cells.end);
    return store_grow(&scene->cells, cell_bytes, limit, &context->error) &&
           store_grow(&scene->members, member_bytes, limit, &context->error);
}

static bool lay_out(GpucullScene *scene) {
    if (!scene->tables_changed)
        return true;
    if (!tables_lay_out(&scene->tables, scene))
        return false;
    // The new batches have lost the old ones' marks.
    scene->refit_due = scene->refit_due ? EVERY_MOVE : 0;
    scene->tables_changed = false;
    scene->version++;
    return true;
}

bool scene_flush(GpucullScene *scene) {
    if (!lay_out(scene) || (scene->cells_changed && !grow_cells(scene)))
        return false;
    if (scene->cells_changed) {
        send_updates(scene);
        begin_refit(scene, 0);
        for (uint32_t cell = 0; cell < scene->tree.cells.end;)
            cell = send_cells(scene, cell);
    }
    if (scene->refit_due) {
        begin_refit(scene, scene->refit_due);
        for (uint32_t first = 0; first < scene->tree.cells.end; first += MAX_GROUPS) {
            glUniform1ui(0, first);
            glDispatchCompute((GLuint)least_of(scene->tree.cells.end - first, MAX_GROUPS), 1, 1);
        }
    }
    scene->cells_changed = false;
    scene->refit_due = 0;
    return true;
}

// Binds from the nearest place that the driver allows, and returns how many elements lie before the first.
static GLuint bind_source(const Driver *driver, GLuint binding, GLuint buffer, uint64_t offset,
                          uint64_t bytes, size_t element) {
    uint64_t before = offset % driver->block_alignment;
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, binding, buffer, (GLintptr)(offset - before),
                      (GLsizeiptr)(before + bytes));
    return (GLuint)(before / element);
}

// All such moves between two flushes share a number, with which they mark their batches for one refit.
static bool begin_moves(GpucullScene *scene, bool are_checked) {
    if (!context_build_programs(scene->context, PROGRAM_BIT(PROGRAM_MOVE_FROM_BUFFER)) || !lay_out(scene))
        return false;
    send_updates(scene);
    if (!scene->refit_due)
        scene->refit_due = scene->move_number = scene->move_number % (EVERY_MOVE - 1) + 1;
    use(scene, PROGRAM_MOVE_FROM_BUFFER);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_SKIPPED, scene->skipped.buffer);
    glUniform1ui(2, scene->instance_end);
    glUniform1ui(3, scene->move_number);
    glUniform1i(4, are_checked);
    scene->sweep.left = scene->instance_end;
    scene->sweep.host_is_stale = true;
    scene->version++;
    return true;
}

static void dispatch_moves(const Driver *driver, const GpucullBufferMove *move) {
    for (uint64_t done = 0; done < move->count; done += MOVES_A_DISPATCH) {
        uint64_t count = least_of(move->count - done, MOVES_A_DISPATCH);
        glUniform1ui(0, (GLuint)count);
        glUniform2ui(1,
                     bind_source(driver, BIND_UPDATES, move->matrix_buffer,
                                 move->matrix_offset + done * sizeof(GpucullMatrix),
                                 count * sizeof(GpucullMatrix), sizeof(vec4)),
                     bind_source(driver, BIND_HANDLES, move->instance_buffer,
                                 move->instance_offset + done * sizeof(GpucullInstance),
                                 count * sizeof(GpucullInstance), sizeof(GpucullInstance)));
        glDispatchCompute(groups_for((uint32_t)count, MOVE_GROUP_SIZE), 1, 1);
    }
}

bool scene_move_from_buffer(GpucullScene *scene, const GpucullBufferMove *move) {
    if (!begin_moves(scene, false))
        return false;
    dispatch_moves(&scene->context->driver, move);
    // The GPU can do these while the host takes its step of the sweep.
    glFlush();
    return true;
}

bool scene_move_in_bulk(GpucullScene *scene, const GpucullInstance *instances, const GpucullMatrix *matrices,
                        uint32_t count) {
    if (!begin_moves(scene, true))
        return false;
    GLuint arrived = scene->arrived.buffer;
    for (uint32_t done = 0; done < count; done += MOVES_A_PIECE) {
        uint32_t part = (uint32_t)least_of(count - done, MOVES_A_PIECE);
        GpucullMatrix *sent_matrices = staging_pool_memory(&scene->staging);
        GpucullInstance *sent_instances = (GpucullInstance *)(sent_matrices + part);
        int at;
#pragma omp parallel for schedule(dynamic) if (part >= INSTANCES_WORTH_THREADS)
        for (at = 0; at < (int)part; at += COPIED_AT_ONCE) {
            size_t copied = least_of(part - (uint32_t)at, COPIED_AT_ONCE);
            memcpy(sent_matrices + at, matrices + done + at, copied * sizeof *matrices);
            memcpy(sent_instances + at, instances + done + at, copied * sizeof *instances);
        }
        staging_pool_send(&scene->staging, &scene->arrived, part * (sizeof *matrices + sizeof *instances));
        dispatch_moves(&scene->context->driver,
                       &(GpucullBufferMove){arrived, arrived, part * sizeof *matrices, 0, part});
    }
    sample_bounds(scene, instances, matrices, count);
    return true;
}
