#include "baselines/baselines.h"

#include "gl/buffer.h"
#include "util/memory.h"

#include <stdlib.h>

static void upload_fates(const CpuCuller *cpu, const Inspection *inspection) {
    uint8_t *fates = NEW(uint8_t, inspection->instance_end);
    for (uint32_t i = 0; i < cpu->visible_count; i++)
        fates[cpu->visible[i]] = FATE_EARLY;
    store_write(inspection->fates, 0, inspection->instance_end, fates);
    free(fates);
}

static BaselineLists run(void *user, const Inspection *inspection) {
    Baselines *baselines = user;
    if (baselines->mode == MODE_BASIC) {
        if (baselines->records_fates)
            buffer_zero(inspection->fates->buffer);
        return basic_cull(&baselines->basic, inspection->tables);
    }
    CpuCuller *cpu = &baselines->cpu;
    bool culls = baselines->mode == MODE_CPU;
    (culls ? cpu_cull : cpu_keep_all)(cpu, inspection->view);
    upload_ring_send(&baselines->host_lists, baselines->visible.buffer,
                     cpu->visible_count * sizeof(uint32_t));
    store_write(&baselines->commands, 0, inspection->tables->level_count * sizeof(DrawCommand),
                cpu->commands);
    if (baselines->records_fates)
        upload_fates(cpu, inspection);
    return (BaselineLists){.commands = baselines->commands.buffer,
                           .visible = baselines->visible.buffer,
                           .has_cells = culls,
                           .cells = culls ? cpu->open_count : 0,
                           .cell_instances = cpu->open_instances};
}

static bool prepare_cpu(Baselines *baselines, const HostScene *scene, uint32_t most_instances, Error *error) {
    cpu_culler_destroy(&baselines->cpu);
    cpu_culler_create(&baselines->cpu, scene);
    baselines->commands.label = "host commands";
    baselines->visible.label = "host visible";
    if (!baselines->host_lists.buffer)
        upload_ring_create(&baselines->host_lists, most_instances * sizeof(uint32_t));
    return (baselines->host_lists.memory ||
            FAIL(error, "the driver cannot map memory for the list of instances; use fewer --instances")) &&
           store_fit(&baselines->commands, scene->tables->level_count * sizeof(DrawCommand), error) &&
           store_fit(&baselines->visible, most_instances * sizeof(uint32_t), error);
}

bool baselines_steer(Baselines *baselines, CullMode mode, const Driver *driver, const World *world,
                     GpucullView *view, Error *error) {
    Steering *steering = view_steering(view);
    steering->baseline = mode_is_baseline(mode) ? run : NULL;
    steering->user = baselines;
    if (!steering->baseline)
        return true;
    if (!world_check(world, view_flush(view), error))
        return false;
    Inspection inspection = view_inspect(view);
    baselines->mode = mode;
    baselines->records_fates = steering->record_fates;

    uint64_t *version = mode == MODE_BASIC ? &baselines->basic_version : &baselines->cpu_version;
    if (*version != inspection.version + 1) {
        HostScene scene = {inspection.tables, inspection.tree, world->source->motions,
                           world_instances(world, inspection.instance_end)};
        bool ok = mode == MODE_BASIC ? basic_culler_prepare(&baselines->basic, driver, &scene, error)
                                     : prepare_cpu(baselines, &scene, world->source->placed.count, error);
        free(scene.instances);
        *version = ok ? inspection.version + 1 : 0;
    }
    if (*version && mode != MODE_BASIC)
        baselines->cpu.visible = upload_ring_next(&baselines->host_lists);
    return *version != 0;
}

void baselines_destroy(Baselines *baselines) {
    cpu_culler_destroy(&baselines->cpu);
    basic_culler_destroy(&baselines->basic);
    upload_ring_destroy(&baselines->host_lists);
    store_free(&baselines->commands);
    store_free(&baselines->visible);
}
