// SplitMix64 (Steele, Lea and Flood, 2014): the same numbers from the same seed on every machine.
#pragma once

#include <stdint.h>

typedef struct Random {
    uint64_t state;
} Random;

static inline uint64_t random_bits(Random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

// An independent generator for each `stream`, so that threads need not share one.
static inline Random random_stream(uint64_t seed, uint64_t stream) {
    Random mixer = {seed};
    mixer.state = random_bits(&mixer) ^ stream;
    return (Random){random_bits(&mixer)};
}

// In [low, high). C leaves the order of arguments and initialisers open: draw one number a statement.
static inline double random_between(Random *random, double low, double high) {
    return low + (high - low) * ((double)(random_bits(random) >> 11) * 0x1p-53);
}

static inline uint32_t random_below(Random *random, uint32_t limit) {
    return (uint32_t)((random_bits(random) >> 32) * limit >> 32);
}
