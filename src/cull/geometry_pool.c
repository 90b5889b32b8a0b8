#include "cull/geometry_pool.h"

#include <string.h>

// As shaders/cull/geometry.glsl reads it.
typedef struct MeshletRecord {
    Meshlet meshlet;
    MeshletLod lod;
} MeshletRecord;

// A parent's error must count as larger than its child's even after the GPU has rounded both tests.
static const float GROWTH_A_LEVEL = 1.0f / 4096;

void geometry_pool_create(GeometryPool *pool) {
    *pool = (GeometryPool){.positions = {.label = "positions", .format = GL_RGBA32UI},
                           .surfaces = {.label = "surfaces", .format = GL_RGBA32UI},
                           .corners = {.label = "corners", .format = GL_RGBA8UI},
                           .indices = {.label = "indices", .format = GL_RGB32UI},
                           .meshlets = {.label = "meshlets"}};
    glCreateVertexArrays(1, &pool->vertex_array);
    for (GLuint attribute = 0; attribute < 2; attribute++) {
        glEnableVertexArrayAttrib(pool->vertex_array, attribute);
        glVertexArrayAttribIFormat(pool->vertex_array, attribute, 4, GL_UNSIGNED_INT, 0);
    }
}

void geometry_pool_destroy(GeometryPool *pool) {
    Store *stores[] = {&pool->positions, &pool->surfaces, &pool->corners, &pool->indices, &pool->meshlets};
    for (size_t i = 0; i < COUNT_OF(stores); i++)
        store_free(stores[i]);
    for (int kind = 0; kind < POOL_KINDS; kind++)
        deallocate(pool->spans[kind].gaps);
    glDeleteVertexArrays(1, &pool->vertex_array);
}

uint64_t geometry_pool_bytes(const GeometryPool *pool) {
    return pool->positions.bytes + pool->surfaces.bytes + pool->corners.bytes + pool->indices.bytes +
           pool->meshlets.bytes;
}

// The first gap that holds `count`, or gap_count for the end.
static uint32_t find_gap(const Spans *spans, uint32_t count) {
    uint32_t gap = 0;
    while (gap < spans->gap_count && spans->gaps[gap].count < count)
        gap++;
    return gap;
}

static uint64_t end_with(const Spans *spans, uint32_t count) {
    return (uint64_t)spans->end + (find_gap(spans, count) == spans->gap_count ? count : 0);
}

static void drop_gap(Spans *spans, uint32_t gap) {
    memmove(&spans->gaps[gap], &spans->gaps[gap + 1], (--spans->gap_count - gap) * sizeof(Span));
}

static Span take_span(Spans *spans, uint32_t count) {
    uint32_t gap = find_gap(spans, count);
    spans->used_count++;
    if (gap == spans->gap_count)
        return (Span){(spans->end += count) - count, count};
    Span taken = {spans->gaps[gap].first, count};
    spans->gaps[gap] = (Span){taken.first + count, spans->gaps[gap].count - count};
    if (spans->gaps[gap].count == 0)
        drop_gap(spans, gap);
    return taken;
}

static void give_span(Spans *spans, Span span) {
    spans->used_count--;
    if (span.count == 0)
        return;
    uint32_t at = 0;
    while (at < spans->gap_count && spans->gaps[at].first + spans->gaps[at].count < span.first)
        at++;
    while (at < spans->gap_count && spans->gaps[at].first <= span.first + span.count) {
        span =
            (Span){(uint32_t)least_of(span.first, spans->gaps[at].first), span.count + spans->gaps[at].count};
        drop_gap(spans, at);
    }
    if (span.first + span.count == spans->end) {
        spans->end = span.first;
        return;
    }
    memmove(&spans->gaps[at + 1], &spans->gaps[at], (spans->gap_count++ - at) * sizeof(Span));
    spans->gaps[at] = span;
}

static bool make_room(GeometryPool *pool, GpucullContext *context, const uint32_t counts[POOL_KINDS]) {
    static const char *const names[POOL_KINDS] = {"vertices", "triangles", "meshlets"};
    const Driver *driver = &context->driver;
    const uint64_t limits[POOL_KINDS] = {driver->max_buffer_texels,
                                         least_of(driver->max_buffer_texels, UINT32_MAX / 3),
                                         driver->max_block_bytes / sizeof(MeshletRecord)};
    for (int kind = 0; kind < POOL_KINDS; kind++) {
        Spans *spans = &pool->spans[kind];
        if (end_with(spans, counts[kind]) > limits[kind])
            return OVER_LIMIT(context,
                              "the meshes and their levels of detail have %.0f %s, but this driver holds "
                              "%.0f; simplify them",
                              (double)end_with(spans, counts[kind]), names[kind], (double)limits[kind]);
        if (!RESERVE(spans->gaps, spans->capacity, spans->used_count + 1))
            return NO_MEMORY(context, "a mesh");
    }
    const struct {
        Store *store;
        int kind;
        size_t size;
    } parts[] = {{&pool->positions, POOL_VERTICES, sizeof(VertexPosition)},
                 {&pool->surfaces, POOL_VERTICES, sizeof(VertexSurface)},
                 {&pool->corners, POOL_TRIANGLES, sizeof(uint32_t)},
                 {&pool->indices, POOL_TRIANGLES, 3 * sizeof(uint32_t)},
                 {&pool->meshlets, POOL_MESHLETS, sizeof(MeshletRecord)}};
    bool grown = true;
    for (size_t i = 0; grown && i < COUNT_OF(parts); i++) {
        int kind = parts[i].kind;
        grown = store_grow(parts[i].store, end_with(&pool->spans[kind], counts[kind]) * parts[i].size,
                           limits[kind] * parts[i].size, &context->error);
    }
    glVertexArrayElementBuffer(pool->vertex_array, pool->indices.buffer);
    glVertexArrayVertexBuffer(pool->vertex_array, 0, pool->positions.buffer, 0, sizeof(VertexPosition));
    glVertexArrayVertexBuffer(pool->vertex_array, 1, pool->surfaces.buffer, 0, sizeof(VertexSurface));
    return grown;
}

static void unpack(const GpucullGeometry *geometry, const Upload *upload, MeshletRecord *records,
                   uint32_t *indices) {
    for (uint32_t level = 0; level < geometry->level_count; level++) {
        int first = (int)geometry->levels[level].first_meshlet,
            end = first + (int)geometry->levels[level].meshlet_count;
        int i;
#pragma omp parallel for if (end - first > 1024)
        for (i = first; i < end; i++) {
            MeshletRecord record = {geometry->meshlets[i], geometry->lods[i]};
            const Meshlet *meshlet = &geometry->meshlets[i];
            for (size_t k = 3 * (size_t)meshlet->first_triangle, stop = k + 3 * (meshlet->counts >> 8);
                 k < stop; k++)
                indices[k] = meshlet->first_vertex + (geometry->triangles[k / 3] >> 8 * (k % 3) & 0xff);
            record.meshlet.first_vertex += upload->spans[POOL_VERTICES].first;
            record.meshlet.first_triangle += upload->spans[POOL_TRIANGLES].first;
            record.lod.level = level;
            record.lod.error *= 1 + GROWTH_A_LEVEL * (float)level;
            record.lod.parent_error *= 1 + GROWTH_A_LEVEL * (float)(level + 1);
            records[i] = record;
        }
    }
}

static void write_span(GpucullContext *context, const Store *store, Span span, size_t size,
                       const void *data) {
    staging_pool_write(&context->uploads, store, (uint64_t)span.first * size, (uint64_t)span.count * size,
                       data);
}

Upload *geometry_pool_add(GeometryPool *pool, GpucullContext *context, const GpucullGeometry *geometry) {
    const uint32_t counts[POOL_KINDS] = {geometry->vertex_count, geometry->triangle_count,
                                         geometry->meshlet_count};
    if (!make_room(pool, context, counts))
        return NULL;
    Upload *upload = ALLOCATE(Upload, 1);
    MeshletRecord *records = ALLOCATE(MeshletRecord, geometry->meshlet_count);
    uint32_t *indices = ALLOCATE(uint32_t, 3 * (size_t)geometry->triangle_count);
    if ((upload && records && indices) || NO_MEMORY(context, "a mesh")) {
        upload->users = 1;
        for (int kind = 0; kind < POOL_KINDS; kind++)
            upload->spans[kind] = take_span(&pool->spans[kind], counts[kind]);
        unpack(geometry, upload, records, indices);
        write_span(context, &pool->positions, upload->spans[POOL_VERTICES], sizeof(VertexPosition),
                   geometry->positions);
        write_span(context, &pool->surfaces, upload->spans[POOL_VERTICES], sizeof(VertexSurface),
                   geometry->surfaces);
        write_span(context, &pool->corners, upload->spans[POOL_TRIANGLES], sizeof(uint32_t),
                   geometry->triangles);
        write_span(context, &pool->indices, upload->spans[POOL_TRIANGLES], 3 * sizeof(uint32_t), indices);
        write_span(context, &pool->meshlets, upload->spans[POOL_MESHLETS], sizeof(MeshletRecord), records);
    } else {
        deallocate(upload);
        upload = NULL;
    }
    deallocate(records);
    deallocate(indices);
    return upload;
}

void geometry_pool_release(GeometryPool *pool, Upload *upload) {
    if (!upload || --upload->users > 0)
        return;
    for (int kind = 0; kind < POOL_KINDS; kind++)
        give_span(&pool->spans[kind], upload->spans[kind]);
    deallocate(upload);
}
