// The part of survivors.glsl that hands a mesh on to the finer stages: as tasks, or a small one straight to
// the meshlet list.
#include "cull/run.glsl"
#include "cull/work.glsl"

const uint TO_DRAWS = 0u, TO_MESHLETS = 1u, TO_TASKS = 2u;

// A run of more tasks than this is left to the end, when the whole group writes it.
const uint LONG_RUN = 16u, MAX_LONG_RUNS = 64u;
shared Run long_runs[MAX_LONG_RUNS];
shared uvec2 long_run_places[MAX_LONG_RUNS]; // the list, and the slot in it
shared uint long_run_count;

uint tasks_needed(Run run) {
    return (run.meshlet_count + TASK_MESHLETS - 1u) / TASK_MESHLETS;
}

// Each bucket's mesh tasks are a draw of their own. Compute takes all of them from one list.
uint task_list(uint batch) {
    return of_bucket(WORK_TASKS, MESH_TASKS ? batches[batch].bucket : 0u);
}

uint reserve_tasks(uint list, uint count) {
    if (!MESH_TASKS)
        return reserve_and_launch(list, count, TASKS_A_GROUP);
    uint first = reserve(list, count), end = min(first + count, work[list + LIST_ROOM]);
    for (uint page = first / PAGE_TASKS; page * PAGE_TASKS < end; page++)
        atomicMax(work[list + LIST_GROUPS + 4u * page], min(end - page * PAGE_TASKS, PAGE_TASKS));
    return first;
}

bool run_fits(uint list, uint slot, uint slots) {
    return slot + slots <= work[list + LIST_ROOM];
}

// Writes every `stride`th task from the `start`th on. Those of a run that does not fit are left empty.
void write_tasks(uint list, uint slot, Run run, uint start, uint stride) {
    uint first = work[list + LIST_FIRST], room = work[list + LIST_ROOM];
    uint most = run_fits(list, slot, tasks_needed(run)) ? TASK_MESHLETS : 0u;
    uint bytes = run.finest << 8 | run.coarsest << 16 | uint(!LATE) << 24;
    for (uint i = start; i < tasks_needed(run) && slot + i < room; i += stride) {
        uint done = i * TASK_MESHLETS;
        tasks[first + slot + i] =
            Task(run.instance, run.first_meshlet + done, bytes | min(run.meshlet_count - done, most), 0u);
    }
}

void write_meshlets(uint slot, Run run) {
    for (uint i = 0u; i < run.meshlet_count && slot + i < work[WORK_MESHLETS + LIST_ROOM]; i++)
        meshlet_list[slot + i] = uvec2(run.instance, run.first_meshlet + i);
}

void write_long_runs() {
    for (uint i = 0u; i < min(long_run_count, MAX_LONG_RUNS); i++)
        write_tasks(long_run_places[i].x, long_run_places[i].y, long_runs[i], gl_LocalInvocationID.x,
                    THREADS);
}

void write_or_leave_tasks(uint list, uint slot, Run run) {
    uint long_run = tasks_needed(run) > LONG_RUN ? atomicAdd(long_run_count, 1u) : MAX_LONG_RUNS;
    if (long_run >= MAX_LONG_RUNS) {
        write_tasks(list, slot, run, 0u, 1u);
        return;
    }
    long_runs[long_run] = run;
    long_run_places[long_run] = uvec2(list, slot);
}

uint route(Run run, uint batch) {
    if (run.meshlet_count == 0u ||
        levels[batches[batch].first_level + run.finest].index_count < 3u * pass.min_triangles)
        return TO_DRAWS;
    if (!MESH_TASKS && run.meshlet_count <= FEW_MESHLETS)
        return TO_MESHLETS;
    // The last of the room is kept for the runs that cost an instanced draw the most.
    uint list = task_list(batch);
    bool is_crowded = pass.cluster_lod != 0u && run.finest == run.coarsest &&
                      work[list + LIST_END] > work[list + LIST_ROOM] * 3u / 4u;
    return is_crowded ? TO_DRAWS : TO_TASKS;
}

void put_in_list(bool shows, uint instance, uint batch, uint level, vec4 sphere) {
    Run run;
    uint to = TO_DRAWS, list = NO_LIST, slots = 1u;
    if (shows) {
        run = run_of(instance, batch, level, sphere);
        to = route(run, batch);
        list = to == TO_DRAWS   ? batches[batch].first_level + level
               : to == TO_TASKS ? task_list(batch)
                                : WORK_MESHLETS;
        slots = to == TO_DRAWS ? 1u : to == TO_TASKS ? tasks_needed(run) : run.meshlet_count;
    }
    // The top bit keeps the scratch lists' numbers apart from the levels'.
    Wish wish = wish_for(to == TO_DRAWS ? list : list | 1u << 31, slots);
    uint first = 0u;
    if (wish.sum != 0u)
        first = to == TO_DRAWS   ? reserve_instances(batch, level, wish.sum)
                : to == TO_TASKS ? reserve_tasks(list, wish.sum)
                                 : reserve_and_launch(list, wish.sum, MESHLETS_A_GROUP);
    uint slot = wished_slot(wish, first);
    if (to == TO_DRAWS) {
        if (shows)
            visible[slot] = instance;
        return;
    }

    tally(TALLY_MESHLETS_TESTED, run.meshlet_count);
    if (to == TO_MESHLETS)
        write_meshlets(slot, run);
    else
        write_or_leave_tasks(list, slot, run);
    // The instanced draw has room for every instance, so it takes what these lists cannot.
    if (!run_fits(list, slot, slots)) {
        visible[reserve_instances(batch, level, 1u)] = instance;
        if (pass.cluster_lod == CLUSTERS_IN_ANY_DRAW)
            extend_command(batch, level, run.coarsest);
    }
}
