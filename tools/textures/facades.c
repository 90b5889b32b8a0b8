// Walls are pale, to take an instance's colour; glass and joinery keep their own.
#include "canvas.h"

static const uint32_t WALL = TINTED(0xf8f8f8), JOINERY = 0xf2eee4;

// Glass that mirrors the sky, some of it with a blind or a light behind, in the shadow of its lintel.
static void pane(Canvas *canvas, int x, int y, int width, int height) {
    double sky = random_between(&canvas->random, 0, 1);
    uint32_t behind = random_below(&canvas->random, 10);
    canvas_gradient(canvas, x, y, width, height, colour_mix(0x4a6078, 0x86a6c4, sky),
                    colour_mix(0x28323e, 0x44586c, sky));
    if (behind == 0)
        canvas_gradient(canvas, x, y, width, height, 0xe8c888, 0x9c7850);
    if (behind == 1 || behind == 2)
        canvas_fill(canvas, x, y, width, height * (int)behind / 4, 0xc8c4b8);
    canvas_shade(canvas, x, y, width, 3, 0.6);
    canvas_shade(canvas, x + width - 2, y + 3, 2, height - 3, 0.7);
}

static void sash(Canvas *canvas, int x, int y, int width, int height) {
    canvas_fill(canvas, x - 2, y - 2, width + 4, height + 4, JOINERY);
    pane(canvas, x, y, width, height);
    canvas_fill(canvas, x + width / 2 - 1, y, 2, height, 0xd8d4cc);
    canvas_fill(canvas, x, y + height / 3, width, 1, 0xd8d4cc);
    canvas_fill(canvas, x - 4, y + height + 1, width + 8, 3, JOINERY);
    canvas_shade(canvas, x - 4, y + height + 4, width + 8, 2, 0.72);
}

static void each_cell(Canvas *canvas, void (*paint)(Canvas *)) {
    for (canvas->y = 0; canvas->y < SIZE; canvas->y += CELL)
        for (canvas->x = 0; canvas->x < SIZE; canvas->x += CELL)
            paint(canvas);
}

static void stucco_cell(Canvas *canvas) {
    canvas_fill(canvas, 0, 0, CELL, CELL, WALL);
    canvas_shade(canvas, 0, 2, CELL, 1, 0.86);
    for (int x = 10; x < 50; x += 35) { // shutters
        canvas_fill(canvas, x, 15, 9, 38, TINTED(0xb4bcbc));
        for (int y = 17; y < 52; y += 3)
            canvas_shade(canvas, x + 1, y, 7, 1, 0.84);
    }
    sash(canvas, 21, 15, 22, 38);
    canvas_fill(canvas, 16, 8, 32, 3, JOINERY);
    canvas_shade(canvas, 17, 11, 30, 2, 0.72);
    if (random_below(&canvas->random, 4) == 0) // a window box
        for (int i = 0; i < 14; i++)
            canvas_disc(canvas, 20 + 1.8 * i, random_between(&canvas->random, 49, 54), 2.2,
                        i % 3 == 1 ? 0xd84858 : 0x4c7c3c);
}

void paint_stucco(Canvas *canvas) {
    each_cell(canvas, stucco_cell);
}

static void brick_cell(Canvas *canvas) {
    sash(canvas, 18, 16, 28, 34);
    canvas_fill(canvas, 14, 9, 36, 5, 0xe0d4bc);
}

void paint_brick(Canvas *canvas) {
    canvas_fill(canvas, 0, 0, SIZE, SIZE, TINTED(0xffffff));
    canvas_courses(canvas, 8, 4, 0.9, 0.13);
    each_cell(canvas, brick_cell);
}

static void piers_cell(Canvas *canvas) {
    canvas_fill(canvas, 0, 0, CELL, CELL, WALL);
    canvas_fill(canvas, 14, 0, 36, CELL, TINTED(0x9c9ca0));
    pane(canvas, 14, 10, 36, 38);
    canvas_fill(canvas, 30, 0, 4, CELL, TINTED(0xdcdcdc));
}

void paint_piers(Canvas *canvas) {
    each_cell(canvas, piers_cell);
}

static void ribbon_cell(Canvas *canvas) {
    canvas_fill(canvas, 0, 0, CELL, CELL, WALL);
    pane(canvas, 0, 10, CELL, 34);
    for (int x = 0; x < CELL; x += CELL / 2)
        canvas_fill(canvas, x, 10, 2, 34, 0x8c949c);
}

void paint_ribbon(Canvas *canvas) {
    each_cell(canvas, ribbon_cell);
}

// A curtain wall is the other way about: the glass takes the colour.
static void glass_cell(Canvas *canvas) {
    double sky = random_between(&canvas->random, 0, 1);
    canvas_fill(canvas, 0, 0, CELL, CELL, 0xdce4ec);
    canvas_gradient(canvas, 2, 1, 60, 48, colour_mix(TINTED(0xb0b8c4), TINTED(0xe0e4e8), sky),
                    colour_mix(TINTED(0x98a0b0), TINTED(0xbcc4cc), sky));
    canvas_fill(canvas, 2, 49, 60, 14, TINTED(0x7c8898));
    canvas_shade(canvas, 31, 1, 2, 62, 0.8);
}

void paint_glass(Canvas *canvas) {
    each_cell(canvas, glass_cell);
}

static void shop_window(Canvas *canvas, int x, int width) {
    static const uint32_t goods[] = {0xc86850, 0xe0c070, 0x7898a8, 0xd8d0c0, 0x789860, 0x584038};
    canvas_gradient(canvas, x, 72, width, 140, 0x303844, 0xa88858);
    for (int shelf = 165; shelf <= 210; shelf += 45)
        for (int along = 3; along < width - 7; along += 8) {
            int height = 10 + (int)random_below(&canvas->random, 20);
            canvas_fill(canvas, x + along, shelf - height, 5, height,
                        goods[random_below(&canvas->random, 6)]);
            canvas_fill(canvas, x + along - 2, shelf, 8, 2, 0x483830);
        }
    canvas_fill(canvas, x, 98, width, 4, TINTED(0xe0e0e0));
    canvas_fill(canvas, x + width / 2 - 1, 72, 2, 140, TINTED(0xe0e0e0));
    canvas_shade(canvas, x + 3, 222, width - 6, 20, 0.8);
}

// One whole front, 10 m by 4.
void paint_shop(Canvas *canvas) {
    canvas_fill(canvas, 0, 0, SIZE, SIZE, WALL);
    canvas_fill(canvas, 9, 14, 238, 42, 0xe0c890);
    canvas_fill(canvas, 10, 16, 236, 38, TINTED(0xd8d8d8));
    for (int x = -1; x <= 1; x++)
        canvas_fill(canvas, 125 + 12 * x, 28, 6, 14, 0xe0c890);
    shop_window(canvas, 10, 92);
    shop_window(canvas, 154, 92);
    canvas_shade(canvas, 110, 72, 36, 176, 0.6);
    canvas_gradient(canvas, 115, 104, 26, 100, 0x384450, 0x786850);
}
