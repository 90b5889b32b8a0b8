#include "cull/tables.h"

#include "cull/scene.h"

#include <stdlib.h>

// A batch that has instances. Those with the same `bucket` are drawn together.
typedef struct Entry {
    uint64_t bucket;
    uint32_t batch, capacity;
} Entry;

void tables_create(Tables *tables) {
    *tables = (Tables){.batch_store = {.label = "batches"},
                       .level_store = {.label = "levels"},
                       .commands = {.label = "commands"},
                       .packed_commands = {.label = "packed commands"},
                       .visible = {.label = "visible instances"}};
}

static void free_arrays(Tables *tables) {
    deallocate(tables->batches);
    deallocate(tables->levels);
    deallocate(tables->empty_commands);
    deallocate(tables->buckets);
}

void tables_destroy(Tables *tables) {
    free_arrays(tables);
    Store *stores[] = {&tables->batch_store, &tables->level_store, &tables->commands,
                       &tables->packed_commands, &tables->visible};
    for (size_t i = 0; i < COUNT_OF(stores); i++)
        store_free(stores[i]);
}

static int compare_entries(const void *a, const void *b) {
    const Entry *first = a, *second = b;
    if (first->bucket != second->bucket)
        return first->bucket < second->bucket ? -1 : 1;
    return first->batch < second->batch ? -1 : 1;
}

// A batch that has outgrown its room is likely to grow on. One that never changes gets no more than it needs.
static uint32_t capacity_for(uint32_t count, uint32_t before, bool can_spare) {
    if (!can_spare || before == 0)
        return count;
    uint32_t roomy = count + count / 4 + 4;
    return count > before || before > 2 * roomy ? roomy : before;
}

static uint32_t list_entries(const GpucullScene *scene, Entry *entries) {
    bool can_spare =
        (3 * scene->list_length + 64 * (uint64_t)MAX_LEVELS * scene->mesh_end) * sizeof(uint32_t) <=
        scene->context->driver.max_block_bytes;
    uint32_t count = 0;
    for (uint32_t batch = 0; batch < 2 * scene->mesh_end; batch++) {
        const SceneMesh *mesh = &scene->meshes[batch / 2];
        Entry entry = {(uint64_t)mesh->list << 32 | (mesh->upload ? 0 : 0x100) | mesh->batch.state |
                           batch % 2 * STATE_MIRRORED,
                       batch, capacity_for(mesh->counts[batch % 2], mesh->capacities[batch % 2], can_spare)};
        if (entry.capacity)
            entries[count++] = entry;
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    return count;
}

static void add_batch(Tables *tables, const SceneMesh *mesh, const Entry *entry) {
    Bucket *bucket = &tables->buckets[tables->bucket_count - 1];
    Batch *batch = &tables->batches[entry->batch];
    *batch = mesh->batch;
    batch->state = bucket->state;
    batch->bucket = tables->bucket_count - 1;
    batch->first_level = tables->level_count;
    batch->first_command_of_bucket = bucket->first_command;
    for (uint32_t i = 0; i < batch->level_count; i++) {
        Level level = mesh->levels[i];
        level.list_start = (uint32_t)(tables->list_length + (uint64_t)LIST_STRETCHES(i) * entry->capacity);
        tables->empty_commands[tables->level_count] =
            (DrawCommand){level.index_count, 0, level.first_index, mesh->base_vertices[i], level.list_start};
        tables->levels[tables->level_count++] = level;
    }
    tables->list_length += (uint64_t)LIST_STRETCHES(batch->level_count) * entry->capacity;
    bucket->command_count += batch->level_count;
    bucket->most_commands += (uint32_t)least_of(batch->level_count, entry->capacity);
    bucket->triangles += (uint64_t)entry->capacity * (mesh->levels[0].index_count / 3);
    if (mesh->upload) {
        const Span *spans = mesh->upload->spans;
        bucket->tasks += (uint64_t)entry->capacity * groups_for(spans[POOL_MESHLETS].count, TASK_MESHLETS);
        bucket->meshlets += (uint64_t)entry->capacity * spans[POOL_MESHLETS].count;
        tables->most_triangles = (uint32_t)most_of(tables->most_triangles, spans[POOL_TRIANGLES].count);
    }
    tables->has_own_geometry |= bucket->is_own;
}

static bool fill(Tables *laid, const GpucullScene *scene, const Entry *entries, uint32_t count) {
    size_t level_count = 0;
    for (uint32_t i = 0; i < count; i++)
        level_count += scene->meshes[entries[i].batch / 2].batch.level_count;
    laid->batch_count = 2 * scene->mesh_end;
    laid->batches = ALLOCATE(Batch, laid->batch_count);
    laid->levels = ALLOCATE(Level, level_count);
    laid->empty_commands = ALLOCATE(DrawCommand, level_count);
    laid->buckets = ALLOCATE(Bucket, count);
    if (!laid->batches || !laid->levels || !laid->empty_commands || !laid->buckets)
        return NO_MEMORY(scene->context, "the tables of meshes");
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        const SceneMesh *mesh = &scene->meshes[entry->batch / 2];
        if (entry == entries || entry->bucket != entry[-1].bucket)
            laid->buckets[laid->bucket_count++] = (Bucket){.list = mesh->list,
                                                           .state = entry->bucket & 0xff,
                                                           .is_own = !mesh->upload,
                                                           .first_command = laid->level_count};
        add_batch(laid, mesh, entry);
    }
    return (laid->bucket_count <= MAX_GROUPS &&
            2 * level_count * sizeof(DrawCommand) <= scene->context->driver.max_block_bytes) ||
           OVER_LIMIT(scene->context, "%u lists and %zu levels of detail are too many; use fewer",
                      laid->bucket_count, level_count);
}

static bool upload(Tables *tables, const Tables *laid, GpucullContext *context) {
    uint64_t command_bytes = laid->level_count * sizeof(DrawCommand), limit = context->driver.max_block_bytes;
    Error *error = &context->error;
    if (!store_grow(&tables->batch_store, laid->batch_count * sizeof(Batch), limit, error) ||
        !store_grow(&tables->level_store, laid->level_count * sizeof(Level), limit, error) ||
        !store_grow(&tables->commands, 2 * command_bytes, limit, error))
        return false;
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    staging_pool_write(&context->uploads, &tables->batch_store, 0, laid->batch_count * sizeof(Batch),
                       laid->batches);
    staging_pool_write(&context->uploads, &tables->level_store, 0, laid->level_count * sizeof(Level),
                       laid->levels);
    for (uint64_t set = 0; set < 2; set++)
        staging_pool_write(&context->uploads, &tables->commands, set * command_bytes, command_bytes,
                           laid->empty_commands);
    return true;
}

bool tables_lay_out(Tables *tables, GpucullScene *scene) {
    Entry *entries = ALLOCATE(Entry, 2 * (size_t)scene->mesh_end);
    if (!entries)
        return NO_MEMORY(scene->context, "the tables of meshes");
    uint32_t count = list_entries(scene, entries);
    Tables laid = {0};
    bool ok = fill(&laid, scene, entries, count) && upload(tables, &laid, scene->context);
    if (ok) {
        for (uint32_t mesh = 0; mesh < scene->mesh_end; mesh++)
            scene->meshes[mesh].capacities[0] = scene->meshes[mesh].capacities[1] = 0;
        for (const Entry *entry = entries; entry < entries + count; entry++)
            scene->meshes[entry->batch / 2].capacities[entry->batch % 2] = entry->capacity;
        laid.batch_store = tables->batch_store;
        laid.level_store = tables->level_store;
        laid.commands = tables->commands;
        laid.packed_commands = tables->packed_commands;
        laid.visible = tables->visible;
        free_arrays(tables);
        *tables = laid;
    } else {
        free_arrays(&laid);
    }
    deallocate(entries);
    return ok;
}
