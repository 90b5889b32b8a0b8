// Finds out which pixels the hardware gives a triangle. OpenGL leaves the fill rule open, and some drivers
// report fewer subpixel bits than they have, so a few triangles are drawn and compared with what each rule
// would give.
#include "cull/context.h"

#include "gl/raster_state.h"

enum {
    SIZE = 8,
    TRIANGLES = 8,
};

#define AT(pixel, steps) ((pixel)*GRID_STEPS + GRID_STEPS / 2 + (steps))

// Anticlockwise: a square in four, a diamond in two, and two that miss or hold their centres by one step.
static const int corners[TRIANGLES][3][2] = {
    {{AT(1, 0), AT(1, 0)}, {AT(5, 0), AT(1, 0)}, {AT(3, 0), AT(3, 0)}},
    {{AT(5, 0), AT(1, 0)}, {AT(5, 0), AT(5, 0)}, {AT(3, 0), AT(3, 0)}},
    {{AT(5, 0), AT(5, 0)}, {AT(1, 0), AT(5, 0)}, {AT(3, 0), AT(3, 0)}},
    {{AT(1, 0), AT(5, 0)}, {AT(1, 0), AT(1, 0)}, {AT(3, 0), AT(3, 0)}},
    {{AT(0, 0), AT(3, 0)}, {AT(6, 0), AT(0, 0)}, {AT(7, 0), AT(3, 0)}},
    {{AT(0, 0), AT(3, 0)}, {AT(7, 0), AT(3, 0)}, {AT(2, 0), AT(7, 0)}},
    {{AT(1, 1), AT(1, 1)}, {AT(6, -1), AT(1, 1)}, {AT(1, 1), AT(6, -1)}},
    {{AT(6, 1), AT(6, 1)}, {AT(1, -1), AT(6, 1)}, {AT(6, 1), AT(1, -1)}},
};

static bool covers(const int triangle[3][2], int x, int y, uint32_t rule) {
    for (int i = 0; i < 3; i++) {
        const int *from = triangle[i], *to = triangle[(i + 1) % 3];
        int dx = to[0] - from[0], dy = to[1] - from[1];
        int value = dx * (AT(y, 0) - from[1]) - dy * (AT(x, 0) - from[0]);
        bool fills =
            dy != 0 ? (dy < 0) == ((rule & FILLS_LEFT) != 0) : (dx > 0) == ((rule & FILLS_BOTTOM) != 0);
        if (value < 0 || (value == 0 && !fills))
            return false;
    }
    return true;
}

static bool follows_rule(const uint32_t covered[SIZE * SIZE], uint32_t rule) {
    for (int pixel = 0; pixel < SIZE * SIZE; pixel++)
        for (int i = 0; i < TRIANGLES; i++)
            if (covers(corners[i], pixel % SIZE, pixel / SIZE, rule) != (covered[pixel] >> i & 1))
                return false;
    return true;
}

static bool draw_probe(GpucullContext *context, GLuint program, uint32_t covered[SIZE * SIZE]) {
    float clip[3 * TRIANGLES][2];
    for (int i = 0; i < 3 * TRIANGLES; i++) {
        const int *corner = corners[i / 3][i % 3];
        for (int axis = 0; axis < 2; axis++)
            clip[i][axis] = 2.0f * (float)corner[axis] / (SIZE * GRID_STEPS) - 1;
    }
    Store store = {.label = "probe"};
    if (!store_fit(&store, SIZE * SIZE * sizeof *covered, &context->error))
        return false;
    store_write(&store, 0, store.bytes, covered);
    glNamedFramebufferParameteri(context->no_attachments, GL_FRAMEBUFFER_DEFAULT_WIDTH, SIZE);
    glNamedFramebufferParameteri(context->no_attachments, GL_FRAMEBUFFER_DEFAULT_HEIGHT, SIZE);
    RasterState found = raster_state_get(), plain = raster_state_plain(context->no_attachments, SIZE, SIZE);
    raster_state_change(&found, &plain);
    glUseProgram(program);
    glUniform2fv(0, 3 * TRIANGLES, clip[0]);
    glBindVertexArray(context->no_vertices);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_PROBE, store.buffer);
    glDrawArrays(GL_TRIANGLES, 0, 3 * TRIANGLES);
    raster_state_change(&plain, &found);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(store.buffer, 0, SIZE * SIZE * sizeof *covered, covered);
    store_free(&store);
    return true;
}

bool context_probe(GpucullContext *context) {
    if (context->rasterizer.probed)
        return true;
    GLuint program = 0;
    ProgramDesc desc = {.vertex = "raster/probe.vert", .fragment = "raster/probe.frag"};
    if (!program_build(&program, &context->driver, &desc, &context->error))
        return false;
    uint32_t covered[SIZE * SIZE] = {0};
    bool drawn = draw_probe(context, program, covered);
    glDeleteProgram(program);
    if (!drawn)
        return false;

    // On a finer grid than ours, a float cannot aim a vertex at one of its points.
    context->rasterizer.probed = true;
    for (uint32_t rule = 0; rule < 4 && context->driver.subpixel_bits <= GRID_BITS; rule++)
        if (follows_rule(covered, rule))
            context->rasterizer = (Rasterizer){.probed = true, .exact = true, .fill_rule = rule};
    return true;
}
