// A scene as a generator or a file describes it, before any of it is arranged for culling.
#pragma once

#include "layout.h"
#include "view/path.h"

#include <stdbool.h>
#include <stddef.h>

enum {
    TICKS_PER_SECOND = 960,    // a whole number of ticks a frame at 60 Hz, and smooth at any rate
    MODEL_MAX_TEXTURES = 2048, // the layers that OpenGL promises an array texture
};

typedef struct Vertex {
    float position[3];
    float normal[3];
    float uv[2];     // (0, 0) is the first pixel of the image
    uint32_t colour; // sRGB and alpha, red in the low byte
} Vertex;

typedef enum AlphaMode {
    ALPHA_OPAQUE,
    ALPHA_MASK,
    ALPHA_BLEND,
} AlphaMode;

typedef enum Wrap {
    WRAP_REPEAT,
    WRAP_CLAMP,
    WRAP_MIRROR,
} Wrap;

// A pixel's colour is the product of the material's, the texture's, the vertex's and the placement's.
typedef struct Material {
    uint32_t colour;
    uint32_t texture; // index into Model.images plus one; 0 for none
    Wrap wrap[2];
    AlphaMode alpha;
    float alpha_cutoff;
    bool double_sided;
} Material;

// Triangles, anticlockwise from outside. At least one; degenerate ones are allowed.
typedef struct Mesh {
    Vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
    Material material;
    bool spins; // so its origin, the pivot, must stay; scene_build sets this
} Mesh;

typedef struct Image {
    uint8_t *pixels; // sRGB and alpha, the top row first
    uint32_t width, height;
} Image;

typedef struct Placement {
    double position[3];
    float basis[3][3]; // basis[i] is where the mesh's axis i goes; any finite matrix
    uint32_t mesh;
    uint32_t colour;
    uint16_t motion; // index into Model.motions; 0 stands still
    uint16_t phase;  // in 65536ths of a cycle, of both route and spin
} Placement;

// Colours are sRGB, 0 to 1, but for the three lights, which are linear.
typedef struct Atmosphere {
    float sun_direction[3]; // toward the sun, of unit length
    float sun_light[3], sky_light[3], ground_light[3];
    float zenith[3], horizon[3];
    float haze_distance; // where haze has hidden everything; 0 for no haze
    float sun_glow;      // 0 to 1
    float clouds;        // 0 to 1
    float stars;         // 0 to 1
} Atmosphere;

// What a scene brings besides its contents.
typedef struct Staging {
    Atmosphere atmosphere;
    Camera camera; // its eye and target are the path's first key
    CameraPath path;
    double speed; // for flying, in units a second
} Staging;

// Owns every array. A zeroed Model is empty.
typedef struct Model {
    Mesh *meshes;
    Placement *placements;
    Motion *motions; // where there are any, the first is all zeros
    Image *images;
    uint32_t mesh_count, placement_count, motion_count, image_count;
    Staging staging;
} Model;

void model_free(Model *model);
