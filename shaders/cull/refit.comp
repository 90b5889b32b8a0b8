// Fits a box about each cell that changed, a group a cell. Each instance's box is placed as in Arvo,
// "Transforming Axis-Aligned Bounding Boxes", 1990.
//
// Reads   the instances; and the host's edits, or with `move_number` the batches that move.comp marked
// Writes  the cells, and the members that came with an edit
#include "cull/cells.glsl"
#include "cull/scene.glsl"

const uint THREADS = 32u; // one for each bit of a word
layout(local_size_x = THREADS) in;

// First an edit for each group: the cell, the last four words of its Cell, and where its new members lie
// here, or 0. Those are a bit for each of the cell's places, and then a member for each bit that is set.
layout(std430, binding = BIND_EDITS) readonly buffer EditBlock {
    uint edits[];
};

layout(location = 0) uniform uint first_cell;
layout(location = 1) uniform uint move_number; // 0 for edits, and all ones for every batch

shared vec3 lows[THREADS], highs[THREADS];

void include_instance(uint number, uint batch, inout vec3 low, inout vec3 high) {
    Instance instance = fetch_instance(number);
    float padding;
    vec4 sphere = resting_sphere(instance, batch, padding), box = batches[batch].extent;
    vec3 extent = vec3(box_reach(instance.rows[0], box), box_reach(instance.rows[1], box),
                       box_reach(instance.rows[2], box));
    extent = instance_spins(instance) ? vec3(sphere.w) : extent + padding;
    vec3 route = motions[instance.motion_word >> MOTION_SHIFT].route.xyz;
    low = min(low, sphere.xyz - extent + min(route, 0.0));
    high = max(high, sphere.xyz + extent + max(route, 0.0));
}

void main() {
    uint thread = gl_LocalInvocationID.x, number = first_cell + gl_WorkGroupID.x, new_members = 0u;
    Cell cell;
    if (move_number == 0u) {
        uint at = 6u * gl_WorkGroupID.x;
        number = edits[at];
        cell = Cell(vec4(0.0), vec4(0.0), edits[at + 1u], edits[at + 2u], edits[at + 3u], edits[at + 4u]);
        new_members = edits[at + 5u];
    } else {
        cell = cells[number];
    }
    bool changed = move_number == 0u || move_number == ~0u ||
                   (cell.instance_count != 0u && batches[cell.batch].moved == move_number);

    vec3 low = vec3(3e38), high = -low;
    uint next_member = new_members + CELL_INSTANCES / 32u;
    for (uint place = thread; changed && place < cell.instance_count; place += THREADS) {
        uint mask = new_members != 0u ? edits[new_members + place / 32u] : 0u, member;
        if ((mask >> thread & 1u) != 0u) {
            member = edits[next_member + uint(bitCount(mask & ((1u << thread) - 1u)))];
            members[(cell.first & ~CELL_LISTED) + place] = member;
        } else {
            member = cell_member(cell.first, place);
        }
        next_member += uint(bitCount(mask));
        include_instance(member, cell.batch, low, high);
    }
    lows[thread] = low;
    highs[thread] = high;
    barrier();
    if (thread != 0u || !changed)
        return;

    for (uint i = 1u; i < THREADS; i++) {
        low = min(low, lows[i]);
        high = max(high, highs[i]);
    }
    // The last term holds the four roundings since the instances' own padding.
    cell.centre.xyz = 0.5 * low + 0.5 * high;
    cell.extent.xyz = 0.5 * high - 0.5 * low + max(abs(low), abs(high)) / 4194304.0;
    cells[number] = cell;
}
