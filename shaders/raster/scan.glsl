// A triangle's pixels and their depths, as compute draws them. The pixels are exactly the hardware's, so
// there is no crack between the two kinds of triangle.
// After Pineda, "A Parallel Algorithm for Polygon Rasterization", 1988.
#include "cull/triangle.glsl"

// Wider triangles go to the hardware. Those between the two sizes are split into tiles, which many threads
// share.
const int THREAD_PIXELS = 32, COMPUTE_SPAN = 512, TILE_SPAN = 64;

struct Scan {
    ivec4 box;
    Edges edges; // at the box's first pixel; `touches` applies the fill rule to these
    vec3 plane;  // the depth is x + y * values.y + z * values.z
};

// The corners are anticlockwise.
Scan scan_of(ivec3 a, ivec3 b, ivec3 c) {
    ivec4 box = pixel_box(a.xy, b.xy, c.xy);
    Edges edges = edges_at(a.xy, b.xy, c.xy, box.xy);

    // The inside lies to the right of a left edge, and above a bottom one.
    bvec3 is_left = greaterThan(edges.step_x, ivec3(0)), is_bottom = greaterThan(edges.step_y, ivec3(0));
    bvec3 unfilled =
        mix(notEqual(is_left, bvec3((view.fill_rule & FILLS_LEFT) != 0u)),
            notEqual(is_bottom, bvec3((view.fill_rule & FILLS_BOTTOM) != 0u)), equal(edges.step_x, ivec3(0)));
    ivec3 left_out = without_edges(edges) * ivec3(unfilled);
    edges.values -= left_out;
    edges.rest += left_out * GRID_STEPS;

    // The three functions add up to the area everywhere, and each is its corner's share of that.
    precise vec3 rest = vec3(edges.rest) * (1.0 / float(GRID_STEPS));
    precise float area = float(edges.values.x + edges.values.y + edges.values.z) + (rest.x + rest.y + rest.z);
    precise vec2 slopes = (intBitsToFloat(ivec2(b.z, c.z)) - intBitsToFloat(a.z)) * (1.0 / area);
    precise float start = intBitsToFloat(a.z) + (rest.y * slopes.x + rest.z * slopes.y);
    return Scan(box, edges, vec3(start, slopes));
}

ivec3 values_at(Scan scan, ivec2 pixel) {
    return scan.edges.values + scan.edges.step_x * (pixel.x - scan.box.x) +
           scan.edges.step_y * (pixel.y - scan.box.y);
}

float depth_at(Scan scan, ivec3 values) {
    precise float depth = scan.plane.x + fma(scan.plane.y, float(values.y), scan.plane.z * float(values.z));
    return clamp(depth, 1e-37, 1.0);
}

// Whether compute draws a triangle with these corners, as make_corner gives them. If so, `scan` is how.
bool is_for_compute(ivec3 a, ivec3 b, ivec3 c, uint state, out Scan scan) {
    uint kind = classify(a, b, c, state);
    bool swaps = kind == TRIANGLE_CLOCKWISE;
    scan = scan_of(a, swaps ? c : b, swaps ? b : c);
    return kind >= TRIANGLE_ANTICLOCKWISE && (state & STATE_MASKED) == 0u &&
           span_of(scan.box) <= COMPUTE_SPAN;
}
