// Scenes simple enough that what the culling must do with each part is plain.
#pragma once

#include <stddef.h>

typedef struct Cube {
    double centre[3], half_size[3];
} Cube;

// As a .glb file.
void write_cubes(const char *path, const Cube *cubes, size_t count);
