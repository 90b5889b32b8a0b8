#include "cull/cpu.h"

#include "base/memory.h"
#include "cull/rules.h"
#include "cull/scene_buffers.h"

#include <stdlib.h>

// One source, compiled for each instruction set; the loader picks the widest that the processor has.
#ifdef __x86_64__
#define WIDEST_SIMD __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define WIDEST_SIMD
#endif

enum {
    CULLED = MAX_LEVELS, // a choice that is no level
    OUTSIDE = 0xff,      // in place of a cell's crossed planes
    // Waking the threads costs about as much as testing or opening this many cells.
    TESTS_WORTH_THREADS = 8192,
    CELLS_WORTH_THREADS = 64,
};

struct OpenCell {
    uint32_t cell;
    uint32_t counts[MAX_LEVELS], slots[MAX_LEVELS]; // how many instances chose each level, and where they go
};

void cpu_culler_create(CpuCuller *culler, const InstanceSet *set) {
    *culler = (CpuCuller){
        .set = set,
        .commands = empty_commands(set),
        .visible = NEW(uint32_t, set->instance_count),
        .open_cells = NEW(OpenCell, set->cell_count),
        .crossed = NEW(uint8_t, set->cell_count),
        .choices = NEW(uint8_t, set->instance_count),
    };
}

void cpu_culler_destroy(CpuCuller *culler) {
    free(culler->commands);
    free(culler->visible);
    free(culler->open_cells);
    free(culler->crossed);
    free(culler->choices);
}

static uint8_t crossed_planes(Cell *cell, View *view, int plane_count) {
    float x = cell->centre[0] - view->eye[0], y = cell->centre[1] - view->eye[1],
          z = cell->centre[2] - view->eye[2];
    float error = position_error(x, y, z, cell->extent[0] + cell->extent[1] + cell->extent[2]);
    unsigned crossed = 0;
    for (int plane = 0; plane < plane_count; plane++) {
        float reach = box_reach(view->planes[plane], cell->extent) + error;
        if (outside_plane(view->planes[plane], x, y, z, reach))
            return OUTSIDE;
        crossed |= (unsigned)outside_plane(view->planes[plane], x, y, z, -reach) << plane;
    }
    return (uint8_t)crossed;
}

static void open_cells(CpuCuller *culler, View *view, int plane_count) {
    const InstanceSet *set = culler->set;
#pragma omp parallel for if (set->cell_count >= TESTS_WORTH_THREADS)
    for (uint32_t i = 0; i < set->cell_count; i++)
        culler->crossed[i] = crossed_planes(&set->cells[i], view, plane_count);

    culler->open_count = culler->open_instances = 0;
    for (uint32_t i = 0; i < set->cell_count; i++)
        if (culler->crossed[i] != OUTSIDE) {
            culler->open_cells[culler->open_count++] = (OpenCell){.cell = i};
            culler->open_instances += set->cells[i].instance_count;
        }
}

// A cell's spheres with their centres measured from the eye, an array for each coordinate as SIMD wants them.
typedef struct Spheres {
    float x[CELL_INSTANCES], y[CELL_INSTANCES], z[CELL_INSTANCES], radius[CELL_INSTANCES];
} Spheres;

static inline void set_sphere(Spheres *spheres, uint32_t i, const vec4 sphere, const View *view,
                              const vec4 route, float phase) {
    spheres->x[i] = from_eye(sphere[0], view->eye[0], route[0], phase);
    spheres->y[i] = from_eye(sphere[1], view->eye[1], route[1], phase);
    spheres->z[i] = from_eye(sphere[2], view->eye[2], route[2], phase);
    spheres->radius[i] = sphere[3];
}

WIDEST_SIMD static void load_spheres(Spheres *restrict spheres, const InstanceSet *set, const Cell *cell,
                                     const View *view) {
    vec4 *stored = set->spheres + cell->first_instance;
    if (!cell->travels) {
        for (uint32_t i = 0; i < cell->instance_count; i++)
            set_sphere(spheres, i, stored[i], view, (vec4){0}, 0);
        return;
    }
    for (uint32_t i = 0; i < cell->instance_count; i++) {
        uint32_t word = set->instances[cell->first_instance + i].motion;
        const Motion *motion = &set->motions[word >> 16];
        set_sphere(spheres, i, stored[i], view, motion->route,
                   motion_phase(word, motion->route_rate, view->tick));
    }
}

WIDEST_SIMD static void choose_levels(const Spheres *spheres, uint32_t count, const Level *levels,
                                      uint32_t level_count, View *view, uint32_t *restrict choices) {
    float weights[CELL_INSTANCES], budgets[CELL_INSTANCES];
    for (uint32_t i = 0; i < count; i++) {
        weights[i] = lod_weight(spheres->x[i], spheres->y[i], spheres->z[i], spheres->radius[i],
                                view->lod_scale, view->forward[3]);
        budgets[i] =
            lod_budget(spheres->x[i], spheres->y[i], spheres->z[i], spheres->radius[i], view->forward);
    }
    for (uint32_t level = 1; level < level_count; level++)
        for (uint32_t i = 0; i < count; i++)
            choices[i] += lod_allows(levels[level].error, weights[i], budgets[i]);
}

WIDEST_SIMD static void cull_by_plane(const Spheres *spheres, uint32_t count, vec4 plane,
                                      uint32_t *restrict choices) {
    for (uint32_t i = 0; i < count; i++) {
        float x = spheres->x[i], y = spheres->y[i], z = spheres->z[i], radius = spheres->radius[i];
        choices[i] =
            outside_plane(plane, x, y, z, radius + position_error(x, y, z, radius)) ? CULLED : choices[i];
    }
}

WIDEST_SIMD static void store_choices(const uint32_t *choices, uint32_t count, uint32_t level_count,
                                      uint8_t *restrict stored, uint32_t *totals) {
    for (uint32_t i = 0; i < count; i++)
        stored[i] = (uint8_t)choices[i];
    for (uint32_t level = 0; level < level_count; level++) {
        uint32_t total = 0;
        for (uint32_t i = 0; i < count; i++)
            total += choices[i] == level;
        totals[level] = total;
    }
}

static void test_instances(CpuCuller *culler, OpenCell *open, View *view) {
    const InstanceSet *set = culler->set;
    const Cell *cell = &set->cells[open->cell];
    const Batch *batch = &set->batches[cell->batch];
    uint32_t count = cell->instance_count, level_count = view->lod_scale > 0 ? batch->level_count : 1;
    unsigned crossed = culler->crossed[open->cell];
    if (!crossed && level_count == 1) {
        open->counts[0] = count;
        return;
    }
    Spheres spheres;
    uint32_t choices[CELL_INSTANCES] = {0};
    load_spheres(&spheres, set, cell, view);
    if (level_count > 1)
        choose_levels(&spheres, count, set->levels + batch->first_level, level_count, view, choices);
    for (int plane = 0; plane < 6; plane++)
        if (crossed >> plane & 1)
            cull_by_plane(&spheres, count, view->planes[plane], choices);
    store_choices(choices, count, level_count, culler->choices + cell->first_instance, open->counts);
}

// Packs the levels' lists one after another, so that only what is visible is uploaded.
static void place_lists(CpuCuller *culler) {
    const InstanceSet *set = culler->set;
    uint32_t next = 0;
    OpenCell *first = culler->open_cells, *end = first;
    for (uint32_t b = 0; b < set->batch_count; b++, first = end) {
        while (end < culler->open_cells + culler->open_count && set->cells[end->cell].batch == b)
            end++;
        for (uint32_t level = 0; level < set->batches[b].level_count; level++) {
            DrawCommand *command = &culler->commands[set->batches[b].first_level + level];
            command->base_instance = next;
            for (OpenCell *open = first; open < end; open++) {
                open->slots[level] = next;
                next += open->counts[level];
            }
            command->instance_count = next - command->base_instance;
        }
    }
    culler->visible_count = next;
}

WIDEST_SIMD static void list_run(uint32_t *visible, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        visible[i] = first + i;
}

static void list_instances(CpuCuller *culler, const OpenCell *open) {
    const Cell *cell = &culler->set->cells[open->cell];
    const uint8_t *choices = culler->choices;
    for (uint32_t level = 0; level < MAX_LEVELS; level++) {
        uint32_t *slot = culler->visible + open->slots[level], *end = slot + open->counts[level];
        if (open->counts[level] == cell->instance_count) {
            list_run(slot, cell->first_instance, cell->instance_count);
            return;
        }
        // Every instance is written and only the right ones stay, which leaves no branch to mispredict.
        for (uint32_t instance = cell->first_instance; slot < end; instance++) {
            *slot = instance;
            slot += choices[instance] == level;
        }
    }
}

static void cull(CpuCuller *culler, View view, int plane_count) {
    open_cells(culler, &view, plane_count);
#pragma omp parallel if (culler->open_count >= CELLS_WORTH_THREADS)
    {
#pragma omp for schedule(static, 4)
        for (uint32_t i = 0; i < culler->open_count; i++)
            test_instances(culler, &culler->open_cells[i], &view);
#pragma omp single
        place_lists(culler);
#pragma omp for schedule(static, 4)
        for (uint32_t i = 0; i < culler->open_count; i++)
            list_instances(culler, &culler->open_cells[i]);
    }
}

void cpu_cull(CpuCuller *culler, const View *view) {
    cull(culler, *view, 6);
}

void cpu_keep_all(CpuCuller *culler, const View *view) {
    if (view->lod_scale > 0) {
        cull(culler, *view, 0);
        return;
    }
    const InstanceSet *set = culler->set;
    for (const Batch *batch = set->batches; batch < set->batches + set->batch_count; batch++)
        for (uint32_t level = 0; level < batch->level_count; level++) {
            culler->commands[batch->first_level + level].base_instance = batch->first_instance;
            culler->commands[batch->first_level + level].instance_count =
                level == 0 ? batch->instance_count : 0;
        }
    list_run(culler->visible, 0, set->instance_count);
    culler->visible_count = set->instance_count;
}
