// A seeded random walk through everything that a user can change between two frames.
#pragma once

#include "support/rig.h"

typedef struct Wander {
    Random random;
    RandomWorld world;
    FrameOptions options;
    uint32_t max_size;   // of the picture, either way
    double restlessness; // the chance, each frame, of each kind of change
} Wander;

// Loads a random scene into the rig, sometimes animated, and sometimes with tiny scratch lists.
Wander wander_begin(uint64_t seed, uint32_t placement_count);
Wander wander_begin_in_swarm(uint64_t seed, uint32_t instance_count);

// Moves the camera and the time on a little, and may jump, resize, or change the mode or a switch.
void wander_step(Wander *wander);
