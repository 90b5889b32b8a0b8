// The light and the camera as the demo's shaders read them, and their bindings. Compiles as C and as GLSL.
#ifndef SHADING_H
#define SHADING_H

#include "layout.h"

#define BIND_SHADING 0 // a uniform block
#define BIND_TINTS 0
#define BIND_CELL_NUMBERS 4
#define BIND_PLACES 6
#define UNIT_PICTURE_DEPTH 0
#define UNIT_PICTURE 3
#define UNIT_HISTORY 4
#define UNIT_INSTANCES 5
#define IMAGE_PICTURE 0
#define IMAGE_PICTURE_DEPTH 1
#define IMAGE_HISTORY 1
#define IMAGE_SHOWN_FATES 2
#define IMAGE_INSTANCES 3

#define PIXEL_GROUP_SIZE 16u // each way
#define PLACE_GROUP_SIZE 256u

// WRITES: what a program leaves in the picture.
#define WRITES_COLOUR 0
#define WRITES_SLOPES 1 // of depth, as the bits of a float, for `verify`; only from a visibility buffer
#define WRITES_NOTHING 2

// clang-format off
STRUCT(Shading, 304, {
    MATRIX view_projection; // from the eye
    vec4 sun_direction;
    vec4 sun_light;
    vec4 sky_light;
    vec4 ground_light;
    vec4 zenith;
    vec4 horizon;
    vec4 land;      // w: how much of a patchwork it is
    vec4 eye;       // in the coordinates of the scene's source; w: its height above the land, or 0 for no land
    vec4 forward;   // w: 1 in perspective
    vec4 first_ray; // pixel (x, y) looks along first_ray + x * ray_x + y * ray_y
    vec4 ray_x;
    vec4 ray_y;
    float haze_distance;
    float sun_glow;
    float clouds;
    float stars;
    float depth_scale; // clip z = depth_scale * (distance along the view axis) + depth_offset
    float depth_offset;
    float parallel_scale; // in a parallel projection, from a ray's spread to its distance from the axis
    uint colouring;
    uint width;
    uint height;
    uint door_shift_x; // moves the screen door, for anti-aliasing to average
    uint door_shift_y;
})
// clang-format on

#endif
