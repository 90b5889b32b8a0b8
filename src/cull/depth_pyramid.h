// The depth pyramid (Hi-Z), built in two dispatches. shaders/cull/pyramid.h gives its layout.
#pragma once

#include "gl/driver.h"

// Starts zeroed.
typedef struct DepthPyramid {
    GLuint programs[2], texture;
    uint32_t width, height;
} DepthPyramid;

// Builds the programs on the first call, and the texture whenever the size changes.
bool depth_pyramid_prepare(DepthPyramid *pyramid, const Driver *driver, uint32_t width, uint32_t height,
                           Error *error);
void depth_pyramid_destroy(DepthPyramid *pyramid);

// From a reversed-Z depth texture of that size, after culler_begin. Leaves the pyramid bound for cull_late.
void depth_pyramid_build(const DepthPyramid *pyramid, GLuint depth_texture);
