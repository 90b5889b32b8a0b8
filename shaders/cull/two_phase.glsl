// Two-phase occlusion for cells and instances. The early phase draws what the last frame saw; the late phase
// tests everything against the depth that this left, and draws what is new. The history only picks the phase,
// so stale history costs time and never a pixel.
#include "cull/fates.glsl"
#include "cull/occlusion.glsl"
#include "cull/scene.glsl"

const uint HISTORY_WORDS = CELL_INSTANCES / 32u;

layout(std430, binding = BIND_HISTORY) buffer HistoryBlock {
    uint history[]; // a bit for each place in each cell
};

uint cell_fate(uint cell, vec3 centre, bool in_frustum) {
    uint seen = 0u;
    for (uint word = 0u; word < HISTORY_WORDS; word++)
        seen |= history[cell * HISTORY_WORDS + word];
    if (pass.late == 0u)
        return in_frustum && seen != 0u ? FATE_EARLY : FATE_OUTSIDE;

    uint fate = in_frustum ? box_fate(centre, box_axes(mat3(1.0), cells[cell].extent.xyz)) : FATE_OUTSIDE;
    // A cell that is opened to record its instances' fates forgets them one by one.
    bool opened = fate == FATE_LATE || (fate != FATE_OUTSIDE && pass.record_fates != 0u);
    if (!opened && seen != 0u)
        for (uint word = 0u; word < HISTORY_WORDS; word++)
            history[cell * HISTORY_WORDS + word] = 0u;
    return fate;
}

// Whether the instance can show. `drawn` says that the early phase has already drawn it.
bool instance_shows(uint cell, uint fate_of_cell, uint place_in_cell, uint instance, vec4 sphere,
                    out bool drawn) {
    uint word = cell * HISTORY_WORDS + place_in_cell / 32u, bit = 1u << (place_in_cell % 32u);
    bool late = pass.late != 0u, seen = (history[word] & bit) != 0u;
    float depth = dot(sphere.xyz, view.forward.xyz);
    drawn = late && seen;
    if (late ? depth < pass.slice_near || depth >= pass.slice_far : !seen)
        return false;

    uint fate = sphere_in_frustum(sphere.xyz, sphere.w) ? fate_of_cell : FATE_OUTSIDE;
    if (fate >= FATE_EARLY) {
        uint batch = cells[cell].batch;
        Placement placement = place(instances[instance], view.eye.xyz, view.tick);
        fate = box_fate(placement.basis * batches[batch].box_centre.xyz + placement.offset,
                        box_axes(placement.basis, batches[batch].box_extent.xyz));
    }
    bool shows = fate >= FATE_EARLY;
    if (late && shows != seen)
        atomicXor(history[word], bit);
    if (!drawn)
        record_fate(instance, fate);
    return shows;
}
