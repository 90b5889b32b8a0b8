// Fills a quad of the overlay: a panel, a glyph, a line or the overview.
//
// Reads   the quad's colour and kind, the font, and the overview's map
// Writes  the picture, blended
#include "draw/colours.h"
#include "hud/layout.h"

layout(binding = UNIT_FONT) uniform sampler2D font;
layout(binding = UNIT_OVERVIEW) uniform usampler2D overview;

layout(location = 0) noperspective in vec2 texel;
layout(location = 1) flat in vec4 colour;
layout(location = 2) flat in uint kind;
layout(location = 0) out vec4 pixel;

void main() {
    pixel = colour;
    if (kind == QUAD_GLYPH) {
        pixel.a *= sqrt(texelFetch(font, ivec2(texel), 0).r); // light text blended in sRGB looks too thin
    } else if (kind == QUAD_LINE) {
        pixel.a *= min(min(texel.x, texel.y), 1);
    } else if (kind == QUAD_OVERVIEW) {
        const uint fate_colours[FATE_COUNT] = {FATE_COLOURS};
        uint mark = texelFetch(overview, ivec2(texel), 0).r;
        if (mark != 0u)
            pixel = unpackUnorm4x8(mark == CASTER_MARK ? CASTER_COLOUR : fate_colours[mark / 2u - 1u]);
    }
}
