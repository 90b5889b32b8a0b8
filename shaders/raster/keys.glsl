// The visibility buffer (Burns and Hunt, "The Visibility Buffer", 2013). Each pixel holds the largest key of
// the fragments that fell on it: 30 bits of depth, then the instance, then the triangle. The nearest surface
// wins, and a tie always goes the same way. A key names its surface outright, so no list can be too full for
// it.
//
// A key is up to three words, and an atomic settles one, so the triangles are drawn in rounds: each round
// settles the next word among the fragments that have won so far. A 64-bit atomic settles the first two at
// once, and for most scenes the third is empty.
#include "cull/view.glsl"

// The second and the first word of each pixel in turn, and then all the third words.
layout(r32ui, binding = IMAGE_KEYS) uniform uimageBuffer keys;

#ifdef HAS_ATOMIC64
layout(std430, binding = BIND_KEYS) buffer KeyPairBlock {
    uint64_t key_pairs[];
};
#endif

int pixel_number(ivec2 pixel) {
    return pixel.y * picture_size().x + pixel.x;
}

int third_word(int number) {
    return 2 * picture_size().x * picture_size().y + number;
}

// A mesh's triangles are counted from the end of its coarsest level, and the low bits of that number come
// first in the key. So the third word is 0 for all but the fine levels, and its round passes over everything
// in the distance.
uint low_bits() {
    return 34u - pass.instance_bits;
}

bool needs_third_word(uint triangle) {
    return triangle >> low_bits() != 0u;
}

// All of a key but its depth.
uvec3 name_of(uint instance, uint triangle) {
    uint low = bitfieldExtract(triangle, 0, int(low_bits()));
    return uvec3(instance >> (32u - low_bits()), instance << low_bits() | low, triangle >> low_bits());
}

void write_key(ivec2 pixel, float depth, uvec3 name) {
    // Floats from 0 to 1 compare as their bits do, and the top two of those are 0.
    uvec3 key = uvec3(floatBitsToUint(depth) << 2 | name.x, name.yz);
    int number = pixel_number(pixel);
    if (pass.round == 0u) {
#ifdef HAS_ATOMIC64
        atomicMax(key_pairs[number], packUint2x32(key.yx));
#else
        imageAtomicMax(keys, 2 * number + 1, key.x);
#endif
    } else if (imageLoad(keys, 2 * number + 1).x == key.x) {
        if (pass.round == 1u)
            imageAtomicMax(keys, 2 * number, key.y);
        else if (imageLoad(keys, 2 * number).x == key.y)
            imageAtomicMax(keys, third_word(number), key.z);
    }
}

// 0 where nothing was drawn.
float key_depth(ivec2 pixel) {
    return uintBitsToFloat(imageLoad(keys, 2 * pixel_number(pixel) + 1).x >> 2);
}

// The instance and the triangle.
uvec2 key_surface(ivec2 pixel) {
    int number = pixel_number(pixel);
    uvec3 key = uvec3(imageLoad(keys, 2 * number + 1).x, imageLoad(keys, 2 * number).x, 0u);
    if (pass.triangle_bits > low_bits())
        key.z = imageLoad(keys, third_word(number)).x;
    return uvec2((key.x & 3u) << (32u - low_bits()) | key.y >> low_bits(),
                 key.z << low_bits() | bitfieldExtract(key.y, 0, int(low_bits())));
}
