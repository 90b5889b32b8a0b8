// What the culling reports: counts, and each instance's fate. A group adds up its own counts, so that the
// global counters see one atomic a group.
#include "cull/view.glsl"

layout(std430, binding = BIND_TALLIES) buffer TallyBlock {
    uint tallies[]; // low word, high word
};

layout(r8ui, binding = IMAGE_FATES) writeonly uniform uimageBuffer fates;

void record_fate(uint instance, uint fate) {
    if (pass.record_fates != 0u)
        imageStore(fates, int(instance), uvec4(fate));
}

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
