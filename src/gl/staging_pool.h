// Pieces of mapped memory that the host fills while the GPU still reads those that it filled before. There
// are as many as the caller's pace needs, up to a limit past which the host waits.
#pragma once

#include "gl/store.h"

enum {
    STAGING_PIECE_BYTES = 4 << 20,
    STAGING_MAX_PIECES = 32,
};

typedef struct StagingPiece {
    GLuint buffer;
    void *memory;
    GLsync fence;
} StagingPiece;

typedef struct StagingPool {
    StagingPiece pieces[STAGING_MAX_PIECES]; // the one being filled, and then the others from the oldest on
    uint32_t count;
    size_t written; // of the one being filled, by staging_pool_write
} StagingPool;

bool staging_pool_create(StagingPool *pool, Error *error);
void staging_pool_destroy(StagingPool *pool);

// Queues a copy of `data` into the store. It arrives in order with all other commands.
void staging_pool_write(StagingPool *pool, const Store *to, uint64_t offset, uint64_t bytes,
                        const void *data);

// For a pool whose pieces are filled in place, and never by staging_pool_write.
static inline void *staging_pool_memory(const StagingPool *pool) {
    return pool->pieces[0].memory;
}

// Queues a copy of the start of that memory, and moves on to another piece.
void staging_pool_send(StagingPool *pool, const Store *to, size_t bytes);
