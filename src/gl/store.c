#include "gl/store.h"

#include "base/allocator.h"
#include "gl/buffer.h"
#include "gpucull.h"

// Shaders read whole vectors of four words.
static uint64_t rounded(uint64_t bytes) {
    return (most_of(bytes, 1) + 15) / 16 * 16;
}

static bool replace(Store *store, uint64_t bytes, bool keeps, Error *error) {
    // A failure leaves the buffer empty. glGetError would tell too, but its errors are the caller's.
    GLuint buffer = keeps ? buffer_create_on_gpu(store->label, (size_t)bytes)
                          : buffer_create(store->label, (size_t)bytes, NULL);
    if (buffer_bytes(buffer) != bytes) {
        glDeleteBuffers(1, &buffer);
        return FAIL_AS(GPUCULL_ERROR_NO_MEMORY, error, "out of GPU memory, for %.0f MB of %s",
                       (double)bytes / 1e6, store->label);
    }
    if (keeps && store->bytes) {
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        glCopyNamedBufferSubData(store->buffer, buffer, 0, 0, (GLsizeiptr)store->bytes);
    }
    store_free(store);
    store->buffer = buffer;
    store->bytes = bytes;
    store->texture = store->format ? buffer_texture_create(buffer, store->format) : 0;
    return true;
}

bool store_fit(Store *store, uint64_t bytes, Error *error) {
    return rounded(bytes) <= store->bytes || replace(store, rounded(bytes), false, error);
}

bool store_grow(Store *store, uint64_t bytes, uint64_t limit, Error *error) {
    return rounded(bytes) <= store->bytes ||
           replace(store, rounded(most_of(bytes, least_of(store->bytes / 2 * 3, limit))), true, error);
}

void store_write(const Store *store, uint64_t offset, uint64_t bytes, const void *data) {
    if (bytes)
        glNamedBufferSubData(store->buffer, (GLintptr)offset, (GLsizeiptr)bytes, data);
}

void store_free(Store *store) {
    glDeleteTextures(1, &store->texture);
    glDeleteBuffers(1, &store->buffer);
    store->buffer = store->texture = 0;
    store->bytes = 0;
}
