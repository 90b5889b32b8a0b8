#include "cull/geometry_buffers.h"

#include "gl/buffer.h"

#include <inttypes.h>

bool geometry_buffers_create(GeometryBuffers *buffers, const Driver *driver, const Geometry *geometry,
                             Error *error) {
    size_t vertices = geometry->vertex_count, triangles = geometry->triangle_count;
    if (vertices > driver->max_buffer_texels || triangles > driver->max_buffer_texels ||
        geometry->meshlet_count * sizeof(Meshlet) > driver->max_block_bytes)
        return FAIL(error,
                    "the meshes and their levels of detail have %zu vertices, %zu triangles and %u meshlets, "
                    "but this driver holds %" PRIu64 " vertices or triangles and %" PRIu64
                    " meshlets; simplify them",
                    vertices, triangles, geometry->meshlet_count, driver->max_buffer_texels,
                    driver->max_block_bytes / sizeof(Meshlet));
    *buffers = (GeometryBuffers){
        .positions = buffer_create("positions", vertices * sizeof(VertexPosition), geometry->positions),
        .surfaces = buffer_create("surfaces", vertices * sizeof(VertexSurface), geometry->surfaces),
        .indices = buffer_create("indices", 3 * triangles * sizeof(uint32_t), geometry->indices),
        .corners = buffer_create("corners", triangles * sizeof(uint32_t), geometry->triangles),
        .meshlets = buffer_create("meshlets", geometry->meshlet_count * sizeof(Meshlet), geometry->meshlets),
    };
    buffers->textures[0] = buffer_texture_create(buffers->positions, GL_RGBA32UI);
    buffers->textures[1] = buffer_texture_create(buffers->surfaces, GL_RGBA32UI);
    buffers->textures[2] = buffer_texture_create(buffers->corners, GL_RGBA8UI);
    return true;
}

void geometry_buffers_destroy(GeometryBuffers *buffers) {
    glDeleteTextures(3, buffers->textures);
    glDeleteBuffers(5, (GLuint[]){buffers->positions, buffers->surfaces, buffers->indices, buffers->corners,
                                  buffers->meshlets});
}

void geometry_buffers_bind(const GeometryBuffers *buffers) {
    glBindTextureUnit(UNIT_POSITIONS, buffers->textures[0]);
    glBindTextureUnit(UNIT_SURFACES, buffers->textures[1]);
    glBindTextureUnit(UNIT_CORNERS, buffers->textures[2]);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_MESHLETS, buffers->meshlets);
}

uint64_t geometry_buffers_bytes(const GeometryBuffers *buffers) {
    return buffer_bytes(buffers->positions) + buffer_bytes(buffers->surfaces) +
           buffer_bytes(buffers->indices) + buffer_bytes(buffers->corners) + buffer_bytes(buffers->meshlets);
}
