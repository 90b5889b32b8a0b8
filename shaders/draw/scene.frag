// Whatever shading the vertices could not do.
#define VARYING in
#define EACH
#include "draw/varyings.glsl"

layout(binding = UNIT_LAYERS) uniform sampler2DArray layers;

layout(location = 0) out vec4 pixel;

#ifdef TINTED_BY_PIXEL
vec4 sample_layer(uint surface) {
    vec2 uv = varyings.uv;
#ifdef HAS_WRAP_MODES
    // One sampler serves every texture, and it repeats.
    bvec2 mirrors = notEqual(uvec2(surface) & uvec2(SURFACE_MIRROR_U, SURFACE_MIRROR_V), uvec2(0u));
    bvec2 stops = notEqual(uvec2(surface) & (uvec2(SURFACE_MIRROR_U, SURFACE_MIRROR_V) |
                                             uvec2(SURFACE_CLAMP_U, SURFACE_CLAMP_V)),
                           uvec2(0u));
    vec2 half_texel = 0.5 / vec2(textureSize(layers, 0).xy);
    uv = mix(uv, 1.0 - abs(mod(uv, 2.0) - 1.0), mirrors);
    uv = mix(uv, clamp(uv, half_texel, 1.0 - half_texel), stops);
#endif
    // A triangle has one surface, so all four pixels that share derivatives take the same branch.
    uint layer = surface & SURFACE_LAYER_MASK;
    return layer == 0u ? vec4(1.0) : texture(layers, vec3(uv, layer - 1u));
}
#endif

// The triangle's plane in clip space, read from its depth, and taken back to the scene.
vec2 flat_facing() {
    vec2 half_size = 0.5 * vec2(draw_view.width, draw_view.height);
    vec2 slope = vec2(dFdx(gl_FragCoord.z), dFdy(gl_FragCoord.z));
    vec4 plane = vec4(-slope * half_size, 1.0, dot(slope, gl_FragCoord.xy - half_size) - gl_FragCoord.z);
    vec3 normal = normalize((plane * draw_view.view_projection).xyz);
    return vec2(dot(normal, shading.sun_direction.xyz), normal.y);
}

vec3 finish_lighting(vec3 colour) {
#ifdef HAS_FLAT_SHADING
    if (varyings.colour.r + varyings.colour.g + varyings.colour.b < 0.0)
        return lit(-colour, flat_facing());
#endif
#ifdef DOUBLE_SIDED
    colour = lit(colour, gl_FrontFacing ? varyings.facing : -varyings.facing);
#endif
    return colour;
}

// An 8x8 Bayer matrix, shifted by rank so that one see-through surface does not hide the next.
float screen_door(uint surface) {
    uint rank = bitfieldExtract(surface, int(SURFACE_RANK_SHIFT), int(RANK_BITS));
    uvec2 at = uvec2(gl_FragCoord.xy) + uvec2(rank, rank >> 1);
    uint order = 0u;
    for (uint bit = 0u; bit < 3u; bit++)
        order = order << 2 | ((at.x ^ at.y) >> bit & 1u) << 1 | (at.y >> bit & 1u);
    return (float(order) + 0.5) / 64.0;
}

void main() {
    bool dropped = false;
#ifdef TINTED_BY_PIXEL
    uint surface = varyings.surface_tint.x;
    vec4 tint = unpackUnorm4x8(varyings.surface_tint.y), texel = sample_layer(surface);
#ifdef DEBUG_COLOURS
    texel.rgb = vec3(1.0);
#endif
    vec3 colour = tinted(varyings.colour * texel, tint.rgb);
#ifdef MASKED
    float least = (surface & SURFACE_BLENDED) != 0u ? screen_door(surface)
                                                    : (float(surface >> SURFACE_CUTOFF_SHIFT) - 0.5) / 255.0;
    dropped = varyings.colour.a * texel.a * tint.a < least;
#endif
#else
    vec3 colour = varyings.colour;
#endif

    pixel = vec4(finish_lighting(colour), 1.0);
#ifdef SPARE_VARYING
    if (shading.zero != 0u)
        pixel = vec4(varyings.spare) * gl_FragCoord;
#endif
#ifdef CUT_BY_DISCARD
    dropped = dropped || any(lessThan(varyings.cut_distances, vec4(0.0)));
#endif
#if defined(MASKED) || defined(CUT_BY_DISCARD)
    if (dropped)
        discard;
#endif
}
