// A draw's counts, which come back through a fenced ring so that asking for them never stalls the GPU.
#include "cull/view.h"

#include "gl/buffer.h"

bool counts_prepare(GpucullView *view) {
    GpucullContext *context = view->scene->context;
    void *memory = NULL;
    view->count_ring =
        buffer_create_mapped("counts", KEPT_COUNTS * sizeof(Tallies), GL_MAP_READ_BIT, &memory);
    view->counted = memory;
    if (!(memory || NO_MEMORY(context, "a view's counts")) ||
        !store_fit(&view->tallies, sizeof(Tallies), &context->error))
        return false;
    buffer_zero(view->tallies.buffer);
    return true;
}

void counts_free(GpucullView *view) {
    for (int i = 0; i < KEPT_COUNTS; i++)
        glDeleteSync(view->due[i].fence);
    glDeleteBuffers(1, &view->count_ring);
    store_free(&view->tallies);
}

void counts_queue(const Drawing *drawing) {
    GpucullView *view = drawing->view;
    const CellTree *tree = &drawing->scene->tree;
    uint64_t slot = view->counts_begun++ % KEPT_COUNTS;
    view->counts_taken += view->counts_begun - view->counts_taken > KEPT_COUNTS;

    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glCopyNamedBufferSubData(view->tallies.buffer, view->count_ring, 0, (GLintptr)(slot * sizeof(Tallies)),
                             sizeof(Tallies));
    buffer_zero(view->tallies.buffer);
    DueCounts *due = &view->due[slot];
    glDeleteSync(due->fence);
    *due = (DueCounts){.fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0),
                       .instances_tallied = !view->steering.baseline};
    if (view->steering.baseline && !drawing->lists.has_cells) {
        due->known.instances.in = drawing->scene->instance_count;
    } else {
        due->known.cells = (GpucullFunnel){tree->cells.end - tree->cells.free_count, drawing->lists.cells};
        due->known.instances.in = drawing->lists.cell_instances;
    }
}

bool gpucull_view_take_counts(GpucullView *view, bool wait, GpucullCounts *counts) {
    if (!view || !counts || view->counts_taken == view->counts_begun)
        return false;
    uint64_t slot = view->counts_taken % KEPT_COUNTS;
    const DueCounts *due = &view->due[slot];
    if (glClientWaitSync(due->fence, GL_SYNC_FLUSH_COMMANDS_BIT, wait ? UINT64_MAX : 0) == GL_TIMEOUT_EXPIRED)
        return false;
    view->counts_taken++;

    uint64_t sums[TALLY_COUNT] = {0};
    for (uint32_t copy = 0; copy < TALLY_COPIES; copy++)
        for (uint32_t i = 0; i < TALLY_COUNT; i++)
            sums[i] += view->counted[slot].copies[copy][i];
    *counts = due->known;
    counts->cells.out += sums[TALLY_CELLS];
    counts->instances.in += sums[TALLY_CELL_INSTANCES];
    counts->instances.out =
        due->instances_tallied ? sums[TALLY_EARLY] + sums[TALLY_LATE] : sums[TALLY_LISTED];
    counts->instances_late = sums[TALLY_LATE];
    counts->meshlets = (GpucullFunnel){sums[TALLY_MESHLETS_TESTED], sums[TALLY_MESHLETS]};
    counts->triangles.in = sums[TALLY_LISTED_TRIANGLES] + sums[TALLY_TRIANGLES_TESTED];
    counts->triangles.out = sums[TALLY_LISTED_TRIANGLES] + sums[TALLY_TRIANGLES] + sums[TALLY_RASTERIZED];
    counts->triangles_in_compute = sums[TALLY_RASTERIZED];
    return true;
}
