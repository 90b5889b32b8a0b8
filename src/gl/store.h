// A GPU buffer that grows.
#pragma once

#include "gl/driver.h"

// Starts as {0}, with a label for debuggers. With a format it also has a buffer texture.
typedef struct Store {
    const char *label;
    GLenum format;
    GLuint buffer, texture;
    uint64_t bytes;
} Store;

// Makes it exactly this large, or leaves it where it is larger. Its contents are lost where it grows.
bool store_fit(Store *store, uint64_t bytes, Error *error);

// Makes it at least this large, with room to spare up to `limit`, and keeps its contents. The host can
// write such a store only through a StagingPool: NVIDIA's driver may let glBufferSubData overtake the copy
// that kept them.
bool store_grow(Store *store, uint64_t bytes, uint64_t limit, Error *error);

// For a store that store_fit made, and that no copy or clear writes.
void store_write(const Store *store, uint64_t offset, uint64_t bytes, const void *data);
void store_free(Store *store);
