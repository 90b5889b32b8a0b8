// Builds five levels of the Hi-Z pyramid (Greene, Kass and Miller, "Hierarchical Z-Buffer Visibility", 1993).
// A group folds 32x32 texels into one.
//
// Reads   the caller's depth texture, the visibility buffer (FROM_KEYS), or with UPPER the fifth level
// Writes  the levels above FIRST_LEVEL, and without UPPER level 0 too
#include "cull/pyramid.glsl"
#include "raster/keys.glsl"

// A thread makes the first level of its pixels alone, so that neighbouring threads store neighbouring texels.
// On a software renderer it makes two, since barriers cost more there.
const int LEVELS_ALONE = IS_SOFTWARE ? 2 : 1, SIDE = 32 >> LEVELS_ALONE;
layout(local_size_x = SIDE, local_size_y = SIDE) in;

layout(binding = UNIT_DEPTH) uniform sampler2D depths;
layout(binding = UNIT_DEPTH_LIMIT) uniform sampler2D depth_limits;
layout(r32f, binding = IMAGE_PYRAMID) uniform image2D folded;
// Whether the caller's depth is reversed; and the level of its depth limit, or -1 for none.
layout(location = 0) uniform ivec2 sources;

const int FIRST_LEVEL = UPPER ? int(PYRAMID_LEVELS_A_PASS) : 0;

shared float farthest[SIDE][SIDE];

void store(int level, ivec2 texel, float depth) {
    if (all(lessThan(texel, PYRAMID_SIZE(picture_size(), level))))
        imageStore(folded, pyramid_origin(level) + texel, vec4(depth));
}

float reversed(float depth) {
    return sources.x != 0 ? depth : 1.0 - depth;
}

float load(ivec2 texel) {
    ivec2 inside = min(texel, PYRAMID_SIZE(picture_size(), FIRST_LEVEL) - 1);
    if (UPPER)
        return imageLoad(folded, pyramid_origin(FIRST_LEVEL) + inside).x;

    // Level 0 is a copy, because task shaders may not read the depth buffer that they are drawing into.
    float depth = FROM_KEYS ? key_depth(inside) : reversed(texelFetch(depths, inside, 0).x);
    if (sources.y >= 0)
        depth = max(depth, reversed(texelFetch(depth_limits, inside >> sources.y, 0).x));
    store(0, texel, depth);
    return depth;
}

float fold(ivec2 texel) {
    ivec2 below = 2 * texel;
    float depth =
        min(min(load(below), load(below + ivec2(1, 0))), min(load(below + ivec2(0, 1)), load(below + 1)));
    store(FIRST_LEVEL + 1, texel, depth);
    return depth;
}

float fold_twice(ivec2 texel) {
    ivec2 below = 2 * texel;
    float depth =
        min(min(fold(below), fold(below + ivec2(1, 0))), min(fold(below + ivec2(0, 1)), fold(below + 1)));
    store(FIRST_LEVEL + 2, texel, depth);
    return depth;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), local = ivec2(gl_LocalInvocationID.xy);
    float depth = LEVELS_ALONE == 1 ? fold(texel) : fold_twice(texel);
    farthest[local.y][local.x] = depth;
    for (int step = 0; step < int(PYRAMID_LEVELS_A_PASS) - LEVELS_ALONE; step++) {
        int gap = 1 << step;
        barrier();
        if (((local.x | local.y) & (2 * gap - 1)) == 0) {
            depth = min(min(depth, farthest[local.y][local.x + gap]),
                        min(farthest[local.y + gap][local.x], farthest[local.y + gap][local.x + gap]));
            farthest[local.y][local.x] = depth;
            store(FIRST_LEVEL + LEVELS_ALONE + 1 + step, texel >> (step + 1), depth);
        }
    }
}
