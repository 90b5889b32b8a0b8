// Temporal anti-aliasing: where in its pixel each frame samples, and the history that the frames add up in.
#pragma once

#include "draw/lighting.h"
#include "draw/target.h"
#include "gl/store.h"

enum {
    JITTER_SAMPLES = 16
};

// Starts zeroed.
typedef struct Temporal {
    GLuint histories[2], resolve_program, show_program, keep_program;
    Store places; // of the instances, in the last frame
    uint32_t width, height;
    uint32_t samples;    // in the history
    uint32_t weight;     // how many frames the history counts as
    CameraMatrices last; // with no jitter
} Temporal;

void temporal_destroy(Temporal *temporal);

// Of the next frame, in pixels, from -0.5 to 0.5.
void temporal_jitter(const Temporal *temporal, float jitter[2]);

// Moves the next frame's screen door, so that every pixel meets every sixteenth of its thresholds in turn.
void temporal_shift_door(const Temporal *temporal, Shading *shading);

static inline void temporal_forget(Temporal *temporal) {
    temporal->samples = temporal->weight = 0;
}

typedef struct TemporalFrame {
    const Target *picture;
    const CameraMatrices *camera; // with no jitter
    bool is_still;                // nothing has changed since the last frame
    double unit;                  // any length that is usual in the scene
    uint32_t instance_end;        // past every index, where some instances move freely; otherwise 0
    int32_t ticks;                // since the last frame
} TemporalFrame;

// Blends the picture into the history, and replaces it with the result. The frame's Shading and the
// library's scene must be bound.
bool temporal_resolve(Temporal *temporal, const Driver *driver, const TemporalFrame *frame, Error *error);
