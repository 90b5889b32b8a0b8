// A scene's tour: a smooth closed curve through keys that are evenly spaced in time.
#pragma once

#include "camera/camera.h"

#include <stdbool.h>

enum {
    PATH_MAX_KEYS = 512
};

typedef struct PathKey {
    double eye[3], target[3];
} PathKey;

typedef struct CameraPath {
    PathKey keys[PATH_MAX_KEYS];
    bool jumps[PATH_MAX_KEYS]; // the camera waits at such a key, and then jumps to the next
    uint32_t key_count;        // at least 1
    double seconds;            // for one lap
} CameraPath;

// Sets the camera's eye and target, and leaves its lens. Time 0 is the first key.
void path_place(const CameraPath *path, double seconds, Camera *camera);
