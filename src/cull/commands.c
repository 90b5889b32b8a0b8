#include "cull/commands.h"

#include "gl/buffer.h"
#include "gl/program.h"

#include <string.h>

enum {
    GROUP_SIZE = 64,
    FEW_COMMANDS = 512, // up to here, skipping the empty ones costs the draw less than a dispatch would
    COUNTS_BYTES = BUCKET_COUNT * sizeof(uint32_t),
};

bool command_tools_create(CommandTools *tools, const Driver *driver, const InstanceSet *set, Error *error) {
    *tools = (CommandTools){.set = set};
    for (const Batch *batch = set->batches; batch < set->batches + set->batch_count; batch++) {
        CommandRange *range = &tools->buckets[batch->bucket];
        if (range->count == 0)
            range->offset = (GLintptr)(batch->first_level * sizeof(DrawCommand));
        range->count += batch->level_count;
    }
    if (!program_build(&tools->count_program, driver, &(ProgramDesc){.compute = "cull/count_commands.comp"},
                       error))
        return false;
    if (set->level_count <= FEW_COMMANDS)
        return true;

    if (!program_build(&tools->compact_program, driver,
                       &(ProgramDesc){.compute = "cull/compact_commands.comp"}, error))
        return false;
    GLuint first_commands[BUCKET_COUNT];
    for (uint32_t bucket = 0; bucket < BUCKET_COUNT; bucket++)
        first_commands[bucket] = (GLuint)((size_t)tools->buckets[bucket].offset / sizeof(DrawCommand));
    glProgramUniform1uiv(tools->compact_program, 0, BUCKET_COUNT, first_commands);
    glProgramUniform1ui(tools->compact_program, BUCKET_COUNT, set->batch_count);
    tools->compacted =
        buffer_create("compacted commands", COUNTS_BYTES + set->level_count * sizeof(DrawCommand), NULL);
    return true;
}

void command_tools_destroy(CommandTools *tools) {
    glDeleteProgram(tools->count_program);
    glDeleteProgram(tools->compact_program);
    glDeleteBuffers(1, &tools->compacted);
}

DrawList commands_as_list(const CommandTools *tools, GLuint commands, GLuint visible, bool one_by_one) {
    DrawList list = {.commands = commands, .visible = visible, .one_by_one = one_by_one};
    memcpy(list.buckets, tools->buckets, sizeof list.buckets);
    if (!tools->compacted || one_by_one)
        return list;

    glNamedBufferSubData(tools->compacted, 0, COUNTS_BYTES, (uint32_t[BUCKET_COUNT]){0});
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_COMMANDS, commands);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_OTHER_COMMANDS, tools->compacted);
    glUseProgram(tools->compact_program);
    glDispatchCompute(groups_for(tools->set->batch_count, GROUP_SIZE), 1, 1);
    glMemoryBarrier(GL_COMMAND_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);

    list.commands = list.counts = tools->compacted;
    for (uint32_t bucket = 0; bucket < BUCKET_COUNT; bucket++) {
        list.buckets[bucket].offset += COUNTS_BYTES;
        list.buckets[bucket].count_offset = (GLintptr)(bucket * sizeof(uint32_t));
    }
    return list;
}

void commands_count(const CommandTools *tools, GLuint commands) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_COMMANDS, commands);
    glUseProgram(tools->count_program);
    glDispatchCompute(groups_for(tools->set->level_count, GROUP_SIZE), 1, 1);
}
