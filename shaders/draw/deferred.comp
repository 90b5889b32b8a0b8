// Follows the library's visibility GLSL, and shades each pixel once, however many triangles fell on it.
// Texture gradients come from the barycentrics, since a compute shader has no quads (Schied and Dachsbacher,
// "Deferred Attribute Interpolation for Memory-Efficient Deferred Shading", 2015).
//
// Reads   the visibility buffer, the geometry and the materials
// Writes  the picture, and its depth; also the sky and haze, unless SHADOWS must come before those
#include "draw/shade_pixel.glsl"
#include "draw/shade_vertex.glsl"
#include "draw/sky.glsl"

layout(local_size_x = PIXEL_GROUP_SIZE, local_size_y = PIXEL_GROUP_SIZE) in;

layout(rgba8, binding = IMAGE_PICTURE) writeonly uniform image2D picture;
layout(r32f, binding = IMAGE_PICTURE_DEPTH) writeonly uniform image2D depths;
layout(r32ui, binding = IMAGE_INSTANCES) writeonly uniform uimage2D instances;

GpucullPixel found;

vec3 flat_normal() {
    vec3 normal = found.face_normal;
    return dot(normal, shading.forward.w != 0.0 ? found.corner[0].position : shading.forward.xyz) > 0.0
               ? -normal
               : normal;
}

Lit shade_surface() {
    bool in_compute = DEBUG_COLOURS && shading.colouring == BY_RASTER && gpucull_drawn_in_compute(found);
    Shaded a = shade_vertex(found.corner[0], found.triangle, in_compute),
           b = shade_vertex(found.corner[1], found.triangle, in_compute),
           c = shade_vertex(found.corner[2], found.triangle, in_compute);
    mat3x2 uvs = mat3x2(vec2(0.0), b.uv - a.uv, c.uv - a.uv);
    Shaded blend = Shaded(mat3x4(a.colour, b.colour, c.colour) * found.weights, a.uv + uvs * found.weights,
                          mat3x2(a.facing, b.facing, c.facing) * found.weights, a.surface_tint);
    return shade_pixel(blend, TexCoord(blend.uv, uvs * found.weights_dx, uvs * found.weights_dy),
                       found.front_facing);
}

// For `verify`: negative where the triangle that the key names does not lie at the key's depth. That depth is
// worked out here in other arithmetic, so the two may differ by a sixty-fourth of a pixel's slope and by
// 2^-18. The clipper rounds the vertices that it makes, which can move the hardware's triangle by a part of a
// pixel.
vec4 audit(float depth) {
    const float clipper_shift = 0.5;
    float shift = gpucull_drawn_in_compute(found) ? 1.0 / 64.0 : clipper_shift;
    bool is_there = found.miss <= clipper_shift &&
                    abs(found.depth - depth) <= found.slope * shift + found.sliver_error + depth / 262144.0;
    // Depths may differ by the slope over a step of the grid, so a sliver's error goes in as that much slope.
    float slope = found.slope + float(GRID_STEPS) * found.sliver_error;
    return unpackUnorm4x8(floatBitsToUint(is_there ? slope : -1.0));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!is_on_picture(pixel))
        return;
    float depth = gpucull_depth(pixel);
    imageStore(depths, pixel, vec4(depth));
    vec4 colour = vec4(0.0, 0.0, 0.0, 1.0);
    if (depth != 0.0) {
        found = gpucull_pixel(pixel);
        if (NAMES_INSTANCES != 0)
            imageStore(instances, pixel, uvec4(found.instance));
        Lit result = shade_surface();
        colour = vec4(clamp(result.colour, 0.0, 1.0), result.alpha);
    }
    if (SHADOWS == 0 && (depth == 0.0 || shading.haze_distance > 0.0))
        colour.rgb = through_air(colour.rgb, pixel, depth);
    imageStore(picture, pixel, WRITES == WRITES_SLOPES && depth != 0.0 ? audit(depth) : colour);
}
