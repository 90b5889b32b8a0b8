// Packs each bucket's commands that draw anything. With thousands of meshes, empty draws would cost more than
// full ones.
#include "cull/lists.glsl"
#include "cull/scene.glsl"

layout(local_size_x = 64) in;

layout(location = 0) uniform uint first_commands[BUCKET_COUNT];
layout(location = BUCKET_COUNT) uniform uint batch_count;

// `other_commands` starts with a count for each bucket.
void main() {
    if (gl_GlobalInvocationID.x >= batch_count)
        return;
    Batch batch = batches[gl_GlobalInvocationID.x];
    for (uint level = batch.first_level; level < batch.first_level + batch.level_count; level++) {
        if (commands[level * COMMAND_WORDS + COMMAND_INSTANCE_COUNT] == 0u)
            continue;
        uint slot = first_commands[batch.bucket] + atomicAdd(other_commands[batch.bucket], 1u);
        for (uint word = 0u; word < COMMAND_WORDS; word++)
            other_commands[BUCKET_COUNT + slot * COMMAND_WORDS + word] =
                commands[level * COMMAND_WORDS + word];
    }
}
