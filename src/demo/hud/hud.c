#include "hud/hud.h"

#include "draw/colours.h"
#include "hud/overlay.h"
#include "hud/views.h"
#include "hud/wire.h"
#include "util/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct Hud {
    const Driver *driver;
    History history;
    Canvas canvas;
    Views views;
};

Hud *hud_create(const Driver *driver) {
    Hud *hud = NEW(Hud, 1);
    hud->driver = driver;
    return hud;
}

void hud_destroy(Hud *hud) {
    if (!hud)
        return;
    canvas_free(&hud->canvas);
    views_free(&hud->views);
    free(hud);
}

void hud_record(Hud *hud, const FrameReport *report) {
    history_record(&hud->history, report);
}

static void add_wires(Canvas *canvas, const HudInput *input) {
    Pane pane = {canvas, {0, 0, canvas->width, canvas->height}, input->camera};
    for (uint32_t i = 0; input->options->overlay && i < input->planes->count; i++)
        wire_add_plane(&pane, input->planes->planes[i], input->scene, 0x80ffffffu);
    if (input->frozen) {
        // White on black shows against both sky and shadow.
        float width = (float)canvas->column / 5;
        wire_add_frustum(&pane, &input->cull_camera, input->scene, width + 2, 0xa0000000u);
        wire_add_frustum(&pane, &input->cull_camera, input->scene, width, 0xffffffffu);
    }
}

static void add_fate_legend(Canvas *canvas, Box *place, CullMode mode) {
    static const uint32_t colours[FATE_COUNT] = {FATE_COLOURS};
    static const char *const names[FATE_COUNT] = {"outside the frustum", "too small", "hidden", "drawn early",
                                                  "drawn late"};
    if (mode_occludes(mode))
        overlay_add_legend(canvas, place, "", names, colours, FATE_COUNT);
    else
        overlay_add_legend(canvas, place, "", (const char *[]){names[FATE_OUTSIDE], "drawn"},
                           (uint32_t[]){colours[FATE_OUTSIDE], colours[FATE_EARLY]}, 2);
}

static void add_pyramid_legend(Canvas *canvas, Box *place, const HudInput *input) {
    static const uint32_t colours[] = {0xffffffffu, 0xff404040u, 0xff290d05u};
    static const char *const names[] = {"near", "far", "empty"};
    char title[80] = "no depth pyramid: it starts at mode 5, occlusion";
    uint32_t level = input->options->pyramid_level;
    if (mode_occludes(input->mode))
        snprintf(title, sizeof title, "pyramid level %u\nfarthest of %ux%u", level, 1u << level, 1u << level);
    overlay_add_legend(canvas, place, title, names, colours,
                       mode_occludes(input->mode) ? COUNT_OF(names) : 0);
}

// Down the right-hand side: the overview, and what the colours mean.
static bool add_sidebar(Hud *hud, const HudInput *input, Error *error) {
    static const uint32_t lod_colours[LOD_COLOUR_COUNT] = {LOD_COLOURS};
    static const char *const lod_names[LOD_COLOUR_COUNT] = {"0, full detail",     "1", "2", "3", "4", "5",
                                                            "6, then round again"};
    const HudOptions *options = input->options;
    Canvas *canvas = &hud->canvas;
    int width = 23 * canvas->column;
    if (options->overview)
        width = (int)fmax(width, fmin(0.4 * canvas->height, 0.3 * canvas->width));
    Box place = {canvas->width - canvas->column - width, canvas->column, width, width};
    if (options->overview) {
        if (!views_add_overview(&hud->views, hud->driver, input, canvas, place, error))
            return false;
        place.y += width;
    }
    if (options->overview || options->bounds || input->colouring == COLOUR_FATE)
        add_fate_legend(canvas, &place, input->mode);
    if (options->overview && input->shadow_view_count > 0)
        overlay_add_legend(canvas, &place, "", (const char *[]){"drawn for a shadow"},
                           (uint32_t[]){CASTER_COLOUR}, 1);
    if (options->pyramid)
        add_pyramid_legend(canvas, &place, input);
    if (input->colouring == COLOUR_LOD)
        overlay_add_legend(canvas, &place, "level of detail", lod_names, lod_colours, LOD_COLOUR_COUNT);
    if (input->colouring == COLOUR_RASTER)
        overlay_add_legend(canvas, &place, "drawn by", (const char *[]){"compute", "the hardware"},
                           (uint32_t[]){COMPUTE_COLOUR, HARDWARE_COLOUR}, 2);
    return true;
}

bool hud_draw(Hud *hud, const HudInput *input, Error *error) {
    const HudOptions *options = input->options;
    bool text = options->overlay || options->help || options->notice;
    bool views = options->overview || options->bounds || options->pyramid || input->frozen ||
                 input->colouring == COLOUR_FATE || input->colouring == COLOUR_LOD ||
                 input->colouring == COLOUR_RASTER;
    if (!text && !views)
        return true;
    glBindFramebuffer(GL_FRAMEBUFFER, input->framebuffer);
    glViewport(0, 0, (GLsizei)input->width, (GLsizei)input->height);
    if (options->pyramid && mode_occludes(input->mode) &&
        !views_draw_pyramid(&hud->views, hud->driver, input, error))
        return false;
    if (options->bounds && !views_draw_bounds(&hud->views, hud->driver, input, error))
        return false;

    Canvas *canvas = &hud->canvas;
    canvas_begin(canvas, input->width, input->height, options->scale);
    add_wires(canvas, input);
    if (!add_sidebar(hud, input, error))
        return false;
    if (options->overlay)
        overlay_add(canvas, &hud->history, input->mode, scene_instance_count(input->scene), options->status);
    if (options->help)
        overlay_add_help(canvas, options->help);
    if (options->notice && *options->notice)
        overlay_add_notice(canvas, options->notice);
    return canvas_draw(canvas, hud->driver, error);
}
