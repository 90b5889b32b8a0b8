// Marks each instance on a map from above. Where several share a texel, the one that got furthest shows.
//
// Reads   the cells, the instances and their fates in the main view or in one shadow view
// Writes  the map
#include "cull/cells.glsl"
#include "cull/scene.glsl"
#include "hud/layout.h"

layout(local_size_x = CELL_INSTANCES) in;

layout(r8ui, binding = IMAGE_FATES) readonly uniform uimageBuffer fates;
layout(r8ui, binding = IMAGE_SHADOW_FATES) readonly uniform uimageBuffer shadow_fates;
layout(r32ui, binding = IMAGE_HUD) uniform uimage2D map;
layout(location = 0) uniform uint cell_count;
layout(location = 1) uniform vec2 eye_on_map;
layout(location = 2) uniform float texels_a_unit;
layout(location = 3) uniform float largest_radius; // in texels: the ground must not cover all that is on it
layout(location = 4) uniform bool marks_casters;

void mark(uint instance, uint batch) {
    if (marks_casters && imageLoad(shadow_fates, int(instance)).x < FATE_EARLY)
        return;
    vec4 sphere = instance_sphere(fetch_instance(instance), batch);
    vec2 centre = eye_on_map + sphere.xz * texels_a_unit;
    float radius = clamp(0.6 * sphere.w * texels_a_unit, 0.2 * largest_radius, largest_radius);
    uint value = marks_casters ? CASTER_MARK : FATE_MARK(imageLoad(fates, int(instance)).x);
    vec2 size = vec2(imageSize(map)), reach = vec2(max(radius - 0.5, 0.0));
    ivec2 low = ivec2(clamp(centre - reach, vec2(0), size));
    ivec2 high = ivec2(clamp(floor(centre + reach), vec2(-1), size - 1));
    for (int y = low.y; y <= high.y; y++)
        for (int x = low.x; x <= high.x; x++)
            if (distance(vec2(x, y) + 0.5, centre) <= max(radius, 0.71) &&
                imageLoad(map, ivec2(x, y)).x < value)
                imageAtomicMax(map, ivec2(x, y), value);
}

void main() {
    for (uint cell = gl_WorkGroupID.x; cell < cell_count; cell += gl_NumWorkGroups.x)
        if (gl_LocalInvocationID.x < cells[cell].instance_count)
            mark(cell_member(cells[cell].first, gl_LocalInvocationID.x), cells[cell].batch);
}
