#include "frame/compare.h"

#include "util/memory.h"

#include <math.h>
#include <stdlib.h>

typedef enum PixelVerdict {
    PIXEL_RIGHT,
    PIXEL_TIED,
    PIXEL_WRONG,
    PIXEL_IN_DOUBT, // until the reference has its surfaces or slopes
} PixelVerdict;

typedef PixelVerdict Promise(const Picture *picture, const Picture *reference, size_t pixel);

static size_t pixel_count(const Picture *picture) {
    return (size_t)picture->width * picture->height;
}

void picture_free(Picture *picture) {
    free(picture->colours);
    free(picture->depths);
    free(picture->surfaces);
    free(picture->slopes);
    *picture = (Picture){0};
}

bool picture_read(Picture *picture, Frame *frame, const FrameOptions *options, Error *error) {
    Picture read = {.options = *options, .width = options->width, .height = options->height};
    read.colours = NEW(uint32_t, pixel_count(&read));
    read.depths = NEW(float, pixel_count(&read));
    picture_free(picture);
    *picture = read;
    frame_read_colour(frame, picture->colours);
    frame_read_depth(frame, picture->depths);
    if (!mode_techniques(options->mode).compute_raster || options->unculled ||
        (options->frozen && options->colouring == COLOUR_FATE))
        return true;
    picture->slopes = NEW(float, pixel_count(picture));
    return frame_read_slopes(frame, picture->slopes, error);
}

bool picture_draw(Picture *picture, Frame *frame, const FrameOptions *options, Error *error) {
    return frame_render(frame, options, error) && picture_read(picture, frame, options, error);
}

// What is drawn over the picture, and the fates, differ between modes by design.
static bool colours_compare(const Picture *picture) {
    const HudOptions *hud = &picture->options.hud;
    return picture->options.colouring != COLOUR_FATE && !hud->overlay && !hud->overview && !hud->bounds &&
           !hud->pyramid;
}

// The hardware draws in no fixed order, so two surfaces at one depth excuse another colour.
static PixelVerdict same_depth(const Picture *picture, const Picture *reference, size_t pixel) {
    if (picture->depths[pixel] != reference->depths[pixel])
        return PIXEL_WRONG;
    if (picture->colours[pixel] == reference->colours[pixel] || !colours_compare(picture))
        return PIXEL_RIGHT;
    return !reference->surfaces ? PIXEL_IN_DOUBT : reference->surfaces[pixel] > 1 ? PIXEL_TIED : PIXEL_WRONG;
}

// A visibility buffer settles every tie, so nothing is excused.
static PixelVerdict same_picture(const Picture *picture, const Picture *reference, size_t pixel) {
    bool same = picture->depths[pixel] == reference->depths[pixel] &&
                (picture->depths[pixel] == 0 || picture->slopes[pixel] >= 0) &&
                (picture->colours[pixel] == reference->colours[pixel] || !colours_compare(picture));
    return same ? PIXEL_RIGHT : PIXEL_WRONG;
}

// The hardware may misplace a pixel by a step of its grid and by 2^-19 of the picture's size, and the slope
// carries that into its depth. Each of the two rasterizers also rounds by up to four ULPs, which is 2^-20
// together.
static float depth_tolerance(const Picture *picture, float depth, float slope) {
    return slope * (1.0f / GRID_STEPS + 0x1p-19f * (float)most_of(picture->width, picture->height)) +
           0x1p-20f * depth;
}

// The pixel names a triangle that lies at its depth. So it shows the reference's surface, or one within the
// bound of that.
static PixelVerdict close_depth(const Picture *picture, const Picture *reference, size_t pixel) {
    float depth = picture->depths[pixel], gap = fabsf(depth - reference->depths[pixel]);
    if (depth == 0 || reference->depths[pixel] == 0)
        return gap == 0 ? PIXEL_RIGHT : PIXEL_WRONG;
    if (!(picture->slopes[pixel] >= 0))
        return PIXEL_WRONG;
    if (gap <= depth_tolerance(picture, depth, picture->slopes[pixel]))
        return PIXEL_RIGHT;
    return !reference->slopes                                                 ? PIXEL_IN_DOUBT
           : gap <= depth_tolerance(picture, depth, reference->slopes[pixel]) ? PIXEL_TIED
                                                                              : PIXEL_WRONG;
}

static bool settle_doubt(Picture *reference, Promise *promise, Frame *frame, Error *error) {
    // Ties are counted in alpha, where shadows would put the sun's share.
    FrameOptions options = reference->options;
    options.shadows = false;
    // Only a visibility buffer knows each pixel's triangle. Drawn by the hardware, it has the reference's.
    options.hardware_only = promise == close_depth;
    options.mode = options.hardware_only ? MODE_COMPUTE_RASTER : options.mode;
    if (!frame_render(frame, &options, error))
        return false;
    if (promise == same_depth)
        return frame_read_ties(frame, reference->surfaces = NEW(uint8_t, pixel_count(reference)), error);
    return frame_read_slopes(frame, reference->slopes = NEW(float, pixel_count(reference)), error);
}

static bool hold_to(Promise *promise, const Picture *picture, Picture *reference, Frame *frame,
                    Difference *difference, Error *error) {
    for (size_t pixel = 0; pixel < pixel_count(picture); pixel++) {
        PixelVerdict verdict = promise(picture, reference, pixel);
        if (verdict == PIXEL_IN_DOUBT) {
            if (!settle_doubt(reference, promise, frame, error))
                return false;
            verdict = promise(picture, reference, pixel);
        }
        if (verdict == PIXEL_WRONG && difference->wrong++ == 0)
            difference->first_wrong = (uint32_t)pixel;
        difference->tied += verdict == PIXEL_TIED;
    }
    return true;
}

bool picture_judge(const Picture *picture, Picture *reference, Frame *frame, Difference *difference,
                   Error *error) {
    *difference = (Difference){0};
    GpucullTechniques techniques = mode_techniques(picture->options.mode);
    if (!picture->slopes)
        return hold_to(same_depth, picture, reference, frame, difference, error);
    bool has_own_levels = techniques.cluster_lod && picture->options.lod_pixels > 0;
    if (!has_own_levels && !hold_to(close_depth, picture, reference, frame, difference, error))
        return false;
    // A depth that differs by a bit can move the edge of a shadow, so shadows too are held to the mode's own
    // picture with every test off.
    if (!techniques.cluster_lod && !picture->options.shadows)
        return true;

    FrameOptions options = picture->options;
    options.unculled = true;
    Picture unculled = {0};
    bool ok = picture_draw(&unculled, frame, &options, error) &&
              hold_to(same_picture, picture, &unculled, frame, difference, error);
    picture_free(&unculled);
    return ok;
}
