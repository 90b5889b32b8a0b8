// The tests of one triangle, for the compute path and the mesh shader alike. Vertices lie on the rasterizer's
// grid (see project), so facing and coverage are exact, in integers.
#include "cull/geometry.glsl"
#include "cull/placement.glsl"
#include "cull/pyramid.glsl"

// Triangles whose box holds more pixel centres than this, either way, are not tested pixel by pixel.
const int SMALL_SPAN = 8;

const int INEXACT = 64; // the clipper or a cut plane may change the triangle

// x and y on the grid from the picture's corner, the bits of the depth, and INEXACT with a bit for each plane
// that the vertex is outside.
ivec4 make_corner(Placement placement, vec3 position) {
    Projected vertex = project(placement, position, view.view_projection, view.subpixels);
    bool exact = vertex.on_picture && view.exact_grid != 0u;
    if (view.cut_plane_count != 0u)
        exact = exact && all(greaterThan(cut_distances(view.cut_planes, vertex.from_eye), vec4(0.0)));
    if (exact)
        return ivec4(vertex.grid + view.subpixels.xy, floatBitsToInt(vertex.depth), 0);

    vec4 clip = vertex.clip;
    ivec3 below = ivec3(lessThan(clip.xyz, vec3(-clip.ww, 0.0))),
          above = ivec3(greaterThan(clip.xyz, clip.www));
    ivec3 outside = (below + 2 * above) * ivec3(1, 4, 16);
    return ivec4(0, 0, 0, INEXACT | outside.x | outside.y | outside.z);
}

struct Footprint {
    ivec2 a, b, c;   // anticlockwise
    ivec2 low, high; // the pixels whose centres its box holds
    float near, far; // bounds on every depth that the rasterizer can give it
};

const uint TRIANGLE_DROPPED = 0u, TRIANGLE_KEPT = 1u, TRIANGLE_SMALL = 2u;

// The footprint is set only for TRIANGLE_SMALL, whose fate its pixels decide.
uint classify(ivec4 a, ivec4 b, ivec4 c, uint bucket, out Footprint footprint) {
    if ((a.w | b.w | c.w) != 0)
        return (a.w & b.w & c.w & ~INEXACT) != 0 ? TRIANGLE_DROPPED : TRIANGLE_KEPT;

    int half_pixel = 1 << (view.subpixel_bits - 1);
    footprint.low = (min(a.xy, min(b.xy, c.xy)) + half_pixel - 1) >> view.subpixel_bits;
    footprint.high = (max(a.xy, max(b.xy, c.xy)) - half_pixel) >> view.subpixel_bits;
    ivec2 span = footprint.high - footprint.low;
    if (min(span.x, span.y) < 0)
        return TRIANGLE_DROPPED;

    // Large products round, but rounding never reverses their order: the sign is right, or the area is 0.
    vec2 ab = vec2(b.xy - a.xy), ac = vec2(c.xy - a.xy);
    precise float area = ab.x * ac.y - ab.y * ac.x;
    if (((bucket & BUCKET_MIRRORED) != 0u ? area > 0.0 : area < 0.0) && (bucket & BUCKET_DOUBLE_SIDED) == 0u)
        return TRIANGLE_DROPPED;
    if (area == 0.0)
        return max(span.x, span.y) < SMALL_SPAN ? TRIANGLE_DROPPED : TRIANGLE_KEPT;

    // The thinner the triangle, the further a small error in a pixel's place carries its depth.
    vec3 depths = intBitsToFloat(ivec3(a.z, b.z, c.z));
    float near = max(depths.x, max(depths.y, depths.z)), far = min(depths.x, min(depths.y, depths.z));
    float thinness = dot(abs(ab) + abs(ac), vec2(1.0)) / abs(area);
    float place_error = max(view.subpixels.x, view.subpixels.y) / 262144.0 + 1.0;
    float slack = (near - far) * (thinness * place_error + 1.0 / 64.0) + near / 524288.0;
    footprint.near = near + slack;
    footprint.far = max(far - slack, 0.0);

    if (max(span.x, span.y) >= SMALL_SPAN)
        return pass.late != 0u && pixels_hide(footprint.low, footprint.high, footprint.near)
                   ? TRIANGLE_DROPPED
                   : TRIANGLE_KEPT;
    footprint.a = a.xy;
    footprint.b = area > 0.0 ? b.xy : c.xy;
    footprint.c = area > 0.0 ? c.xy : b.xy;
    return TRIANGLE_SMALL;
}

// Positive inside, negative outside. 0 is on an edge, where the driver's fill rule decides.
int coverage(Footprint footprint, ivec2 pixel) {
    ivec2 centre = (2 * pixel + 1) << (view.subpixel_bits - 1);
    ivec2 a = footprint.a - centre, b = footprint.b - centre, c = footprint.c - centre;
    return min(a.x * b.y - a.y * b.x, min(b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x));
}

#ifdef RACES_FOR_PIXELS
bool wins_so_far(ivec2 pixel, float depth);
void claim(ivec2 pixel, float depth);
#endif

bool could_show_at(ivec2 pixel, float depth) {
#ifdef RACES_FOR_PIXELS
    if (!wins_so_far(pixel, depth))
        return false;
#endif
    return pass.late == 0u || depth >= texelFetch(pyramid, pixel, 0).x;
}

bool triangle_shows(ivec4 a, ivec4 b, ivec4 c, uint bucket) {
    Footprint footprint;
    uint kind = classify(a, b, c, bucket, footprint);
    if (kind != TRIANGLE_SMALL)
        return kind == TRIANGLE_KEPT;

    bool shows = false;
    for (ivec2 pixel = footprint.low; pixel.y <= footprint.high.y;) {
        int inside = coverage(footprint, pixel);
        shows = shows || (inside >= 0 && could_show_at(pixel, footprint.near));
#ifdef CLAIMS_PIXELS
        if (shows && inside > 0 && (bucket & BUCKET_MASKED) == 0u)
            claim(pixel, footprint.far);
#else
        if (shows)
            break;
#endif
        pixel = pixel.x < footprint.high.x ? pixel + ivec2(1, 0) : ivec2(footprint.low.x, pixel.y + 1);
    }
    return shows;
}
