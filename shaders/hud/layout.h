// What the overlay's C and GLSL share.
#ifndef HUD_LAYOUT_H
#define HUD_LAYOUT_H

#define HUD_QUADS_BINDING 20
#define HUD_FONT_UNIT 8

#define QUAD_SOLID 0u
#define QUAD_GLYPH 1u

// clang-format off
// A parallelogram, in pixels from the top left.
STRUCT(Quad, 48, {
    vec4 origin_texel; // xy: a corner; zw: the texel that lies there
    vec4 sides;        // xy and zw, from that corner
    uint colour;       // red in the low byte
    uint kind;
    uint padding[2];
})
// clang-format on

#endif
