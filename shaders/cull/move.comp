// Puts new matrices in their instances' places, a thread each.
//
// Reads   the host's updates, or with FROM_BUFFER arrays of handles and matrices, which it checks
// Writes  the instances; FROM_BUFFER also marks their batches for refit.comp, and says what it skipped
#include "cull/rules.h"

layout(local_size_x = 256) in;

layout(std430, binding = BIND_UPDATES) readonly buffer SourceBlock {
    uvec4 source[]; // as bits: a word that looks like a NaN must arrive unchanged
};

layout(std430, binding = BIND_HANDLES) readonly buffer HandleBlock {
    uvec2 handles[];
};

layout(std430, binding = BIND_BATCHES) buffer BatchBlock {
    Batch batches[];
};

layout(std430, binding = BIND_SKIPPED) buffer SkippedBlock {
    uint skipped;
};

layout(std430, binding = BIND_ROWS) writeonly buffer RowBlock {
    uvec4 of[];
}
rows[3];

layout(std430, binding = BIND_WORDS) buffer WordBlock {
    uvec2 words[];
};

layout(location = 0) uniform uint count;
layout(location = 1) uniform uvec2 starts; // in `source` and in `handles`
layout(location = 2) uniform uint instance_count;
layout(location = 3) uniform uint move_number;
layout(location = 4) uniform bool checked; // by the host, whose word on handedness is final

bool is_in_range(uvec4 row) {
    return all(lessThanEqual(row & 0x7fffffffu, uvec4(floatBitsToUint(LARGEST_NUMBER))));
}

// Why the entry must be skipped, or 0.
uint check(uvec2 handle, uint first) {
    uint word = handle.x < instance_count ? words[handle.x].y : 0u;
    if (word >> BATCH_BITS != (handle.y << BATCH_BITS) >> BATCH_BITS || handle.y % 2u == 0u)
        return SKIPPED_STALE;
    uvec4 a = source[first], b = source[first + 1u], c = source[first + 2u];
    if (!(is_in_range(a) && is_in_range(b) && is_in_range(c)))
        return SKIPPED_NOT_FINITE;
    uint batch = word & BATCH_MASK;
    float side = handedness(uintBitsToFloat(a), uintBitsToFloat(b), uintBitsToFloat(c));
    if (!checked && (batch % 2u == 1u ? side > 0.0 : side < 0.0))
        return SKIPPED_MIRRORED;
    if (batches[batch].moved != move_number)
        batches[batch].moved = move_number;
    return 0u;
}

void main() {
    uint entry = gl_GlobalInvocationID.x, first = starts.x + entry * (FROM_BUFFER ? 3u : 4u), instance;
    if (entry >= count)
        return;
    if (FROM_BUFFER) {
        uint fault = check(handles[starts.y + entry], first);
        if (fault != 0u)
            atomicOr(skipped, fault);
        instance = fault != 0u ? NO_INSTANCE : handles[starts.y + entry].x;
    } else {
        uvec4 tail = source[first + 3u];
        instance = tail.z;
        if (instance != NO_INSTANCE)
            words[instance] = tail.xy;
    }
    if (instance == NO_INSTANCE)
        return;
    rows[0].of[instance] = source[first];
    rows[1].of[instance] = source[first + 1u];
    rows[2].of[instance] = source[first + 2u];
}
