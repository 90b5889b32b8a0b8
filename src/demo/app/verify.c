#include "app/verify.h"

#include "app/schedule.h"
#include "frame/compare.h"
#include "util/clock.h"

#include <math.h>

// A change of mode forgets what was visible, so each mode draws a whole round of frames in turn. A round is
// two stretches of the path: a cold start, motion, and a jump that leaves the history stale.
enum {
    STRETCH_FRAMES = 3,
    ROUND_FRAMES = 2 * STRETCH_FRAMES,
    DEFAULT_FRAMES = 16 * STRETCH_FRAMES,
    DEFAULT_BUDGET_SECONDS = 10,
    LEAST_FRAMES = 2, // whatever the budget: a first frame has no history to get wrong
};

typedef struct Verifier {
    const Session *session;
    const Settings *settings;
    const Progress *progress;
    Verdict *verdict;
    List modes;
    uint32_t frames;
    double budget, spent[MODE_COUNT];
    Picture references[ROUND_FRAMES], candidate;
} Verifier;

static uint32_t frame_at(const Verifier *verifier, uint32_t step) {
    return schedule_survey(verifier->settings, verifier->session->scene, step, STRETCH_FRAMES);
}

static bool draw_and_judge(Verifier *verifier, CullMode mode, uint32_t step, Error *error) {
    const Session *session = verifier->session;
    FrameOptions options =
        schedule_options(verifier->settings, session->scene, mode, frame_at(verifier, step));
    if (options.frozen) // the promise is made to the camera that culls
        options.camera = options.cull_camera;
    options.frozen = false;
    Picture *reference = &verifier->references[step % ROUND_FRAMES];
    if (!picture_draw(mode == MODE_NONE ? reference : &verifier->candidate, session->frame, &options, error))
        return false;
    if (mode == MODE_NONE) {
        for (size_t i = 0; i < (size_t)options.width * options.height; i++)
            verifier->verdict->covered_pixels += reference->depths[i] != 0;
        return true;
    }

    Difference difference;
    if (!picture_judge(&verifier->candidate, reference, session->frame, &difference, error))
        return false;
    ModeVerdict *result = &verifier->verdict->modes[mode];
    if (difference.wrong && !result->wrong_pixels)
        result->first_wrong_frame = frame_at(verifier, step);
    result->wrong_pixels += difference.wrong;
    result->tied_pixels += difference.tied;
    return true;
}

// The reference's pace tells how many frames its budget will allow.
static double share_done(const Verifier *verifier) {
    const ModeVerdict *modes = verifier->verdict->modes;
    double allowed = modes[MODE_NONE].frames * verifier->budget / verifier->spent[MODE_NONE];
    double expected =
               fmax(fmin(ceil(allowed), verifier->frames), fmax(modes[MODE_NONE].frames, LEAST_FRAMES)),
           done = 0;
    for (uint32_t i = 0; i < verifier->modes.count; i++)
        done += modes[verifier->modes.items[i]].frames;
    return done / (expected * verifier->modes.count);
}

// Takes the mode on from where it is to step `end`, or as far as its budget goes.
static bool advance(Verifier *verifier, CullMode mode, uint32_t end, Error *error) {
    uint32_t *step = &verifier->verdict->modes[mode].frames;
    for (; *step < end && (*step < LEAST_FRAMES || verifier->spent[mode] < verifier->budget); ++*step) {
        progress_step(verifier->progress, "Verifying", share_done(verifier));
        double start = clock_seconds();
        if (!draw_and_judge(verifier, mode, *step, error))
            return false;
        verifier->spent[mode] += clock_seconds() - start;
    }
    return true;
}

static bool run_rounds(Verifier *verifier, Error *error) {
    const Session *session = verifier->session;
    List modes = verifier->modes;
    const uint32_t *drawn = &verifier->verdict->modes[MODE_NONE].frames;
    for (uint32_t first = 0; first < verifier->frames && first == *drawn; first += ROUND_FRAMES) {
        uint32_t end = first + ROUND_FRAMES;
        if (!advance(verifier, MODE_NONE, end < verifier->frames ? end : verifier->frames, error))
            return false;
        for (uint32_t i = 0; i < modes.count; i++)
            if (mode_check(modes.items[i], &session->driver, scene_instance_count(session->scene), error) &&
                !advance(verifier, modes.items[i], *drawn, error))
                return false;
    }
    return driver_check(error);
}

bool verify_modes(const Session *session, const Settings *settings, const Progress *progress,
                  Verdict *verdict, Error *error) {
    *verdict = (Verdict){0};
    Verifier verifier = {
        .session = session,
        .settings = settings,
        .progress = progress,
        .verdict = verdict,
        .modes = session_modes(session, settings),
        .frames = settings->frames ? (uint32_t)settings->frames : DEFAULT_FRAMES,
        .budget = isnan(settings->budget) ? DEFAULT_BUDGET_SECONDS : settings->budget,
    };
    bool done = run_rounds(&verifier, error);
    for (int i = 0; i < ROUND_FRAMES; i++)
        picture_free(&verifier.references[i]);
    picture_free(&verifier.candidate);
    return done;
}

bool verdict_check(const Verdict *verdict, Error *error) {
    for (CullMode mode = 0; mode < MODE_COUNT; mode++)
        if (verdict->modes[mode].wrong_pixels)
            return FAIL(error, "%s differs from none; `render --frames %u` with each shows where",
                        mode_name(mode), verdict->modes[mode].first_wrong_frame + 1);
    return verdict->covered_pixels ||
           FAIL(error,
                "nothing was in view in any frame, so nothing was proved; aim the camera at the scene");
}
