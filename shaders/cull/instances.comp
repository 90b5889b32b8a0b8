// The tuned instance pass, in one dispatch. Each thread tests a cell; then the group opens the cells that are
// left, a thread an instance. A cell holds one mesh, so its survivors are already sorted for drawing, and the
// group reserves room for them with one atomic for each level of detail.
//
// TWO_PHASE adds the occlusion tests, and TASKS hands meshes on to the meshlet stage.
#include "cull/fates.glsl"
#include "cull/frustum.glsl"
#include "cull/lists.glsl"
#include "cull/scene.glsl"
#include "cull/tally.glsl"
#ifdef TWO_PHASE
#include "cull/two_phase.glsl"
#endif
#ifdef TASKS
#include "cull/task_list.glsl"
#endif

layout(local_size_x = CELL_INSTANCES) in;

layout(std430, binding = BIND_LIST_STARTS) readonly buffer ListStartBlock {
    uint list_starts[];
};

// A survivor goes to the list of its level, or to this one.
const uint TASK_LIST = MAX_LEVELS, NO_LIST = MAX_LEVELS + 1u;

shared uint open_cells[CELL_INSTANCES]; // cell * 8 + fate
shared uint open_count;
shared uint wanted[NO_LIST], granted[NO_LIST];

// Two sets of commands take turns, and each pass resets the other: a separate clear would cost as much again.
void reset_other_commands() {
    uint threads = gl_NumWorkGroups.x * CELL_INSTANCES;
    for (uint level = gl_GlobalInvocationID.x; level < pass.level_count; level += threads) {
        other_commands[level * COMMAND_WORDS + COMMAND_INSTANCE_COUNT] = 0u;
        other_commands[level * COMMAND_WORDS + COMMAND_BASE_INSTANCE] = list_starts[level];
    }
}

// An even level and the odd one after it fill one stretch of the list from its two ends, which halves the
// list.
uint reserve_instances(uint batch, uint level, uint count) {
    uint index = batches[batch].first_level + level, command = index * COMMAND_WORDS;
    uint before = atomicAdd(commands[command + COMMAND_INSTANCE_COUNT], count);
    if (level % 2u == 0u)
        return list_starts[index] + before;
    atomicAdd(commands[command + COMMAND_BASE_INSTANCE], -count);
    return list_starts[index] - before - count;
}

void test_cell(uint cell) {
    vec3 centre = cells[cell].centre.xyz - view.eye.xyz;
    bool in_frustum = box_in_frustum(centre, cells[cell].extent);
#ifdef TWO_PHASE
    uint fate = cell_fate(cell, centre, in_frustum);
    bool last_pass = pass.late != 0u && isinf(pass.slice_far);
#else
    uint fate = in_frustum ? FATE_EARLY : FATE_OUTSIDE;
    const bool last_pass = true;
#endif
    if (fate >= FATE_EARLY || (fate != FATE_OUTSIDE && pass.record_fates != 0u))
        open_cells[atomicAdd(open_count, 1u)] = cell * 8u + fate;
    if (fate >= FATE_EARLY && last_pass) {
        tally(TALLY_CELLS, 1u);
        tally(TALLY_CELL_INSTANCES, cells[cell].instance_count);
    }
}

void open_cell(uint cell, uint fate_of_cell) {
    uint thread = gl_LocalInvocationID.x, batch = cells[cell].batch;
    uint instance = cells[cell].first_instance + thread;
    uint level = 0u, list = NO_LIST, slots = 1u, task_size = 0u;
    bool drawn = false;

    if (thread < cells[cell].instance_count) {
        vec4 sphere = instance_sphere(instance, cells[cell].travels != 0u);
#ifdef TWO_PHASE
        bool shows = instance_shows(cell, fate_of_cell, thread, instance, sphere, drawn);
        if (shows && !drawn)
            tally(pass.late != 0u ? TALLY_LATE : TALLY_EARLY, 1u);
#else
        bool shows = sphere_in_frustum(sphere.xyz, sphere.w);
        if (shows)
            record_fate(instance, FATE_EARLY);
#endif
        if (shows) {
            level = choose_level(batch, sphere);
            list = drawn ? NO_LIST : level;
#ifdef TASKS
            // An instance that was drawn early may still have meshlets that were not.
            Level chosen = levels[batches[batch].first_level + level];
            if (chosen.index_count >= 3u * meshlet_pass.min_triangles) {
                task_size = meshlets_a_task(chosen, sphere);
                slots = tasks_needed(chosen, task_size, drawn);
                list = slots != 0u ? TASK_LIST : NO_LIST;
                if (!drawn)
                    tally(TALLY_MESHLETS_TESTED, chosen.meshlet_count);
            }
#endif
        }
    }

    uint slot = list == NO_LIST ? 0u : atomicAdd(wanted[list], slots);
    barrier();
    if (thread < NO_LIST && wanted[thread] != 0u) {
#ifdef TASKS
        if (thread == TASK_LIST)
            granted[thread] = reserve_tasks(batches[batch].bucket, wanted[thread]);
        else
#endif
            granted[thread] = reserve_instances(batch, thread, wanted[thread]);
        wanted[thread] = 0u;
    }
    barrier();

    if (list < TASK_LIST)
        visible[granted[list] + slot] = instance;
#ifdef TASKS
    // The instanced draw has room for every instance, so it takes what the task list cannot.
    if (list == TASK_LIST && !write_tasks(batches[batch].bucket, granted[list] + slot, instance,
                                          levels[batches[batch].first_level + level], task_size, drawn))
        visible[reserve_instances(batch, level, 1u)] = instance;
#endif
}

void main() {
    uint thread = gl_LocalInvocationID.x;
    if (thread == 0u)
        open_count = 0u;
    if (thread < NO_LIST)
        wanted[thread] = 0u;
    tally_begin();
    barrier();

    // Neighbouring cells go to different groups, which spreads those in view evenly.
    uint cell = thread * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    if (cell < pass.cell_count)
        test_cell(cell);
    barrier();

    for (uint i = 0u; i < open_count; i++)
        open_cell(open_cells[i] / 8u, open_cells[i] % 8u);
    tally_end();
    reset_other_commands();
}
