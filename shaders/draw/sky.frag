// The haze, to be blended in, or the sky, for a software renderer. Its compute shaders pay in full for every
// pixel, but its depth test skips whole blocks. A graphics card uses finish.comp.
//
// Reads   the light and the camera; with HAZE, the depth buffer
// Writes  the picture: with HAZE where something was drawn, and otherwise where nothing was
#include "draw/sky.glsl"

layout(binding = UNIT_PICTURE_DEPTH) uniform sampler2D depths;
layout(location = 0) out vec4 colour;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    colour = HAZE ? haze_before(pixel, texelFetch(depths, pixel, 0).x) : vec4(backdrop(pixel), 1.0);
}
