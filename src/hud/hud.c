#include "hud/hud.h"

#include "base/memory.h"
#include "hud/overlay.h"

#include <stdlib.h>

struct Hud {
    const Driver *driver;
    History history;
    Canvas canvas;
};

Hud *hud_create(const Driver *driver) {
    Hud *hud = NEW(Hud, 1);
    hud->driver = driver;
    return hud;
}

void hud_destroy(Hud *hud) {
    if (hud)
        canvas_free(&hud->canvas);
    free(hud);
}

void hud_record(Hud *hud, const FrameReport *report) {
    history_record(&hud->history, report);
}

bool hud_draw(Hud *hud, const HudInput *input, Error *error) {
    const HudOptions *options = input->options;
    if (!options->overlay && !options->help && !options->notice)
        return true;
    glBindFramebuffer(GL_FRAMEBUFFER, input->framebuffer);
    glViewport(0, 0, (GLsizei)input->width, (GLsizei)input->height);
    Canvas *canvas = &hud->canvas;
    canvas_begin(canvas, input->width, input->height, options->scale);
    if (options->overlay)
        overlay_add(canvas, &hud->history, input->mode, input->scene->set.instance_count, options->status);
    if (options->help)
        overlay_add_help(canvas, options->help);
    if (options->notice && *options->notice)
        overlay_add_notice(canvas, options->notice);
    return canvas_draw(canvas, hud->driver, error);
}
