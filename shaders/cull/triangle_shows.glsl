// Whether the hardware need draw a triangle. A small one is tested pixel by pixel, against the pyramid and
// against whatever else its includer knows.
#include "cull/triangle.glsl"

const int TESTED_SPAN = 8;

// The includer's: whether anything this near could still show at the pixel, and a pixel that is sure to be
// covered.
bool could_show_at(ivec2 pixel, float depth);
void claim(ivec2 pixel, float depth);

bool passes_pyramid(ivec2 pixel, float depth) {
    return !LATE || depth >= texelFetch(pyramid, pixel, 0).x;
}

// A pixel centre exactly on an edge keeps the triangle, but is not claimed: so this holds under any fill
// rule.
bool anticlockwise_shows(ivec3 a, ivec3 b, ivec3 c, bool claims) {
    ivec4 box = pixel_box(a.xy, b.xy, c.xy);
    vec2 depths = depth_bounds(a, b, c);
    if (span_of(box) > TESTED_SPAN)
        return !LATE || !pixels_hide(box.xy, box.zw, depths.x);

    Edges edges = edges_at(a.xy, b.xy, c.xy, box.xy);
    bool shows = false;
    for (Cursor at = Cursor(box.xy, edges.values); at.pixel.y <= box.w && (claims || !shows);
         at = next_pixel(at, box, edges)) {
        shows = shows || (touches(at.values) && could_show_at(at.pixel, depths.x));
        if (shows && claims && touches(at.values - without_edges(edges)))
            claim(at.pixel, depths.y);
    }
    return shows;
}

bool triangle_shows(ivec3 a, ivec3 b, ivec3 c, uint state) {
    uint kind = classify(a, b, c, state);
    if (kind < TRIANGLE_ANTICLOCKWISE)
        return kind == TRIANGLE_INEXACT;
    bool swaps = kind == TRIANGLE_CLOCKWISE;
    return anticlockwise_shows(a, swaps ? c : b, swaps ? b : c, false);
}
