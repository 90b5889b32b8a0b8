// The start of a shader that reads the visibility buffer. The barycentrics come from the corners' clip
// positions, with no division by w, so they hold for a triangle that passes behind the eye (Olano and Greer,
// "Triangle Scan Conversion using 2D Homogeneous Coordinates", 1997).
//
// Reads   the visibility buffer, the instances and the geometry
// Writes  nothing
#include "cull/api/types.glsl"
#include "raster/keys.glsl"
#include "raster/surface.glsl"

struct GpucullPixel {
    uint instance;
    uint triangle; // within its mesh, counted back from the end of its coarsest level
    GpucullVertex corner[3];
    vec3 weights;                // of the corners, corrected for perspective
    vec3 weights_dx, weights_dy; // how they change to the next pixel
    float depth, slope; // of the triangle there, and the most that it changes to a neighbouring pixel
    float sliver_error; // how far the hardware's depth may stray where the triangle is very thin
    float miss;         // how many pixels it lies outside the triangle: 0, or a little where that was clipped
    vec3 face_normal;
    bool front_facing;
};

// Reversed, whatever the caller's convention: 1 is the near plane, and 0 the far one or nothing at all.
float gpucull_depth(ivec2 pixel) {
    return key_depth(pixel);
}

// A rasterizer finds the plane from differences of products, which round by up to 2^-23 of the longest edge
// squared, and divides those by the area. `x` and `y` are in pixels.
float sliver_error_of(vec3 x, vec3 y, vec3 depths) {
    vec3 dx = roundEven((x.yzx - x) * float(GRID_STEPS)), dy = roundEven((y.yzx - y) * float(GRID_STEPS));
    vec3 squares = dx * dx + dy * dy;
    float area = max(abs(dx.x * dy.y - dy.x * dx.y), 1.0),
          rises = abs(depths.y - depths.x) + abs(depths.z - depths.x);
    return rises * max(squares.x, max(squares.y, squares.z)) / area / 8388608.0;
}

// The pixel's depth must not be 0.
GpucullPixel gpucull_pixel(ivec2 pixel) {
    GpucullPixel found;
    uvec2 surface = key_surface(pixel);
    found.instance = surface.x;
    found.triangle = surface.y;
    Instance instance = fetch_instance(surface.x);
    Transform transform = place_instance(instance, view.eye.xyz, view.tick);
    uvec3 at = vertices_of(instance.batch, surface.y);

    // The corners in pixels from this one, each still multiplied by its w.
    vec2 half_size = 0.5 * vec2(picture_size()), centre = vec2(pixel) + 0.5 - half_size;
    vec3 x, y, z, w;
    for (int i = 0; i < 3; i++) {
        vec4 clip;
        found.corner[i] =
            make_vertex(surface.x, instance.batch, transform, at[i], texelFetch(vertex_positions, int(at[i])),
                        texelFetch(vertex_surfaces, int(at[i])), clip);
        x[i] = clip.x * half_size.x - centre.x * clip.w;
        y[i] = clip.y * half_size.y - centre.y * clip.w;
        z[i] = clip.z;
        w[i] = clip.w;
    }
    float scale = 1.0 / max(abs(w.x), max(abs(w.y), abs(w.z)));
    vec3 here = cross(x * scale, y * scale), along_x = cross(y * scale, w * scale),
         along_y = cross(w * scale, x * scale);
    float sum = here.x + here.y + here.z, inverse_sum = abs(sum) > 1e-30 ? 1.0 / sum : 0.0;

    vec3 weights = here * inverse_sum;
    found.weights_dx = (along_x - weights * (along_x.x + along_x.y + along_x.z)) * inverse_sum;
    found.weights_dy = (along_y - weights * (along_y.x + along_y.y + along_y.z)) * inverse_sum;
    float inverse_w = 1.0 / dot(w, weights);
    found.depth = dot(z, weights) * inverse_w;
    vec3 rise = (z - found.depth * w) * inverse_w;
    found.slope = abs(dot(rise, found.weights_dx)) + abs(dot(rise, found.weights_dy));
    found.sliver_error =
        all(greaterThan(z, vec3(0.0))) && all(lessThan(z, w)) ? sliver_error_of(x / w, y / w, z / w) : 0.0;

    // Rounding can put a pixel just outside a sliver.
    vec3 inside = max(weights, 1e-20),
         misses = -weights / (abs(found.weights_dx) + abs(found.weights_dy) + 1e-20);
    found.weights = inside / (inside.x + inside.y + inside.z);
    found.miss = max(max(misses.x, misses.y), max(misses.z, 0.0));
    vec3 first = fetch_position(at.x),
         face = cross(normalize(fetch_position(at.y) - first), normalize(fetch_position(at.z) - first));
    found.face_normal = place_normal(transform, instance.batch, face);
    found.front_facing = (sum > 0.0) == (((instance.batch ^ view.flipped) & STATE_MIRRORED) == 0u);
    return found;
}

// Which of the two rasterizers such a triangle goes to.
bool gpucull_drawn_in_compute(GpucullPixel found) {
    Scan scan;
    return surface_is_for_compute(found.instance, found.triangle, scan);
}
