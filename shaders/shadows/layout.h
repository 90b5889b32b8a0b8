// The cascades as the shaders read them. Compiles as C and as GLSL.
#ifndef SHADOWS_LAYOUT_H
#define SHADOWS_LAYOUT_H

#include "draw/shading.h"

#define BIND_SUN 1 // a uniform block
#define UNIT_RECEIVERS 1
#define UNIT_SHADOW_MAPS 2
#define IMAGE_SHADOW_OUTPUT 1
#define IMAGE_SEEDS 3

#define MAX_CASCADES 4
#define FILTER_TEXELS 3 // each way
#define SEED_LEVEL 2
#define SEED_TEXELS                                                                                          \
    (1 << SEED_LEVEL) // each way; no fewer than the filter's, which then touches at most 2x2 seeds

// The outer part of a cascade's reach, over which it hands over to the next.
#define CASCADE_BLEND 0.2

// clang-format off
// Sun space has its origin at the eye, and its z toward the sun.
STRUCT(Sun, 192, {
    vec4 right;
    vec4 up;
    vec4 focus; // from the eye, in the scene's axes: a cascade's reach is measured from here
    vec4 scales[MAX_CASCADES];  // from sun space to a map's texels and depth; w: the cascade's reach
    vec4 offsets[MAX_CASCADES]; // w: the width of a texel
    uint cascade_count;
    uint map_size;
    uint padding_1;
    uint padding_2;
})
// clang-format on

#endif
