// What a vertex hands to its fragments. Each value slows the rasterizer for every triangle that covers a pixel,
// so a draw carries only those it needs, and does the rest of its shading at the vertices.
#include "draw/shading.glsl"

#if defined(HAS_TEXTURES) || defined(MASKED)
#define TINTED_BY_PIXEL
#endif

// The includer defines VARYING as `in` or `out`, and EACH as `[]` where they are arrays.
#ifdef TINTED_BY_PIXEL
layout(location = 0) VARYING vec4 v_colour EACH;
layout(location = 1) VARYING vec2 v_uv EACH;
layout(location = 2) flat VARYING uvec2 v_surface_tint EACH;
#else
layout(location = 0) VARYING vec3 v_colour EACH;
#endif
#ifdef DOUBLE_SIDED
layout(location = 3) VARYING vec2 v_facing EACH; // the normal's share toward the sun, and upward
#endif
#ifdef CUT_BY_DISCARD
layout(location = 4) VARYING vec4 v_cut_distances EACH;
#endif
// Mesa's llvmpipe loses the last four values that a mesh shader hands on, so it is given four to lose.
#ifdef SPARE_VARYING
layout(location = 5) flat VARYING uvec4 v_spare EACH;
#endif

// Colours stay in sRGB, where a product is close to the product of the linear values.
vec3 lit(vec3 colour, vec2 facing) {
#ifdef DEBUG_COLOURS
    precise vec3 result = colour * (0.7 + 0.3 * facing.x); // white light, so that colours match their legend
#else
    precise float up = 0.5 + 0.5 * facing.y;
    precise vec3 light = shading.sun_light.rgb * max(facing.x, 0.0) + shading.sky_light.rgb * up + shading.ground_light.rgb * (1.0 - up);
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
