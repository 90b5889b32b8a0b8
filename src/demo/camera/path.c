#include "camera/path.h"

#include <math.h>

// Catmull-Rom, from b at t = 0 to c at t = 1.
static double spline(double a, double b, double c, double d, double t) {
    return b + 0.5 * t * (c - a + t * (2 * (a - b) + 3 * (c - b) + c - d + t * (3 * (b - c) + d - a)));
}

void path_place(const CameraPath *path, double seconds, Camera *camera) {
    uint32_t count = path->key_count;
    double laps = path->seconds > 0 ? seconds / path->seconds : 0;
    double along = (laps - floor(laps)) * count;
    uint32_t key = (uint32_t)along;
    const PathKey *a = &path->keys[(key + count - 1) % count], *b = &path->keys[key % count],
                  *c = &path->keys[(key + 1) % count], *d = &path->keys[(key + 2) % count];
    a = path->jumps[a - path->keys] ? b : a;
    d = path->jumps[c - path->keys] ? c : d;
    if (path->jumps[b - path->keys])
        a = c = d = b;
    for (int i = 0; i < 3; i++) {
        camera->eye[i] = spline(a->eye[i], b->eye[i], c->eye[i], d->eye[i], along - key);
        camera->target[i] = spline(a->target[i], b->target[i], c->target[i], d->target[i], along - key);
    }
}
