#include "gl/staging_pool.h"

#include "base/allocator.h"
#include "gl/buffer.h"
#include "gpucull.h"

#include <string.h>

static StagingPiece new_piece(void) {
    // Asking to read as well gets cached memory, which suits scattered writes.
    StagingPiece piece = {0};
    piece.buffer = buffer_create_mapped("staging", STAGING_PIECE_BYTES, GL_MAP_READ_BIT | GL_MAP_WRITE_BIT,
                                        &piece.memory);
    if (!piece.memory)
        glDeleteBuffers(1, &piece.buffer);
    return piece;
}

bool staging_pool_create(StagingPool *pool, Error *error) {
    *pool = (StagingPool){.pieces = {new_piece()}};
    pool->count = pool->pieces[0].memory != NULL;
    return pool->count || FAIL_AS(GPUCULL_ERROR_NO_MEMORY, error, "the driver cannot map memory for uploads");
}

void staging_pool_destroy(StagingPool *pool) {
    for (uint32_t i = 0; i < pool->count; i++) {
        glDeleteSync(pool->pieces[i].fence);
        glDeleteBuffers(1, &pool->pieces[i].buffer);
    }
}

static void take_next_piece(StagingPool *pool) {
    StagingPiece sent = pool->pieces[0], *oldest = pool->pieces;
    pool->written = 0;
    sent.fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    memmove(oldest, oldest + 1, (pool->count - 1) * sizeof sent);
    pool->pieces[pool->count - 1] = sent;

    if (pool->count < STAGING_MAX_PIECES &&
        glClientWaitSync(oldest->fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0) == GL_TIMEOUT_EXPIRED) {
        StagingPiece fresh = new_piece();
        if (fresh.memory) {
            memmove(oldest + 1, oldest, pool->count++ * sizeof sent);
            *oldest = fresh;
            return;
        }
    }
    glClientWaitSync(oldest->fence, GL_SYNC_FLUSH_COMMANDS_BIT, UINT64_MAX);
    glDeleteSync(oldest->fence);
    oldest->fence = NULL;
}

void staging_pool_write(StagingPool *pool, const Store *to, uint64_t offset, uint64_t bytes,
                        const void *data) {
    for (uint64_t done = 0, part; done < bytes; done += part) {
        if (pool->written == STAGING_PIECE_BYTES)
            take_next_piece(pool);
        part = least_of(bytes - done, STAGING_PIECE_BYTES - pool->written);
        memcpy((char *)staging_pool_memory(pool) + pool->written, (const char *)data + done, part);
        glCopyNamedBufferSubData(pool->pieces[0].buffer, to->buffer, (GLintptr)pool->written,
                                 (GLintptr)(offset + done), (GLsizeiptr)part);
        pool->written += part;
    }
}

void staging_pool_send(StagingPool *pool, const Store *to, size_t bytes) {
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glCopyNamedBufferSubData(pool->pieces[0].buffer, to->buffer, 0, 0, (GLsizeiptr)bytes);
    take_next_piece(pool);
}
