// Draws a level through the library, and by itself with a call for each thing, and compares the pictures. Its
// callbacks scramble OpenGL's state, and check that the library has left it alone.
#pragma once

#include "lens.h"
#include "level.h"

enum {
    MOST_PIXELS = 160 * 120
};

// A name is the instance's index + 1 | its solid's face << 16 | list << 20 | front facing << 31, or 0.
typedef struct Picture {
    uint32_t names[MOST_PIXELS];
    float depths[MOST_PIXELS]; // as the lens has them
    GpucullCounts counts;
} Picture;

typedef struct Shot {
    Lens lens;
    GpucullTechniques techniques;
    float lod_pixels;
    double planes[GPUCULL_MAX_PLANES][4];
    uint32_t plane_count;
    GpucullPlaneMode plane_mode;
} Shot;

GpucullStatus paint_through(GpucullView *view, Level *level, const Shot *shot, bool unculled,
                            Picture *picture);

// Fails the test unless the picture has the depths of the library's unculled draw, bit for bit, and that has
// the surfaces of the engine's own. The library rounds vertices to the grid, which may move a few pixels.
void assert_picture_is_right(const Picture *picture, Level *level, const Shot *shot);

// Does both, and returns the first's counts.
GpucullCounts paint_and_check(GpucullView *view, Level *level, const Shot *shot);
