#include "hud/layout.h"

layout(binding = HUD_FONT_UNIT) uniform sampler2D font;

layout(location = 0) noperspective in vec2 texel;
layout(location = 1) flat in vec4 colour;
layout(location = 2) flat in uint kind;
layout(location = 0) out vec4 pixel;

void main() {
    pixel = colour;
    if (kind == QUAD_GLYPH)
        pixel.a *= sqrt(texelFetch(font, ivec2(texel), 0).r); // light text blended in sRGB looks too thin
}
