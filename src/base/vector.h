// The little that plain arrays of three doubles need; cglm has only floats.
#pragma once

#include <math.h>

#define RADIANS_A_DEGREE (M_PI / 180)

static inline double dot3(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// No square overflows or underflows on the way.
static inline double length3(const double v[3]) {
    return hypot(hypot(v[0], v[1]), v[2]);
}

static inline double distance3(const double a[3], const double b[3]) {
    return length3((double[3]){a[0] - b[0], a[1] - b[1], a[2] - b[2]});
}
