// How far a matrix can lengthen a vector. This file compiles as C and as GLSL.
#ifndef STRETCH_H
#define STRETCH_H

#ifdef GPUCULL_GLSL
#define STRETCH_FUNCTION
#define STRETCH_ABS abs
#else
#include <math.h>
#define STRETCH_FUNCTION static inline
#define STRETCH_ABS fabsf
#endif

// From the dot products of the columns x, y and z. The longest column underestimates the stretch under shear;
// Gershgorin's bound on the eigenvalues of M^T M never does, and equals the longest column without shear.
STRETCH_FUNCTION float stretch_squared(float xx, float yy, float zz, float xy, float xz, float yz) {
    float x = xx + STRETCH_ABS(xy) + STRETCH_ABS(xz);
    float y = yy + STRETCH_ABS(xy) + STRETCH_ABS(yz);
    float z = zz + STRETCH_ABS(xz) + STRETCH_ABS(yz);
    float larger = x > y ? x : y;
    return larger > z ? larger : z;
}

#endif
