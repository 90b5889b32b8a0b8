// Bounds against the six planes. Centres are measured from the eye.
#include "cull/rules.h"
#include "cull/stretch.h"
#include "cull/view.glsl"

float position_error(vec3 centre, float size) {
    return position_error(centre.x, centre.y, centre.z, size);
}

// The most that the matrix can lengthen a vector.
float stretch(mat3 basis) {
    mat3 dots = transpose(basis) * basis;
    return sqrt(stretch_squared(dots[0][0], dots[1][1], dots[2][2], dots[0][1], dots[0][2], dots[1][2]));
}

bool sphere_in_frustum(vec3 centre, float radius) {
    float reach = radius + position_error(centre, radius);
    bool outside = false;
    for (int i = 0; i < 6; i++)
        outside = outside || outside_plane(view.planes[i], centre.x, centre.y, centre.z, reach);
    return !outside;
}

bool box_in_frustum(vec3 centre, vec4 extent) {
    float error = position_error(centre, extent.x + extent.y + extent.z);
    bool outside = false;
    for (int i = 0; i < 6; i++) {
        float reach = box_reach(view.planes[i], extent) + error;
        outside = outside || outside_plane(view.planes[i], centre.x, centre.y, centre.z, reach);
    }
    return !outside;
}
