#include "canvas.h"

#include <math.h>

static uint8_t *pixel_at(Canvas *canvas, int x, int y) {
    return canvas->pixels[(canvas->y + y) & (SIZE - 1)][(canvas->x + x) & (SIZE - 1)];
}

static void blend(uint8_t *pixel, uint32_t colour, double share) {
    static const int shifts[] = {16, 8, 0, 24};
    for (int i = 0; i < 4; i++)
        pixel[i] = (uint8_t)lround(pixel[i] + share * ((double)(colour >> shifts[i] & 0xff) - pixel[i]));
}

uint32_t colour_mix(uint32_t from, uint32_t to, double share) {
    uint32_t mixed = 0;
    for (int shift = 0; shift < 32; shift += 8)
        mixed |= (uint32_t)lround((1 - share) * (from >> shift & 0xff) + share * (to >> shift & 0xff))
                 << shift;
    return mixed;
}

void canvas_gradient(Canvas *canvas, int x, int y, int width, int height, uint32_t top, uint32_t bottom) {
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++)
            blend(pixel_at(canvas, x + column, y + row), colour_mix(top, bottom, (double)row / height), 1);
}

void canvas_fill(Canvas *canvas, int x, int y, int width, int height, uint32_t colour) {
    canvas_gradient(canvas, x, y, width, height, colour, colour);
}

void canvas_disc(Canvas *canvas, double x, double y, double radius, uint32_t colour) {
    for (int row = (int)(y - radius) - 2; row < y + radius + 1; row++)
        for (int column = (int)(x - radius) - 2; column < x + radius + 1; column++) {
            double cover = radius + 0.5 - hypot(column + 0.5 - x, row + 0.5 - y);
            blend(pixel_at(canvas, column, row), colour, fmin(fmax(cover, 0), 1));
        }
}

void canvas_shade(Canvas *canvas, int x, int y, int width, int height, double factor) {
    for (int row = 0; row < height; row++)
        for (int column = 0; column < width; column++) {
            uint8_t *pixel = pixel_at(canvas, x + column, y + row);
            for (int i = 0; i < 3; i++)
                pixel[i] = (uint8_t)lround(fmin(pixel[i] * factor, 255));
        }
}

void canvas_mottle(Canvas *canvas, int size, double depth) {
    uint64_t seed = random_bits(&canvas->random);
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++) {
            double noise = 0, across = (double)(x % size) / size, down = (double)(y % size) / size;
            for (int corner = 0; corner < 4; corner++) {
                int column = (x / size + corner % 2) % (SIZE / size),
                    row = (y / size + corner / 2) % (SIZE / size);
                Random random = random_stream(seed, (uint64_t)row * SIZE + (uint64_t)column);
                noise += random_between(&random, -depth, depth) * (corner % 2 ? across : 1 - across) *
                         (corner / 2 ? down : 1 - down);
            }
            canvas_shade(canvas, x, y, 1, 1, 1 + noise);
        }
}

void canvas_courses(Canvas *canvas, int width, int height, double joint, double variety) {
    // Offset, so that no joint touches the corner texel, which plain surfaces read.
    for (int y = height / 2; y < SIZE; y += height)
        for (int column = 0; column < SIZE / width; column++) {
            int x = column * width + width / 4 + y / height % 2 * width / 2;
            canvas_shade(canvas, x, y, width, height, random_between(&canvas->random, 1 - variety, 1));
            canvas_shade(canvas, x, y, width, 1, joint);
            canvas_shade(canvas, x, y + 1, 1, height - 1, joint);
        }
}
