// One vertex, the same for every kind of draw.
#include "cull/fate.h"
#include "cull/placement.glsl"
#include "draw/colours.h"
#include "draw/shading.glsl"
#include "draw/varyings.glsl"

#ifdef DEBUG_COLOURS
layout(r8ui, binding = IMAGE_FATES) readonly uniform uimageBuffer fates;

uint debug_colour(uint index, Instance instance, uint meshlet_level) {
    const uint fate_colours[FATE_COUNT] = {FATE_COLOURS};
    const uint lod_colours[LOD_COLOUR_COUNT] = {LOD_COLOURS};
    if (shading.colouring == BY_FATE)
        return fate_colours[imageLoad(fates, int(index)).x];
    if (shading.colouring == BY_LOD)
        return lod_colours[bitfieldExtract(meshlet_level, 0, int(VERTEX_LEVEL_BITS)) % LOD_COLOUR_COUNT];
    uint number = shading.colouring == BY_CELL ? instance.cell_rank >> RANK_BITS : meshlet_level;
    uint hash = (number + 1u) * 0x9e3779b1u;
    return (hash ^ hash >> 15) * 0x85ebca6bu >> 8 | 0xff303030u;
}
#endif

struct Shaded {
    vec4 clip, cut_distances, colour, uv_facing;
    uvec2 surface_tint;
};

// `position` and `surface` are the words of a VertexPosition and a VertexSurface.
Shaded shade_vertex(uint index, Instance instance, Placement placement, uvec4 position, uvec4 surface) {
    Projected projected = project(placement, uintBitsToFloat(position.xyz), draw_view.view_projection, draw_view.subpixels);

    mat3 to_scene = cofactors(placement.basis);
    vec3 normal = exact_transform(to_scene, unpackSnorm4x8(position.w).xyz, vec3(0.0));
    precise float scale = inversesqrt(max(exact_dot(normal, normal), 1e-36));
    precise vec2 facing = vec2(exact_dot(normal, shading.sun_direction.xyz), normal.y) *
                          (exact_dot(placement.basis[0], to_scene[0]) < 0.0 ? -scale : scale);

    Shaded vertex;
    vertex.clip = projected.clip;
    vertex.cut_distances = cut_distances(draw_view.cut_planes, projected.from_eye);
    vertex.colour = unpackUnorm4x8(surface.z);
    vertex.uv_facing = vec4(uintBitsToFloat(surface.xy), (position.w & 0xffffffu) == 0u ? vec2(FLAT_SHADED) : facing);
    vertex.surface_tint = uvec2(instance.surface | bitfieldExtract(instance.cell_rank, 0, int(RANK_BITS)) << SURFACE_RANK_SHIFT, instance.colour);
#ifdef DEBUG_COLOURS
    vertex.surface_tint.y = debug_colour(index, instance, surface.w) & (instance.colour | 0xffffffu);
#endif
    return vertex;
}

// gl_CullDistance has nothing to enable: sizing and writing the array turns it on. gl_ClipDistance must also be
// enabled by the host.
#if defined(CUT_BY_CULL)
#define CUT_DISTANCES gl_CullDistance
#elif defined(CUT_BY_CLIP)
#define CUT_DISTANCES gl_ClipDistance
#endif

#ifdef CUT_BY_DISCARD
#define SET_CUT_VARYING(to, from) to.cut_distances = from.cut_distances
#else
#define SET_CUT_VARYING(to, from)
#endif
#define SET_VARYINGS(to, from) to.colour = from.colour; to.uv_facing = from.uv_facing; to.surface_tint = from.surface_tint; SET_CUT_VARYING(to, from)
