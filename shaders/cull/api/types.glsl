// A vertex of uploaded geometry as the caller's shaders get it, from any kind of draw or from the visibility
// buffer.
#include "cull/geometry.glsl"
#include "cull/transform.glsl"
#include "cull/unpack.glsl"

struct GpucullVertex {
    uint instance, mesh;         // their handles' indices
    uint number, meshlet, level; // within the mesh
    vec3 position;               // in the scene's axes, from the eye
    vec3 normal;                 // in the scene's axes and of unit length, or 0 where the mesh has none
    vec2 uv;
    vec4 colour;
};

// The camera that draws, which differs from the one that culls only for an observer.
layout(std140, binding = BIND_DRAW_VIEW) uniform DrawViewBlock {
    View draw_view;
};

vec3 place_normal(Transform transform, uint batch, vec3 normal) {
    vec3 turned = exact_transform(cofactors(transform.basis), normal, vec3(0.0));
    precise float scale = inversesqrt(max(exact_dot(turned, turned), 1e-36));
    precise vec3 unit = turned * (batch % 2u == 1u ? -scale : scale);
    return unit;
}

// `position` and `surface` are the words of a VertexPosition and a VertexSurface.
GpucullVertex make_vertex(uint instance, uint batch, Transform transform, uint number, uvec4 position,
                          uvec4 surface, out vec4 clip) {
    Projected projected =
        project(transform, uintBitsToFloat(position.xyz), draw_view.view_projection, draw_view.subpixels);
    clip = projected.clip;
    return GpucullVertex(instance, batch / 2u, number - batches[batch].first_vertex,
                         surface.w >> VERTEX_LEVEL_BITS,
                         bitfieldExtract(surface.w, 0, int(VERTEX_LEVEL_BITS)), projected.position,
                         place_normal(transform, batch, unpack_snorm(position.w)),
                         uintBitsToFloat(surface.xy), unpack_unorm(surface.z));
}

// In the caller's convention for depth.
vec4 output_position(vec4 clip) {
    precise vec4 result = vec4(clip.xy * draw_view.to_caller.xy,
                               clip.z * draw_view.to_caller.z + clip.w * draw_view.to_caller.w, clip.w);
    return result;
}

vec4 plane_distances(vec3 position) {
    return vec4(plane_distance(draw_view.planes[6], position), plane_distance(draw_view.planes[7], position),
                plane_distance(draw_view.planes[8], position), plane_distance(draw_view.planes[9], position));
}

// gl_CullDistance has nothing to enable: sizing and writing the array turns it on. gl_ClipDistance must also
// be enabled by the host.
#if defined(PLANES_CULL)
#define PLANE_DISTANCES gl_CullDistance
#elif defined(PLANES_CLIP)
#define PLANE_DISTANCES gl_ClipDistance
#endif
