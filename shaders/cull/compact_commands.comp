// Packs each bucket's commands that draw anything. With thousands of meshes, empty draws would cost more than
// full ones. This is the draw compaction of Wihlidal, "Optimizing the Graphics Pipeline with Compute", 2016.
//
// Reads   the commands
// Writes  a count for each bucket, and after those the packed commands
#include "cull/lists.glsl"

layout(local_size_x = 64) in;

layout(std430, binding = BIND_PACKED_COMMANDS) buffer PackedBlock {
    uint kept[];
};

layout(location = 0) uniform uint batch_count;
layout(location = 1) uniform uint bucket_count;

void main() {
    if (gl_GlobalInvocationID.x >= batch_count)
        return;
    Batch batch = batches[gl_GlobalInvocationID.x];
    for (uint level = batch.first_level; level < batch.first_level + batch.level_count; level++) {
        if (commands[command_of(level) + COMMAND_INSTANCE_COUNT] == 0u)
            continue;
        uint slot = batch.first_command_of_bucket + atomicAdd(kept[batch.bucket], 1u);
        for (uint word = 0u; word < COMMAND_WORDS; word++)
            kept[bucket_count + slot * COMMAND_WORDS + word] = commands[command_of(level) + word];
    }
}
