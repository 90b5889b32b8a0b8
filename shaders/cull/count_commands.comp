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
    if (instance_count == 0u)
        return;
    tally_globally(TALLY_LISTED, instance_count);

    // Only this count can pass 32 bits.
    uint word = tally_word(TALLY_LISTED_TRIANGLES), carry;
    uaddCarry(atomicAdd(tallies[word], low), low, carry);
    atomicAdd(tallies[word + 1u], high + carry);
}
