// Counts for the overlay. A group adds up its own, so that the global counters see one atomic a group.
#include "cull/view.glsl"

layout(std430, binding = BIND_TALLIES) buffer TallyBlock {
    uint tallies[]; // low word, high word
};

uint tally_word(uint which) {
    return 2u * (gl_WorkGroupID.x % TALLY_COPIES * TALLY_STRIDE + which);
}

void tally_globally(uint which, uint amount) {
    if (amount != 0u)
        atomicAdd(tallies[tally_word(which)], amount);
}

shared uint group_tallies[TALLY_COUNT];

// A barrier must follow.
void tally_begin() {
    if (gl_LocalInvocationIndex < TALLY_COUNT)
        group_tallies[gl_LocalInvocationIndex] = 0u;
}

void tally(uint which, uint amount) {
    atomicAdd(group_tallies[which], amount);
}

// A barrier must come first.
void tally_end() {
    if (gl_LocalInvocationIndex < TALLY_COUNT && pass.counted != 0u)
        tally_globally(gl_LocalInvocationIndex, group_tallies[gl_LocalInvocationIndex]);
}
