// Builds five levels of the depth pyramid above FIRST_LEVEL. A group folds 32x32 texels into one.
#include "cull/pyramid.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = UNIT_DEPTH) uniform sampler2D depths;
layout(r32f, binding = IMAGE_TARGET) uniform image2D levels;

shared float farthest[8][8];

void store(int level, ivec2 texel, float depth) {
    if (all(lessThan(texel, PYRAMID_SIZE(picture_size(), level))))
        imageStore(levels, pyramid_origin(level) + texel, vec4(depth));
}

float load(ivec2 texel) {
    ivec2 inside = min(texel, PYRAMID_SIZE(picture_size(), FIRST_LEVEL) - 1);
#ifndef UPPER
    // Level 0 is a copy, because task shaders may not read the depth buffer that they are drawing into.
    float depth = texelFetch(depths, inside, 0).x;
    store(0, texel, depth);
    return depth;
#else
    return imageLoad(levels, pyramid_origin(FIRST_LEVEL) + inside).x;
#endif
}

float fold(ivec2 texel) {
    ivec2 below = 2 * texel;
    float depth =
        min(min(load(below), load(below + ivec2(1, 0))), min(load(below + ivec2(0, 1)), load(below + 1)));
    store(FIRST_LEVEL + 1, texel, depth);
    return depth;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), local = ivec2(gl_LocalInvocationID.xy);
    ivec2 below = 2 * texel;
    float depth =
        min(min(fold(below), fold(below + ivec2(1, 0))), min(fold(below + ivec2(0, 1)), fold(below + 1)));
    store(FIRST_LEVEL + 2, texel, depth);

    farthest[local.y][local.x] = depth;
    for (int step = 0; step < 3; step++) {
        int gap = 1 << step;
        barrier();
        if (((local.x | local.y) & (2 * gap - 1)) == 0) {
            depth = min(min(depth, farthest[local.y][local.x + gap]),
                        min(farthest[local.y + gap][local.x], farthest[local.y + gap][local.x + gap]));
            farthest[local.y][local.x] = depth;
            store(FIRST_LEVEL + 3 + step, texel >> (step + 1), depth);
        }
    }
}
