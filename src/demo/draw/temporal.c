#include "draw/temporal.h"

#include "base/allocator.h"
#include "gl/buffer.h"
#include "gl/program.h"
#include "util/radical_inverse.h"

// The most frames that the history weighs as. In motion a longer one would blur and lag.
enum {
    MOVING_SAMPLES = 10,
    STILL_SAMPLES = 4 * JITTER_SAMPLES,
};

void temporal_destroy(Temporal *temporal) {
    glDeleteTextures(2, temporal->histories);
    glDeleteProgram(temporal->resolve_program);
    glDeleteProgram(temporal->show_program);
    glDeleteProgram(temporal->keep_program);
    store_free(&temporal->places);
}

// Halton's sequence.
void temporal_jitter(const Temporal *temporal, float jitter[2]) {
    for (uint32_t axis = 0; axis < 2; axis++)
        jitter[axis] = (float)radical_inverse(temporal->samples % JITTER_SAMPLES + 1, 2 + axis) - 0.5f;
}

// Walks a 4x4 Bayer matrix in the order of its thresholds.
void temporal_shift_door(const Temporal *temporal, Shading *shading) {
    uint32_t step = temporal->samples, diagonal = (step & 1) | (step >> 1 & 2);
    shading->door_shift_x = diagonal;
    shading->door_shift_y = diagonal ^ ((step >> 1 & 1) | (step >> 2 & 2));
}

static void fit_histories(Temporal *temporal, const Target *picture) {
    if (temporal->width == picture->width && temporal->height == picture->height)
        return;
    glDeleteTextures(2, temporal->histories);
    for (int i = 0; i < 2; i++) {
        GLuint history = temporal->histories[i] =
            texture_create("history", GL_RGBA16F, picture->width, picture->height);
        glTextureParameteri(history, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTextureParameteri(history, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
        glTextureParameteri(history, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTextureParameteri(history, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    temporal->width = picture->width;
    temporal->height = picture->height;
    temporal_forget(temporal);
}

static void set_uniforms(const Temporal *temporal, const TemporalFrame *frame) {
    const CameraMatrices *last = &temporal->last, *camera = frame->camera;
    float matrix[4][4], forward[3], step[3], jitter[2];
    camera_view_projection(last, matrix);
    for (int i = 0; i < 3; i++) {
        forward[i] = -last->view[4 * i + 2];
        step[i] = (float)(camera->eye[i] - last->eye[i]);
    }
    temporal_jitter(temporal, jitter);
    glUniformMatrix4fv(0, 1, GL_FALSE, matrix[0]);
    glUniform3fv(1, 1, forward);
    glUniform3fv(2, 1, step);
    glUniform2fv(3, 1, jitter);
    glUniform1f(4, 1 / (float)temporal->weight);
    glUniform1i(5, frame->is_still);
    glUniform1f(6, (float)frame->unit);
    glUniform1f(7, frame->picture->instances ? (float)frame->ticks : 0);
    glUniform1i(8, frame->instance_end != 0);
}

static bool prepare_places(Temporal *temporal, const Driver *driver, uint32_t instance_end, Error *error) {
    temporal->places.label = "last places";
    uint64_t bytes = temporal->places.bytes;
    if (!store_fit(&temporal->places, (uint64_t)instance_end * sizeof(vec4), error))
        return false;
    // No instance has a generation of 0.
    if (temporal->places.bytes != bytes)
        buffer_zero(temporal->places.buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, BIND_PLACES, temporal->places.buffer);
    return !instance_end || program_build(&temporal->keep_program, driver,
                                          &(ProgramDesc){.compute = "draw/keep_places.comp"}, error);
}

static void keep_places(const Temporal *temporal, uint32_t instance_end) {
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    glUseProgram(temporal->keep_program);
    glUniform1ui(0, instance_end);
    glDispatchCompute((GLuint)least_of(groups_for(instance_end, PLACE_GROUP_SIZE), MAX_GROUPS), 1, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

bool temporal_resolve(Temporal *temporal, const Driver *driver, const TemporalFrame *frame, Error *error) {
    const Target *picture = frame->picture;
    if (!program_build(&temporal->resolve_program, driver, &(ProgramDesc){.compute = "draw/temporal.comp"},
                       error) ||
        !program_build(&temporal->show_program, driver, &(ProgramDesc){.compute = "draw/show_history.comp"},
                       error) ||
        !prepare_places(temporal, driver, frame->instance_end, error))
        return false;
    fit_histories(temporal, picture);
    temporal->weight =
        (uint32_t)least_of(temporal->weight + 1, frame->is_still ? STILL_SAMPLES : MOVING_SAMPLES);
    GLuint last = temporal->histories[temporal->samples % 2],
           next = temporal->histories[1 - temporal->samples % 2];
    glUseProgram(temporal->resolve_program);
    set_uniforms(temporal, frame);
    glBindTextures(UNIT_PICTURE, 3, (GLuint[]){picture->colour, last, picture->instances});
    glBindImageTexture(IMAGE_HISTORY, next, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA16F);
    target_dispatch(picture);

    glUseProgram(temporal->show_program);
    glBindTextureUnit(UNIT_HISTORY, next);
    target_dispatch(picture);
    if (frame->instance_end)
        keep_places(temporal, frame->instance_end);
    temporal->samples++;
    temporal->last = *frame->camera;
    return true;
}
