// A frame's counts as the GPU leaves them.
#pragma once

#include "layout.h"

typedef struct Tallies {
    uint64_t copies[TALLY_COPIES][TALLY_STRIDE];
} Tallies;

// `which` is one of the TALLY_ numbers.
static inline uint64_t tally_total(const Tallies *tallies, uint32_t which) {
    uint64_t total = 0;
    for (uint32_t copy = 0; copy < TALLY_COPIES; copy++)
        total += tallies->copies[copy][which];
    return total;
}
