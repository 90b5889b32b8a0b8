// The switches of the draw, which work in every mode.
#pragma once

#include "layout.h"

typedef enum PlaneMode {
    PLANE_CULL,    // gl_CullDistance drops whole triangles
    PLANE_CLIP,    // gl_ClipDistance cuts them
    PLANE_DISCARD, // the fragment shader drops pixels
    PLANE_MODE_COUNT,
} PlaneMode;

// A plane (a, b, c, d), in the coordinates of the scene's source, keeps what has ax + by + cz + d >= 0.
typedef struct ExtraPlanes {
    double planes[MAX_PLANES][4];
    uint32_t count;
    PlaneMode mode;
} ExtraPlanes;

typedef enum Colouring {
    COLOUR_MATERIAL,
    COLOUR_FATE, // with a frozen camera, what it culled is drawn too
    COLOUR_LOD,
    COLOUR_MESHLET,
    COLOUR_CELL,
    COLOUR_TRIANGLE,
    COLOUR_RASTER, // which of the two rasterizers drew it
    COLOUR_COUNT,
} Colouring;
