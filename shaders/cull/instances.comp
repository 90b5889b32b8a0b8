// Frustum culling of cells and then instances, in one dispatch. After Wihlidal, "Optimizing the Graphics
// Pipeline with Compute", 2016. two_phase.comp is the same pass with occlusion.
//
// Reads   the planes, the cells and the instances
// Writes  the commands and the visible-index list; with MESHLETS, tasks and the meshlet list instead
#include "cull/frustum.glsl"
#include "cull/survivors.glsl"

const uint CROSSING = 0u, INSIDE = 1u;

uint test_cell(uint number, Cell cell) {
    bool wholly;
    if (!box_in_frustum(cell.centre.xyz - view.eye.xyz, cell.extent, wholly))
        return CLOSED;
    tally_cell(cell);
    return wholly ? INSIDE : CROSSING;
}

void main() {
    begin_lists();
    uint count = open_cells();
    for (uint first = 0u; first < count; first += THREADS) {
        Member member = member_at(first + gl_LocalInvocationID.x);
        bool shows = member.instance != NO_INSTANCE;
        vec4 sphere = vec4(0.0);
        if (shows && (member.verdict == CROSSING || chooses_levels())) {
            sphere = instance_sphere(fetch_instance(member.instance), member.batch);
            shows = sphere_in_frustum(sphere);
        }
        if (shows)
            record_fate(member.instance, FATE_EARLY);
        list_survivor(shows, member.instance, member.batch, sphere);
    }
    end_lists();
}
