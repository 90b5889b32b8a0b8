// Counts what the instanced draws were given, from their commands, for the overlay.
#include "cull/lists.glsl"
#include "cull/tally.glsl"

layout(local_size_x = 64) in;

void main() {
    if (gl_GlobalInvocationID.x >= pass.level_count)
        return;
    uint command = gl_GlobalInvocationID.x * COMMAND_WORDS;
    uint instance_count = commands[command + COMMAND_INSTANCE_COUNT], high, low;
    umulExtended(instance_count, commands[command + COMMAND_INDEX_COUNT] / 3u, high, low);
    tally_globally(TALLY_LISTED, instance_count, 0u);
    tally_globally(TALLY_LISTED_TRIANGLES, low, high);
}
