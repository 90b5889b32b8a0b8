// Bounds against the six planes of the frustum, and the caller's extra ones. Centres are measured from the
// eye.
#include "cull/rules.h"
#include "cull/view.glsl"

float bounds_error(vec3 centre, float size) {
    return position_error(centre.x, centre.y, centre.z, size) + view.eye.w;
}

// Loops go through all the planes and ask this, because a loop of fixed length can be unrolled.
bool has_plane(uint i) {
    return i < 6u || i < view.plane_count;
}

bool sphere_in_frustum(vec4 sphere) {
    float reach = sphere.w + bounds_error(sphere.xyz, sphere.w);
    bool outside = false;
    for (uint i = 0u; i < ALL_PLANES; i++)
        if (has_plane(i))
            outside = outside || outside_plane(view.planes[i], sphere.x, sphere.y, sphere.z, reach);
    return !outside || pass.culls == 0u;
}

bool box_in_frustum(vec3 centre, vec4 extent, out bool wholly) {
    float error = bounds_error(centre, extent.x + extent.y + extent.z);
    bool outside = false;
    wholly = true;
    for (uint i = 0u; i < ALL_PLANES; i++) {
        if (!has_plane(i))
            continue;
        float reach = box_reach(view.planes[i], extent) + error;
        outside = outside || outside_plane(view.planes[i], centre.x, centre.y, centre.z, reach);
        wholly = wholly && !outside_plane(view.planes[i], centre.x, centre.y, centre.z, -reach);
    }
    return !outside || pass.culls == 0u;
}
