// Which frames an offscreen command draws, and what each of them shows.
#pragma once

#include "app/settings.h"
#include "frame/frame.h"

enum {
    FRAMES_PER_SECOND = 60 // of scene time, offscreen
};

// The camera `seconds` and `frame` frames after the start: fixed, in orbit, or on a path. The path is that of
// --camera, else of --path, else the scene's tour. Under --eye, the first two give only their lens.
Camera schedule_camera(const Settings *settings, const Scene *scene, double seconds, uint64_t frame);

// How long that camera takes to fly its path once; 0 where it is fixed or in orbit.
double schedule_lap_seconds(const Settings *settings, const Scene *scene);

// The file's next usable camera after Settings.camera, or NULL after the last. Its `number` selects it.
const SceneCamera *schedule_next_camera(const Settings *settings, const Scene *scene);

// Frame number `frame` of an unbroken run, with the first of the settings' plane modes.
FrameOptions schedule_options(const Settings *settings, const Scene *scene, CullMode mode, uint32_t frame);

// The frame number to draw at step 0, 1, 2... of a survey of the path. Steps come in stretches of `stretch`
// consecutive frames, with a jump between them, and however early the survey stops its stretches are spread
// evenly. A fixed or orbiting camera has no jumps: the frame is the step.
uint32_t schedule_survey(const Settings *settings, const Scene *scene, uint32_t step, uint32_t stretch);
