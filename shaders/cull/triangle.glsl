// One triangle on the rasterizer's grid. Its vertices lie on that grid (see project), so its facing and its
// pixels are exact, in integers. The edge functions are from Pineda, "A Parallel Algorithm for Polygon
// Rasterization", 1988.
#include "cull/pyramid.glsl"
#include "cull/transform.glsl"

const int INEXACT = 1 << 31; // the clipper or an extra plane may change the triangle

// 0 for a vertex whose place is exact. Otherwise INEXACT, with a bit for each plane that it is outside.
int flags_of(Projected vertex) {
    int flags = vertex.on_picture && view.exact_grid != 0u ? 0 : INEXACT;
    for (uint i = 6u; i < view.plane_count; i++) {
        float away = plane_distance(view.planes[i], vertex.position);
        flags |= (away > 0.0 ? 0 : INEXACT) | (away < 0.0 ? 1 << i : 0);
    }
    vec4 clip = vertex.clip;
    ivec3 below = ivec3(lessThan(clip.xyz, vec3(-clip.ww, 0.0))),
          above = ivec3(greaterThan(clip.xyz, clip.www));
    ivec3 outside = (below + 2 * above) * ivec3(1, 4, 16);
    return flags == 0 ? 0 : flags | outside.x | outside.y | outside.z;
}

// x and y on the grid from the picture's corner, and the bits of the depth. Or, in place of those, its flags.
ivec3 make_corner(Transform transform, vec3 position) {
    Projected vertex = project(transform, position, view.view_projection, view.subpixels);
    ivec3 corner = ivec3(ivec2(vertex.grid + view.subpixels.xy), floatBitsToInt(vertex.depth));
    if (!all(bvec3(vertex.on_picture, view.exact_grid != 0u, view.plane_count == 6u))) {
        int flags = flags_of(vertex);
        corner = flags == 0 ? corner : ivec3(0, 0, flags);
    }
    return corner;
}

// The pixels whose centres lie in the triangle's box, from xy to zw.
ivec4 pixel_box(ivec2 a, ivec2 b, ivec2 c) {
    return ivec4(min(a, min(b, c)) + GRID_STEPS / 2 - 1, max(a, max(b, c)) - GRID_STEPS / 2) >> GRID_BITS;
}

int span_of(ivec4 box) {
    return max(box.z - box.x, box.w - box.y) + 1;
}

// Twice the area, positive where anticlockwise. Large products round, but rounding never reverses their
// order: the sign is right, or the result is 0.
float area_of(ivec2 a, ivec2 b, ivec2 c) {
    vec2 ab = vec2(b - a), ac = vec2(c - a);
    precise float area = ab.x * ac.y - ab.y * ac.x;
    return area;
}

const uint TRIANGLE_DROPPED = 0u, TRIANGLE_INEXACT = 1u, TRIANGLE_ANTICLOCKWISE = 2u, TRIANGLE_CLOCKWISE = 3u;

// Drops what is outside a plane, holds no pixel centre in its box, or faces away. Neighbouring threads seldom
// agree on these, so only the rare cases get a branch.
uint classify(ivec3 a, ivec3 b, ivec3 c, uint state) {
    ivec4 box = pixel_box(a.xy, b.xy, c.xy);
    float area = area_of(a.xy, b.xy, c.xy);
    bool has_pixels = all(lessThanEqual(box.xy, box.zw));
    bool is_back = (area < 0.0) != (((state ^ view.flipped) & STATE_MIRRORED) != 0u);
    bool is_kept = any(bvec2(!is_back, (state & STATE_DOUBLE_SIDED) != 0u));
    uint kind = mix(TRIANGLE_ANTICLOCKWISE, TRIANGLE_CLOCKWISE, area < 0.0);
    kind = mix(TRIANGLE_DROPPED, kind, all(bvec3(has_pixels, is_kept, area != 0.0)));
    // Under 16 pixels the products have 24 bits, so an area of 0 really is.
    kind = mix(kind, TRIANGLE_INEXACT, all(bvec3(has_pixels, area == 0.0, span_of(box) >= 15)));
    if ((a.z | b.z | c.z) < 0)
        kind = uint(a.z & b.z & c.z) > uint(INEXACT) ? TRIANGLE_DROPPED : TRIANGLE_INEXACT;
    return kind;
}

// Bounds on every depth that the hardware can give the triangle: the nearest, and the farthest. It may
// misplace a pixel by a step of the grid, and by 2^-19 of the picture in float; the thinner the triangle, the
// further that carries its depth. The rest is 16 ULPs, and what the depth buffer rounds away.
vec2 depth_bounds(ivec3 a, ivec3 b, ivec3 c) {
    vec3 depths = intBitsToFloat(ivec3(a.z, b.z, c.z));
    float nearest = max(depths.x, max(depths.y, depths.z)), farthest = min(depths.x, min(depths.y, depths.z));
    float thinness =
        dot(vec2(abs(b.xy - a.xy) + abs(c.xy - a.xy)), vec2(1.0)) / abs(area_of(a.xy, b.xy, c.xy));
    float place_error = max(view.subpixels.x, view.subpixels.y) / 262144.0 + 1.0;
    float slack =
        (nearest - farthest) * (thinness * place_error + 1.0 / 64.0) + nearest / 524288.0 + view.depth_step;
    return vec2(nearest + slack, max(farthest - slack, 0.0));
}

// The edge functions of an anticlockwise triangle up to 1,024 pixels wide. From one pixel to the next they
// change by multiples of GRID_STEPS, so they are kept divided by that, which fits 32 bits; `rest` is the
// remainder.
struct Edges {
    ivec3 values; // at the pixel that they were made for; each weighs the corner opposite its edge
    ivec3 step_x, step_y, rest;
};

Edges edges_at(ivec2 a, ivec2 b, ivec2 c, ivec2 pixel) {
    ivec2 centre = pixel * GRID_STEPS + GRID_STEPS / 2;
    ivec3 x = ivec3(b.x, c.x, a.x) - centre.x, y = ivec3(b.y, c.y, a.y) - centre.y;
    ivec3 dx = x.yzx - x, dy = y.yzx - y;
    ivec3 fine = (x & (GRID_STEPS - 1)) * dy - (y & (GRID_STEPS - 1)) * dx;
    return Edges((x >> GRID_BITS) * dy - (y >> GRID_BITS) * dx + (fine >> GRID_BITS), -dy, dx,
                 fine & (GRID_STEPS - 1));
}

// Inside, or exactly on an edge.
bool touches(ivec3 values) {
    return (values.x | values.y | values.z) >= 0;
}

// To take from the values, so that `touches` leaves out what is exactly on an edge.
ivec3 without_edges(Edges edges) {
    return ivec3(equal(edges.rest, ivec3(0)));
}

// A walk over a box's pixels, row by row. It is one loop, so that threads with boxes of different shapes keep
// in step.
struct Cursor {
    ivec2 pixel;
    ivec3 values;
};

Cursor next_pixel(Cursor at, ivec4 box, Edges edges) {
    if (at.pixel.x == box.z)
        return Cursor(ivec2(box.x, at.pixel.y + 1),
                      at.values + (edges.step_y - edges.step_x * (box.z - box.x)));
    return Cursor(ivec2(at.pixel.x + 1, at.pixel.y), at.values + edges.step_x);
}
