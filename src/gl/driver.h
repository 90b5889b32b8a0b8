// What the current OpenGL context can do.
#pragma once

#include "base/error.h"

#include <glad/gl.h>
#include <stdint.h>

typedef enum MeshApi {
    MESH_API_NONE,
    MESH_API_EXT,
    MESH_API_NV,
} MeshApi;

// Optional extensions, as bits, so that each fallback can be tested by hiding one.
typedef enum Extension {
    EXTENSION_MESH_SHADER = 1,
    EXTENSION_SUBGROUP = 2,
    EXTENSION_ANISOTROPY = 4,
} Extension;

typedef struct DriverDesc {
    unsigned hidden; // Extension bits
    bool debug;      // report GL errors as they happen, at some cost in speed
} DriverDesc;

typedef struct Driver {
    const char *renderer, *vendor, *version; // valid while the context lives
    int glsl_version;                        // 450 or 460
    bool software;
    bool subgroup_ballot;
    bool anisotropy;
    MeshApi mesh_api;
    void (*draw_mesh_tasks_indirect)(GLintptr offset); // of whichever API there is
    uint64_t max_block_bytes;                          // of one shader storage block
    uint64_t max_buffer_texels;
    uint32_t subpixel_bits;
    uint32_t max_picture_size; // in pixels, either way
} Driver;

// Loads the functions of the current context. Fails on anything older than OpenGL 4.5 with draw parameters
// and indirect counts.
bool driver_init(Driver *driver, GLADloadfunc load, const DriverDesc *desc, Error *error);

// Fails with the first GL error since the last call, running out of GPU memory included.
bool driver_check(Error *error);

// Free video memory in bytes, or 0 where the driver does not say.
uint64_t driver_free_memory(void);
