// Bounds are worked out in double, then rounded outward to the floats that the GPU reads.
#pragma once

#include <math.h>

typedef struct Bounds {
    double min[3], max[3];
} Bounds;

static inline Bounds bounds_empty(void) {
    return (Bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline void bounds_include(Bounds *bounds, int axis, double low, double high) {
    bounds->min[axis] = low < bounds->min[axis] ? low : bounds->min[axis];
    bounds->max[axis] = high > bounds->max[axis] ? high : bounds->max[axis];
}

static inline void bounds_add(Bounds *bounds, const float point[3]) {
    for (int axis = 0; axis < 3; axis++)
        bounds_include(bounds, axis, point[axis], point[axis]);
}

static inline void bounds_merge(Bounds *bounds, const Bounds *other) {
    for (int axis = 0; axis < 3; axis++)
        bounds_include(bounds, axis, other->min[axis], other->max[axis]);
}

#pragma omp declare reduction(merge:Bounds                                                                   \
                              : bounds_merge(&omp_out, &omp_in)) initializer(omp_priv = bounds_empty())

static inline float rounded_up(double value) {
    float nearest = (float)value;
    return nearest < value ? nextafterf(nearest, INFINITY) : nearest;
}

static inline float rounded_down(double value) {
    return -rounded_up(-value);
}

// The extent is half the size, measured from the centre as it was rounded.
static inline void bounds_to_box(const Bounds *bounds, float centre[3], float extent[3]) {
    for (int axis = 0; axis < 3; axis++) {
        centre[axis] = (float)(0.5 * (bounds->min[axis] + bounds->max[axis]));
        extent[axis] = rounded_up(fmax(bounds->max[axis] - centre[axis], centre[axis] - bounds->min[axis]));
    }
}

// cglm has no doubles.
typedef struct Offset {
    double x, y, z;
} Offset;

static inline Offset offset_of(const float vector[3]) {
    return (Offset){vector[0], vector[1], vector[2]};
}

static inline Offset offset_between(const float from[3], const float to[3]) {
    return (Offset){(double)to[0] - from[0], (double)to[1] - from[1], (double)to[2] - from[2]};
}

static inline double offset_dot(Offset a, Offset b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double offset_length(Offset a) {
    return sqrt(offset_dot(a, a));
}

// Zero stays zero.
static inline Offset offset_unit(Offset a) {
    double length = offset_length(a), scale = length > 0 ? 1 / length : 0;
    return (Offset){a.x * scale, a.y * scale, a.z * scale};
}

static inline Offset offset_cross(Offset a, Offset b) {
    return (Offset){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline void offset_store(Offset a, float vector[3]) {
    vector[0] = (float)a.x;
    vector[1] = (float)a.y;
    vector[2] = (float)a.z;
}

// As long as twice the triangle's area.
static inline Offset triangle_normal(const float a[3], const float b[3], const float c[3]) {
    return offset_cross(offset_between(a, b), offset_between(a, c));
}
