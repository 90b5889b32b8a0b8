// The first step of surface.glsl.
#include "draw/colours.h"
#include "draw/surface.glsl"

layout(std430, binding = BIND_TINTS) readonly buffer TintBlock {
    uint tints[];
};

layout(std430, binding = BIND_CELL_NUMBERS) readonly buffer CellNumberBlock {
    uint cell_numbers[];
};

layout(r8ui, binding = IMAGE_SHOWN_FATES) readonly uniform uimageBuffer fates;

// The hardware's vertices know no triangle, so there `triangle` is any number that differs between
// neighbours.
uint debug_colour(GpucullVertex vertex, uint triangle, bool in_compute) {
    const uint fate_colours[FATE_COUNT] = {FATE_COLOURS};
    const uint lod_colours[LOD_COLOUR_COUNT] = {LOD_COLOURS};
    if (shading.colouring == BY_FATE)
        return fate_colours[imageLoad(fates, int(vertex.instance)).x];
    if (shading.colouring == BY_LOD)
        return lod_colours[vertex.level % LOD_COLOUR_COUNT];
    if (shading.colouring == BY_RASTER)
        return in_compute ? COMPUTE_COLOUR : HARDWARE_COLOUR;
    uint number =
        shading.colouring == BY_CELL
            ? cell_numbers[vertex.instance]
            : vertex.mesh * 0x01000193u + (shading.colouring == BY_MESHLET ? vertex.meshlet : triangle);
    uint hash = (number + 1u) * 0x9e3779b1u;
    return (hash ^ hash >> 15) * 0x85ebca6bu >> 8 | 0xff303030u;
}

Shaded shade_vertex(GpucullVertex vertex, uint triangle, bool in_compute) {
    uint material = vertex.mesh, tint = tints[vertex.instance];
    Shaded shaded =
        Shaded(material_colour(material, vertex.colour), vertex.uv, facing_of(vertex.normal), uvec2(0u));
    if (DEBUG_COLOURS) {
        shaded.colour.rgb = vec3(1.0);
        tint = debug_colour(vertex, triangle, in_compute) & (tint | 0xffffffu);
    }
    if (DEBUG_COLOURS || material_is_lit(material))
        shaded.colour.rgb = vertex.normal == vec3(0.0)  ? -shaded.colour.rgb
                            : IS_DOUBLE_SIDED(material) ? shaded.colour.rgb
                                                        : lit(shaded.colour.rgb, shaded.facing);
#if defined(MATERIAL_BY_PIXEL)
    shaded.surface_tint =
        uvec2(material << SCREEN_DOOR_SHIFT_BITS | screen_door_shift(vertex.instance), tint);
#elif defined(TINTED_BY_PIXEL)
    shaded.surface_tint = uvec2(materials[material].base.layer, tint);
#else
    shaded.colour = tinted(shaded.colour, unpack_unorm(tint), false);
#endif
    return shaded;
}
