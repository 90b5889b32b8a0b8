// A box against the picture: does it hold a pixel centre, and could it show there? Serves cells, instances
// and meshlets alike. After Greene, Kass and Miller, "Hierarchical Z-Buffer Visibility", 1993; docs/maths.md
// explains the margins.
#include "cull/frustum.glsl"
#include "cull/pyramid.glsl"

// The rasterizer interpolates depth from a plane that it has rounded. No specification bounds that; 2^-14 is
// 500 ULPs, and far more than any driver that `verify` has run on needs.
const float DEPTH_SLACK = 1.0 + 1.0 / 16384.0;

// The fate of a box, given its centre from the eye and its three half-axes. It is hidden only `with_pyramid`,
// and FATE_EARLY means that it may show.
uint box_fate(mat4 view_projection, vec3 centre, mat3 axes, float float_error, bool with_pyramid) {
    vec4 middle = view_projection * vec4(centre, 1.0);
    mat3x4 arms = mat3x4(view_projection) * axes;
    vec4 error = view.clip_gain * float_error;
    error.z += view.depth_rounding;

    // A box that reaches the eye's plane has no projection.
    float nearest_w = middle.w - abs(arms[0].w) - abs(arms[1].w) - abs(arms[2].w) - error.w;
    if (!(nearest_w > 4.0 * error.w) || pass.culls == 0u)
        return FATE_EARLY;

    vec3 low = vec3(1e30), high = vec3(-1e30);
    for (int corner = 0; corner < 8; corner++) {
        vec4 clip = middle + arms * (2.0 * vec3(corner & 1, (corner >> 1) & 1, corner >> 2) - 1.0);
        vec3 projected = clip.xyz * (1.0 / clip.w);
        low = min(low, projected);
        high = max(high, projected);
    }
    vec3 padding = (error.xyz + max(abs(low), abs(high)) * error.w) / nearest_w;

    // Pixel i has its centre at i + 0.5. Rounding to the grid moves a vertex half a step, and clipping rounds
    // again.
    vec2 size = vec2(picture_size());
    vec2 first = ceil(((low.xy - padding.xy) * 0.5 + 0.5) * size - 0.5 - 2.0 * view.grid_step);
    vec2 last = floor(((high.xy + padding.xy) * 0.5 + 0.5) * size - 0.5 + 2.0 * view.grid_step);
    if (any(greaterThan(first, size - 1.0)) || any(lessThan(last, vec2(0.0))))
        return FATE_OUTSIDE;
    if (any(greaterThan(first, last)))
        return FATE_TOO_SMALL;

    float depth = (high.z + padding.z) * DEPTH_SLACK + view.depth_step;
    if (with_pyramid && pixels_hide(ivec2(max(first, 0.0)), ivec2(min(last, size - 1.0)), depth))
        return FATE_HIDDEN;
    return FATE_EARLY;
}

mat3 box_axes(mat3 basis, vec3 extent) {
    return mat3(basis[0] * extent.x, basis[1] * extent.y, basis[2] * extent.z);
}

// In this phase: only the late one has a pyramid of this frame.
uint box_fate(vec3 centre, mat3 axes, float size) {
    uint fate = box_fate(view.view_projection, centre, axes, bounds_error(centre, size), LATE);
    return fate == FATE_EARLY && LATE ? FATE_LATE : fate;
}
