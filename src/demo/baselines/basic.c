#include "baselines/basic.h"

#include "baselines/record.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    GROUP_SIZE = 64
};

static BasicRecord make_record(const HostScene *scene, uint32_t instance, uint32_t batch) {
    RestingBounds bounds = resting_bounds(scene, instance, batch);
    BasicRecord record = {.motion_word = bounds.motion_word,
                          .batch = batch,
                          .first_level = scene->tables->batches[batch].first_level,
                          .instance = instance};
    memcpy(record.rows, scene->instances[instance].matrix->rows, sizeof record.rows);
    memcpy(record.sphere, scene->tables->batches[batch].sphere, sizeof record.sphere);
    if (bounds.motion->spin_rate) {
        // A spinner may point anywhere, so it stands in as the ball that it turns in.
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 3; column++)
                record.rows[row][column] = row == column ? 1.0f : 0.0f;
        memcpy(record.sphere, (vec4){0, 0, 0, bounds.sphere[3]}, sizeof record.sphere);
    }
    return record;
}

static bool upload(Store *store, const char *label, size_t bytes, const void *data, Error *error) {
    store->label = label;
    if (!store_fit(store, bytes, error))
        return false;
    store_write(store, 0, data ? bytes : 0, data);
    return true;
}

bool basic_culler_prepare(BasicCuller *culler, const Driver *driver, const HostScene *scene, Error *error) {
    const CellTree *tree = scene->tree;
    const Tables *tables = scene->tables;
    uint32_t *starts = NEW(uint32_t, tree->cells.end), *counts = NEW(uint32_t, tables->batch_count);
    culler->record_count = 0;
    for (uint32_t cell = 0; cell < tree->cells.end; cell++) {
        starts[cell] = culler->record_count;
        culler->record_count += tree->leaves[cell].instance_count;
        counts[tree->leaves[cell].batch] += tree->leaves[cell].instance_count;
    }
    BasicRecord *records = NEW(BasicRecord, culler->record_count);
#pragma omp parallel for
    for (uint32_t cell = 0; cell < tree->cells.end; cell++)
        for (uint32_t place = 0; place < tree->leaves[cell].instance_count; place++)
            records[starts[cell] + place] = make_record(
                scene, leaf_member(&tree->leaves[cell], tree->members, place), tree->leaves[cell].batch);

    // Every level has room for all of its batch.
    size_t command_bytes = tables->level_count * sizeof(DrawCommand), list_length = 0;
    DrawCommand *commands =
        memcpy(NEW(DrawCommand, tables->level_count), tables->empty_commands, command_bytes);
    for (uint32_t batch = 0; batch < tables->batch_count; batch++)
        for (uint32_t level = 0; level < tables->batches[batch].level_count;
             level++, list_length += counts[batch])
            commands[tables->batches[batch].first_level + level].base_instance = (uint32_t)list_length;

    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    bool ok =
        program_build(&culler->program, driver, &(ProgramDesc){.compute = "baselines/basic.comp"}, error) &&
        upload(&culler->records, "basic records", culler->record_count * sizeof *records, records, error) &&
        upload(&culler->visible, "basic visible", list_length * sizeof(uint32_t), NULL, error) &&
        upload(&culler->commands, "basic commands", command_bytes, NULL, error) &&
        upload(&culler->empty_commands, "basic empty commands", command_bytes, commands, error);
    free(commands);
    free(records);
    free(counts);
    free(starts);
    return ok;
}

void basic_culler_destroy(BasicCuller *culler) {
    glDeleteProgram(culler->program);
    store_free(&culler->records);
    store_free(&culler->visible);
    store_free(&culler->commands);
    store_free(&culler->empty_commands);
}

BaselineLists basic_cull(const BasicCuller *culler, const Tables *tables) {
    glCopyNamedBufferSubData(culler->empty_commands.buffer, culler->commands.buffer, 0, 0,
                             (GLsizeiptr)(tables->level_count * sizeof(DrawCommand)));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_RECORDS, culler->records.buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_COMMANDS, culler->commands.buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_VISIBLE, culler->visible.buffer);
    glUseProgram(culler->program);
    glUniform1ui(0, culler->record_count);
    uint32_t groups = groups_for(culler->record_count, GROUP_SIZE), rows = groups / MAX_GROUPS + 1;
    glDispatchCompute(groups_for(groups, rows), rows, 1);
    // The draw reads the commands as commands, and the list as shader storage.
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT |
                    GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    return (BaselineLists){
        .commands = culler->commands.buffer, .visible = culler->visible.buffer, .one_by_one = true};
}
