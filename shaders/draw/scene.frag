// Follows the library's fragment GLSL, and does whatever shading the vertices could not.
//
// Reads   the varyings and the textures
// Writes  the picture; for a visibility buffer or a shadow map nothing, since it only decides where a mask
// has holes
#define VARYING in
#define EACH
#include "draw/shade_pixel.glsl"
#include "draw/varyings.glsl"

layout(location = 0) out vec4 pixel;
#if NAMES_INSTANCES
layout(location = 1) out uint instance;
#endif

vec2 depth_slope;

// The triangle's plane in clip space, read from its depth, and taken back to the scene.
vec3 flat_normal() {
    vec2 half_size = 0.5 * vec2(shading.width, shading.height);
    vec4 plane =
        vec4(-depth_slope * half_size, 1.0, dot(depth_slope, gl_FragCoord.xy - half_size) - gl_FragCoord.z);
    return normalize((plane * shading.view_projection).xyz);
}

void main() {
    Shaded shaded = Shaded(vec4(varyings.colour.rgb, 1.0), vec2(0.0), vec2(0.0), uvec2(0u));
#ifdef TINTED_BY_PIXEL
    shaded = Shaded(varyings.colour, varyings.uv, vec2(0.0), varyings.surface_tint);
#endif
#if DOUBLE_SIDED || SHADOWS
    shaded.facing = varyings.facing;
#endif
    // Derivatives are good only where all four pixels of a quad take the same branch, so they come first.
    if (HAS_FLAT_SHADING != 0)
        depth_slope = vec2(dFdx(gl_FragCoord.z), dFdy(gl_FragCoord.z));
    Lit result = shade_pixel(shaded, TexCoord(shaded.uv, dFdx(shaded.uv), dFdy(shaded.uv)), gl_FrontFacing);

    if (WRITES == WRITES_COLOUR)
        pixel = vec4(result.colour, result.alpha);
#if NAMES_INSTANCES
    instance = varyings.instance;
#endif
#if HAS_HOLES
    uint surface = shaded.surface_tint.x;
    uvec2 on_door = uvec2(gl_FragCoord.xy) + uvec2(shading.door_shift_x, shading.door_shift_y);
    if (!material_covers(surface >> SCREEN_DOOR_SHIFT_BITS, result.opacity, on_door, surface))
        discard;
#endif
    gpucull_keep_fragment();
}
