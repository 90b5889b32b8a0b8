// The modes take turns in rounds, so that a busy machine or a warming card touches all alike. In a round each
// draws the same next few views of one sequence. A mode that runs out of time leaves, and the sequence ends
// there for all; the rest go round it again. Within a turn, frames are queued back to back.
#include "app/bench/timing.h"

#include "app/bench/ranking.h"
#include "app/console.h"
#include "app/schedule.h"
#include "util/clock.h"
#include "util/memory.h"

#include <math.h>
#include <stdlib.h>

enum {
    DEFAULT_FRAMES = 200,
    DEFAULT_SECONDS = 4,
    LONGEST_DEFAULT_SECONDS = 15, // for a mode that is still in the race, to make its rounds
    ROUNDS = 16,
    VIEWS_A_STOP = 2,   // of a path; a fixed or orbiting camera makes one long stop
    WARM_UP_FRAMES = 3, // at each stop, until what a mode remembers is of this place
    STRETCH = WARM_UP_FRAMES + VIEWS_A_STOP,
    TOO_SLOW_TO_REPEAT_SECONDS = 3,
    WAKING_SECONDS = 1,
    NO_VIEW = -1,
};

typedef struct Sample {
    int64_t view; // or NO_VIEW, for a frame that is not timed
    bool after_jump;
    FrameReport report;
} Sample;

// One run's frames.
typedef struct Trial {
    Run *run;
    Sample *samples;
    uint32_t queued, finished, timed;
    double seconds, seconds_a_view; // spent so far; and in the last turn, warm-up included
    bool left;
} Trial;

typedef struct Race {
    const Session *session;
    const Settings *settings;
    Series *series;
    Trial *trials;       // one for each run
    uint32_t last_frame; // that any mode drew
} Race;

static uint32_t wanted_frames(const Settings *settings) {
    return settings->frames ? (uint32_t)settings->frames : DEFAULT_FRAMES;
}

static double budget_seconds(const Settings *settings) {
    return isnan(settings->budget) ? DEFAULT_SECONDS : settings->budget;
}

static uint32_t frame_of(const Race *race, uint32_t view) {
    const Scene *scene = race->session->scene;
    bool jumps = schedule_survey(race->settings, scene, STRETCH, STRETCH) != STRETCH;
    uint32_t step = jumps ? view / VIEWS_A_STOP * STRETCH + view % VIEWS_A_STOP : view;
    return schedule_survey(race->settings, scene, step + WARM_UP_FRAMES, STRETCH);
}

static FrameOptions options_of(const Race *race, const Trial *trial, uint32_t frame) {
    FrameOptions options = schedule_options(race->settings, race->session->scene, trial->run->mode, frame);
    options.planes.mode = trial->run->plane_mode;
    return options;
}

static void collect(const Race *race, Trial *trial, bool wait) {
    for (FrameReport report; frame_take_report(race->session->frame, wait, &report);)
        trial->samples[trial->finished++].report = report;
}

static bool queue(const Race *race, Trial *trial, FrameOptions options, Sample sample, Error *error) {
    if (!frame_render(race->session->frame, &options, error))
        return false;
    APPEND(trial->samples, trial->queued, sample);
    trial->timed += sample.view != NO_VIEW;
    collect(race, trial, false);
    return true;
}

static bool queue_untimed(const Race *race, Trial *trial, uint32_t frame, bool after_jump, Error *error) {
    return queue(race, trial, options_of(race, trial, frame),
                 (Sample){.view = NO_VIEW, .after_jump = after_jump}, error);
}

// A frame from the far side of the target, so that the next one is a jump even for a camera that stands
// still.
static bool queue_elsewhere(const Race *race, Trial *trial, uint32_t frame, Error *error) {
    FrameOptions options = options_of(race, trial, frame);
    Camera *camera = options.frozen ? &options.cull_camera : &options.camera;
    for (int axis = 0; axis < 3; axis++)
        camera->eye[axis] = 2 * camera->target[axis] - camera->eye[axis];
    return queue(race, trial, options, (Sample){.view = NO_VIEW}, error);
}

static bool queue_view(Race *race, Trial *trial, uint32_t view, bool opens_turn, Error *error) {
    uint32_t frame = frame_of(race, view);
    bool jump = trial->timed == 0 || fabs((double)frame - race->last_frame) > FRAMES_PER_SECOND;
    if (mode_occludes(trial->run->mode) && (opens_turn || frame != race->last_frame + 1)) {
        if (trial->timed == 0 && !queue_elsewhere(race, trial, frame, error))
            return false;
        for (uint32_t before = WARM_UP_FRAMES; before > 0; before--, jump = false)
            if (!queue_untimed(race, trial, frame - before, jump, error))
                return false;
    } else if (opens_turn && trial->samples[trial->finished - 1].report.stage_ms[STAGE_DRAW] < 100) {
        // The GPU stood idle between turns, and a short frame must follow a busy one to be timed rightly. It
        // is the frame before, so that the timed one still has the scene to move.
        if (!queue_untimed(race, trial, frame - 1, false, error))
            return false;
    }
    race->last_frame = frame;
    return queue(race, trial, options_of(race, trial, frame), (Sample){.view = view, .after_jump = jump},
                 error);
}

// The first frame builds the mode's programs and buffers, and is timed apart.
static bool switch_mode(const Race *race, Trial *trial, Error *error) {
    progress_step(&console_progress, trial->run->label.text, 0);
    double start = clock_seconds();
    if (!queue_untimed(race, trial, frame_of(race, 0), false, error))
        return false;
    collect(race, trial, true);
    trial->run->switch_ms = 1000 * (clock_seconds() - start);
    trial->seconds_a_view = trial->samples[0].report.stage_ms[STAGE_DRAW] / 1000;
    return true;
}

// A card that stood idle through a long load has dropped to a fraction of its clock.
static bool wake_card(const Race *race, Trial *trial, Error *error) {
    if (race->session->driver.software || race->series->load_seconds < WAKING_SECONDS)
        return true;
    for (double end = clock_seconds() + WAKING_SECONDS; clock_seconds() < end; collect(race, trial, true))
        if (!queue_untimed(race, trial, frame_of(race, 0), false, error))
            return false;
    return true;
}

// Such a mode's first frame has to serve as its only turn.
static bool too_slow_to_repeat(const Race *race, const Trial *trial) {
    return trial->timed == 0 && !mode_occludes(trial->run->mode) &&
           trial->seconds_a_view > fmax(budget_seconds(race->settings), TOO_SLOW_TO_REPEAT_SECONDS);
}

static bool take_turn(Race *race, Trial *trial, uint32_t length, Error *error) {
    if (too_slow_to_repeat(race, trial)) {
        Sample *first = &trial->samples[0];
        first->view = 0;
        first->after_jump = true;
        first->report.frame_ms = trial->run->switch_ms;
        trial->timed = 1;
        trial->seconds = INFINITY;
        APPEND(trial->run->round_ms, trial->run->round_count, trial->run->switch_ms);
        return true;
    }
    double start = clock_seconds(), log_sum = 0;
    uint32_t first = trial->queued;
    for (uint32_t i = 0; i < length; i++)
        if (!queue_view(race, trial, trial->timed % race->series->views, i == 0, error))
            return false;
    collect(race, trial, true);
    trial->seconds += clock_seconds() - start;
    trial->seconds_a_view = (clock_seconds() - start) / length;
    for (const Sample *sample = trial->samples + first; sample < trial->samples + trial->queued; sample++)
        log_sum += sample->view == NO_VIEW ? 0 : log(sample->report.frame_ms);
    APPEND(trial->run->round_ms, trial->run->round_count, exp(log_sum / length));
    return true;
}

// In views: as many as leave the slowest mode time for all its rounds. 0 once every mode has left.
static uint32_t turn_length(const Race *race) {
    uint32_t wanted = wanted_frames(race->settings);
    double length = fmax(floor((double)wanted / ROUNDS), 1);
    bool any = false;
    for (const Trial *trial = race->trials; trial < race->trials + race->series->run_count; trial++)
        if (!trial->left) {
            double affordable = budget_seconds(race->settings) / ROUNDS / trial->seconds_a_view;
            length = fmin(length, fmin(fmax(affordable, 1), wanted - trial->timed));
            any = true;
        }
    return any ? (uint32_t)length : 0;
}

static bool is_in_the_race(const Race *race, const Run *run) {
    for (uint32_t i = 0; i < race->series->run_count; i++)
        if (run_is_outclassed(run, &race->series->runs[i]))
            return false;
    return true;
}

// A mode that is far behind does not cut the sequence short for the ones that a user will choose between.
static void retire_spent_modes(Race *race) {
    const Settings *settings = race->settings;
    Series *series = race->series;
    for (Trial *trial = race->trials; trial < race->trials + series->run_count; trial++) {
        if (trial->left)
            continue;
        bool contends = is_in_the_race(race, trial->run);
        bool needs_rounds =
            isnan(settings->budget) && contends && series->run_count > 1 && trial->run->round_count < ROUNDS;
        trial->left = trial->timed == wanted_frames(settings) ||
                      trial->seconds >= (needs_rounds ? LONGEST_DEFAULT_SECONDS : budget_seconds(settings));
        if (trial->left && contends && trial->timed < series->views)
            series->views = trial->timed;
    }
}

static double share_done(const Race *race) {
    double sum = 0;
    for (const Trial *trial = race->trials; trial < race->trials + race->series->run_count; trial++)
        sum += fmin(fmax((double)trial->timed / wanted_frames(race->settings),
                         trial->seconds / budget_seconds(race->settings)),
                    1);
    return sum / race->series->run_count;
}

// The order turns round and moves on, so that no mode always follows the same one.
static bool run_rounds(Race *race, Error *error) {
    uint32_t count = race->series->run_count;
    for (uint32_t round = 0, length; (length = turn_length(race)) > 0; round++) {
        for (uint32_t i = 0; i < count; i++) {
            Trial *trial = &race->trials[(round / 2 + (round % 2 ? count - 1 - i : i)) % count];
            if (!trial->left && !take_turn(race, trial, length, error))
                return false;
            progress_step(&console_progress, "Timing the modes in turn", share_done(race));
        }
        retire_spent_modes(race);
    }
    return true;
}

// Keeps whole passes through the views, so that each view weighs the same in every mode's median.
static void summarise(const Race *race, const Trial *trial) {
    Run *run = trial->run;
    uint32_t views = trial->timed < race->series->views ? trial->timed : race->series->views, jumps = 0;
    FrameReport *reports = NEW(FrameReport, trial->queued);
    double *values = NEW(double, trial->queued);
    for (const Sample *sample = trial->samples; sample < trial->samples + trial->queued; sample++) {
        if (sample->after_jump)
            values[jumps++] = sample->report.frame_ms;
        if (sample->view != NO_VIEW)
            reports[run->frames++] = sample->report;
    }
    run->views = views;
    run->frames -= views > 1 ? run->frames % views : 0;
    run->jump_ms = percentile(values, jumps, 0.5);
    run->median = report_median(reports, run->frames, values);

    run->along = NEW(Point, views);
    for (uint32_t i = 0; i < run->frames; i++) {
        values[i] = reports[i].frame_ms;
        run->along[i % views].x = (double)frame_of(race, i % views) / FRAMES_PER_SECOND;
        run->along[i % views].y += reports[i].frame_ms * views / run->frames;
        run->mean_instances += (double)reports[i].instances.out / run->frames;
        run->mean_triangles += (double)reports[i].triangles.out / run->frames;
    }
    points_sort(run->along, views);
    run->p25_ms = percentile(values, run->frames, 0.25);
    run->p75_ms = percentile(values, run->frames, 0.75);
    run->p99_ms = percentile(values, run->frames, 0.99);
    free(reports);
    free(values);
}

bool timing_measure(Series *series, const Session *session, const Settings *settings, double started,
                    Error *error) {
    Race race = {
        .session = session, .settings = settings, .series = series, .trials = NEW(Trial, series->run_count)};
    Trial *opening = race.trials; // the mode that the window would open in, if it is among them
    for (uint32_t i = 0; i < series->run_count; i++) {
        race.trials[i].run = &series->runs[i];
        if (series->runs[i].mode == mode_default(&session->driver))
            opening = &race.trials[i];
    }
    bool ok = switch_mode(&race, opening, error);
    series->first_frame_seconds = clock_seconds() - started;
    for (Trial *trial = race.trials; ok && trial < race.trials + series->run_count; trial++)
        ok = trial == opening || switch_mode(&race, trial, error);
    series->views = wanted_frames(settings);
    ok = ok && wake_card(&race, opening, error) && run_rounds(&race, error);
    for (uint32_t i = 0; i < series->run_count; i++) {
        if (ok)
            summarise(&race, &race.trials[i]);
        free(race.trials[i].samples);
    }
    free(race.trials);
    return ok;
}
