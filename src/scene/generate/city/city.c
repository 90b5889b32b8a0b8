// Boxes on a grid.
#include "scene/generate/solids.h"
#include "scene/generators.h"

void city_generate(Model *model, uint32_t count, uint64_t seed) {
    lattice_generate(model, count, seed);
    double side = ceil(sqrt(count));
    for (uint32_t i = 0; i < count; i++) {
        model->placements[i].position[0] = 0.3 * (fmod(i, side) - side / 2);
        model->placements[i].position[1] = -1;
        model->placements[i].position[2] = 0.3 * (floor(i / side) - side / 2);
    }
}
