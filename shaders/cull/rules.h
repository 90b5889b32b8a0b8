// What host and GPU must decide alike, written once: this file compiles as C and as GLSL. It only adds and
// multiplies, which both round the same way so long as neither fuses them.
#ifndef RULES_H
#define RULES_H

#ifdef GPUCULL_GLSL
#define RULE
#define EXACT precise
#define TO_FLOAT(x) float(x)
#define INPUT in
#else
#include "layout.h"
#include <stdbool.h>
#define RULE static inline
#define EXACT
#define TO_FLOAT(x) ((float)(x))
#define INPUT const
#endif

// Float error in a placed vertex, as a share of its distance from the eye plus the size of its mesh.
#define POSITION_ERROR (1.0f / 1048576.0f)

// How far through its cycle a motion is, in [0, 1).
RULE float motion_phase(uint instance_motion, uint rate, uint tick) {
    return TO_FLOAT(((instance_motion << 16u) + rate * tick) >> 8u) * (1.0f / 16777216.0f);
}

// One coordinate of a point that may be on a route, measured from the eye.
RULE float from_eye(float start, float eye, float route, float phase) {
    EXACT float coordinate = (start - eye) + route * phase;
    return coordinate;
}

RULE float magnitude(float x) {
    return x < 0.0f ? -x : x;
}

// How far float error could move geometry of this size whose middle is at (x, y, z) from the eye.
RULE float position_error(float x, float y, float z, float size) {
    return POSITION_ERROR * (magnitude(x) + magnitude(y) + magnitude(z) + 4.0f * size);
}

// An error e at distance d, and z along the view axis, covers up to e * focal * d / z^2 pixels. Squared, that
// is within the limit where e^2 * lod_weight < lod_budget.
RULE float lod_weight(float x, float y, float z, float radius, float lod_scale, float perspective) {
    EXACT float scale = radius * lod_scale;
    EXACT float weight = scale * scale * (perspective > 0.0f ? x * x + y * y + z * z : 1.0f);
    return weight;
}

RULE float lod_budget(float x, float y, float z, float radius, INPUT vec4 forward) {
    EXACT float depth = magnitude(x * forward[0] + y * forward[1] + z * forward[2]) - radius;
    EXACT float squared = depth > 0.0f ? depth * depth : 0.0f;
    EXACT float budget = forward[3] > 0.0f ? squared * squared : 1.0f;
    return budget;
}

RULE bool lod_allows(float error, float weight, float budget) {
    EXACT float cost = error * error * weight;
    return cost < budget; // strictly, so that overflow or underflow on both sides keeps the detail
}

// The plane-sphere test. A sphere that only touches the plane is kept.
RULE bool outside_plane(INPUT vec4 plane, float x, float y, float z, float reach) {
    return plane[0] * x + plane[1] * y + plane[2] * z + plane[3] < -reach;
}

// How far a box reaches toward a plane: its radius, for outside_plane.
RULE float box_reach(INPUT vec4 plane, INPUT vec4 extent) {
    return magnitude(plane[0]) * extent[0] + magnitude(plane[1]) * extent[1] +
           magnitude(plane[2]) * extent[2];
}

#endif
