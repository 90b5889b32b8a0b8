// Reading the last frame back, and what `verify` needs to know of it besides.
#include "frame/state.h"

#include "util/memory.h"

#include <stdlib.h>

void frame_read_colour(const Frame *frame, uint32_t *pixels) {
    target_read_colour(&frame->picture, pixels);
}

void frame_read_depth(const Frame *frame, float *depths) {
    target_read_depth(&frame->picture, depths);
}

void frame_read_fates(const Frame *frame, uint8_t *fates) {
    Inspection inspection = view_inspect(frame->plan.view);
    uint8_t *by_index = NEW(uint8_t, inspection.instance_end);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(inspection.fates->buffer, 0, inspection.instance_end, by_index);
    for (uint32_t i = 0; i < scene_instance_count(frame->scene); i++)
        fates[i] = frame->world.handles[i].generation ? by_index[frame->world.handles[i].index] : 0;
    free(by_index);
}

// Over its own depth, so that only the surfaces that show are drawn.
static bool draw_again(Frame *frame, Error *error) {
    GpucullDrawDesc desc = frame_draw_desc(frame);
    desc.count = false;
    return baselines_steer(&frame->baselines, MODE_NONE, frame->driver, &frame->world, frame->plain_view,
                           error) &&
           frame_paint((Painter){frame, &frame->picture, .depth_test = GL_EQUAL, .writes = WRITES_COLOUR,
                                 .error = error},
                       frame->plain_view, desc);
}

bool frame_read_ties(Frame *frame, uint8_t *surfaces, Error *error) {
    // Every fragment has an alpha of 1, so blending it at 1/255 counts it.
    const Target *target = &frame->picture;
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
    glClearNamedFramebufferfv(target->framebuffer, GL_COLOR, 0, (float[4]){0});
    glEnable(GL_BLEND);
    glBlendColor(0, 0, 0, 1.0f / 255);
    glBlendFunc(GL_CONSTANT_ALPHA, GL_ONE);
    bool drawn = draw_again(frame, error);
    glDisable(GL_BLEND);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);

    size_t count = (size_t)target->width * target->height;
    uint32_t *pixels = NEW(uint32_t, count);
    target_read_colour(target, pixels);
    for (size_t i = 0; i < count; i++)
        surfaces[i] = (uint8_t)(pixels[i] >> 24);
    free(pixels);
    return drawn;
}

bool frame_read_slopes(Frame *frame, float *slopes, Error *error) {
    bool drawn = world_check(&frame->world, gpucull_view_bind_visibility(frame->plan.view), error) &&
                 renderer_shade(&frame->renderer, &frame->picture, WRITES_SLOPES, error);
    target_read_colour(&frame->picture, slopes);
    return drawn;
}
