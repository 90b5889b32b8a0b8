// What a vertex hands to its fragments. Each value slows the rasterizer for every triangle that covers a
// pixel, so a draw carries only those it needs, and does the rest of its shading at the vertices.
#include "draw/shading.glsl"

#if defined(HAS_TEXTURES) || defined(MASKED)
#define TINTED_BY_PIXEL
#endif

// The includer defines VARYING as `in` or `out`, and EACH as `[]` where there is one for each vertex.
layout(location = 0) VARYING Varyings {
#ifdef TINTED_BY_PIXEL
    vec4 colour;
    vec2 uv;
    flat uvec2 surface_tint;
#else
    vec3 colour;
#endif
#ifdef DOUBLE_SIDED
    vec2 facing; // the normal's share toward the sun, and upward
#endif
#ifdef CUT_BY_DISCARD
    vec4 cut_distances;
#endif
#ifdef SPARE_VARYING
    flat uvec4 spare; // llvmpipe loses the last four values that a mesh shader hands on
#endif
}
varyings EACH;

// Colours stay in sRGB, where a product is close to the product of the linear values.
vec3 lit(vec3 colour, vec2 facing) {
#ifdef DEBUG_COLOURS
    precise vec3 result =
        colour * (0.62 + 0.2 * facing.x + 0.24 * facing.y); // white light, so that colours match their legend
#else
    precise float up = 0.5 + 0.5 * facing.y;
    precise vec3 light = shading.sun_light.rgb * max(facing.x, 0.0) + shading.sky_light.rgb * up +
                         shading.ground_light.rgb * (1.0 - up);
    precise vec3 result = colour * sqrt(max(light, 0.0));
#endif
    return result;
}

// An opaque surface's alpha says how much of the tint it takes: a red car keeps its windows.
vec3 tinted(vec4 colour, vec3 tint) {
#if defined(MASKED) || defined(DEBUG_COLOURS)
    colour.a = 1.0;
#endif
    precise vec3 result = colour.rgb * (1.0 + (tint - 1.0) * colour.a);
    return result;
}
