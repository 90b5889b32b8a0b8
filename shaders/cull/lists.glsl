// The instanced draws: a command for each level of each batch, and the visible-index list that they share.
#include "cull/scene.glsl"

layout(std430, binding = BIND_COMMANDS) buffer CommandBlock {
    uint commands[];
};

layout(std430, binding = BIND_VISIBLE) writeonly buffer VisibleBlock {
    uint visible[];
};

uint command_of(uint level_index) {
    return (pass.first_command + level_index) * COMMAND_WORDS;
}

// The first of `count` slots in the list.
uint reserve_instances(uint batch, uint level, uint count) {
    uint index = batches[batch].first_level + level;
    uint before = atomicAdd(commands[command_of(index) + COMMAND_INSTANCE_COUNT], count);
    if (!LIST_GROWS_BACK(level))
        return levels[index].list_start + before;
    atomicAdd(commands[command_of(index) + COMMAND_BASE_INSTANCE], -count);
    return levels[index].list_start - before - count;
}

// Makes a level's command draw the levels after it too, up to `last`. The vertex shader then makes the cut.
void extend_command(uint batch, uint level, uint last) {
    uint first = batches[batch].first_level;
    atomicMax(commands[command_of(first + level) + COMMAND_COUNT_OF_VERTICES],
              levels[first + last].first_index + levels[first + last].index_count -
                  levels[first + level].first_index);
}

// Two sets of commands take turns, and each pass resets the other: a separate clear would cost as much again.
void reset_other_command(uint level_index) {
    uint command = (pass.level_count - pass.first_command + level_index) * COMMAND_WORDS;
    commands[command + COMMAND_COUNT_OF_VERTICES] = levels[level_index].index_count;
    commands[command + COMMAND_INSTANCE_COUNT] = 0u;
    commands[command + COMMAND_BASE_INSTANCE] = levels[level_index].list_start;
}
