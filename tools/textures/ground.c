#include "canvas.h"

static const uint32_t MARKING = TINTED(0xe4e2da), GRAVEL = TINTED(0xd8c8a4);

static void asphalt(Canvas *canvas) {
    canvas_fill(canvas, 0, 0, SIZE, SIZE, TINTED(0x63646a));
    canvas_mottle(canvas, 32, 0.03);
    canvas_mottle(canvas, 2, 0.025);
}

// 16 m across and 20 m along.
void paint_road(Canvas *canvas) {
    asphalt(canvas);
    for (int side = -1; side <= 1; side += 2) {
        for (int wheel = 17; wheel <= 41; wheel += 24)
            for (int half = 2; half <= 6; half += 2)
                canvas_shade(canvas, SIZE / 2 + side * wheel - half, 0, 2 * half, SIZE, 0.98);
        canvas_fill(canvas, SIZE / 2 + side * 60 - 1, 0, 2, SIZE, TINTED(0xb4b4b0));
        for (int half = 4; half <= 24; half += 4) // the gutter
            canvas_shade(canvas, SIZE / 2 + side * 98 - half, 0, 2 * half, SIZE, 0.96);
    }
    for (int y = 12; y < SIZE; y += 64)
        canvas_fill(canvas, SIZE / 2 - 1, y, 2, 36, MARKING);
}

// 24 m a side, with a crossing on each.
void paint_junction(Canvas *canvas) {
    asphalt(canvas);
    for (int along = 71; along < 185; along += 12)
        for (int across = 20; across < SIZE; across += 182) {
            canvas_fill(canvas, along, across, 6, 34, MARKING);
            canvas_fill(canvas, across, along, 34, 6, MARKING);
        }
    canvas_fill(canvas, 128, 248, 40, 4, MARKING);
    canvas_fill(canvas, 88, 4, 40, 4, MARKING);
    canvas_fill(canvas, 4, 128, 4, 40, MARKING);
    canvas_fill(canvas, 248, 88, 4, 40, MARKING);
}

void paint_paving(Canvas *canvas) {
    canvas_fill(canvas, 0, 0, SIZE, SIZE, TINTED(0xd0c8bc));
    canvas_courses(canvas, 32, 32, 0.82, 0.08);
}

void paint_grass(Canvas *canvas) {
    canvas_fill(canvas, 0, 0, SIZE, SIZE, TINTED(0x7ca050));
    canvas_mottle(canvas, 64, 0.1);
    canvas_mottle(canvas, 8, 0.05);
}

void paint_park(Canvas *canvas) {
    paint_grass(canvas);
    canvas_fill(canvas, SIZE / 2 - 8, 0, 16, SIZE, GRAVEL);
    canvas_fill(canvas, 0, SIZE / 2 - 8, SIZE, 16, GRAVEL);
    canvas_disc(canvas, SIZE / 2.0, SIZE / 2.0, 42, GRAVEL);
}

void paint_water(Canvas *canvas) {
    canvas_fill(canvas, 0, 0, SIZE, SIZE, TINTED(0x4a8aa4));
    canvas_mottle(canvas, 64, 0.06);
    for (int ripple = 0; ripple < 900; ripple++) {
        int x = (int)random_below(&canvas->random, SIZE), y = (int)random_below(&canvas->random, SIZE);
        canvas_shade(canvas, x, y, 4 + ripple % 12, 1, ripple % 3 ? 1.1 : 0.92);
    }
    canvas_disc(canvas, 0, 0, 1.3, TINTED(0xffffff)); // the quay's stone reads the corner texel
}

void paint_leaves(Canvas *canvas) {
    canvas_fill(canvas, 0, 0, SIZE, SIZE, TINTED(0xa8b0b0));
    for (int leaf = 0; leaf < 2200; leaf++) {
        double x = random_between(&canvas->random, 0, SIZE), y = random_between(&canvas->random, 0, SIZE);
        uint32_t colour =
            colour_mix(TINTED(0xbcc8c4), TINTED(0xfffff0), random_below(&canvas->random, 4) / 3.0);
        canvas_disc(canvas, x, y, 3 + leaf % 3, colour);
    }
}

void paint_tiles(Canvas *canvas) {
    canvas_fill(canvas, 0, 0, SIZE, SIZE, TINTED(0xffffff));
    canvas_courses(canvas, 8, 16, 0.8, 0.14);
}
