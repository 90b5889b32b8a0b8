// A square picture that wraps at its edges. Colours are 0xAARRGGBB; where alpha is 0, an instance's colour
// does not tint the texel.
#pragma once

#include "base/random.h"

enum {
    SIZE = 256,
    CELL = SIZE / 4, // one window of a facade
};

#define TINTED(hex) (0xff000000u | (hex))

typedef struct Canvas {
    uint8_t pixels[SIZE][SIZE][4];
    int x, y; // added to every position
    Random random;
} Canvas;

uint32_t colour_mix(uint32_t from, uint32_t to, double share);

void canvas_gradient(Canvas *canvas, int x, int y, int width, int height, uint32_t top, uint32_t bottom);
void canvas_fill(Canvas *canvas, int x, int y, int width, int height, uint32_t colour);
void canvas_disc(Canvas *canvas, double x, double y, double radius, uint32_t colour);
void canvas_shade(Canvas *canvas, int x, int y, int width, int height, double factor);

// Smooth noise in brightness; `size` divides SIZE.
void canvas_mottle(Canvas *canvas, int size, double depth);

// Rows of slabs, each a little different, every other row set off by half.
void canvas_courses(Canvas *canvas, int width, int height, double joint, double variety);

void paint_road(Canvas *canvas);
void paint_junction(Canvas *canvas);
void paint_paving(Canvas *canvas);
void paint_grass(Canvas *canvas);
void paint_park(Canvas *canvas);
void paint_water(Canvas *canvas);
void paint_leaves(Canvas *canvas);
void paint_tiles(Canvas *canvas);

void paint_shop(Canvas *canvas);
void paint_stucco(Canvas *canvas);
void paint_brick(Canvas *canvas);
void paint_piers(Canvas *canvas);
void paint_ribbon(Canvas *canvas);
void paint_glass(Canvas *canvas);
