// Readies the scratch lists for the next phase, a thread a bucket. Drawing straight to a framebuffer empties
// them. A visibility buffer (`keeps`) holds on to its tasks and meshlets, because its later rounds go through
// them again.
//
// Reads and writes the work buffer
#include "cull/view.glsl"
#include "cull/work.glsl"

layout(local_size_x = 64) in;

layout(location = 0) uniform uint to; // an ADVANCE_
layout(location = 1) uniform bool keeps;
layout(location = 2) uniform uint bucket_count;

void move_on(uint list, bool kept) {
    work[list + LIST_BEGIN] = work[list + LIST_END] = kept ? work[list + LIST_END] : 0u;
    work[list + LIST_GROUPS] = 0u;
}

void end_spill(uint command) {
    work[command + COMMAND_INSTANCE_COUNT] = 0u;
    work[command + ARRAYS_BASE_INSTANCE] = ~0u;
}

void main() {
    uint bucket = gl_GlobalInvocationID.x;
    if (bucket >= bucket_count)
        return;
    if (bucket == 0u) {
        move_on(WORK_TILES, false);
        move_on(WORK_MESHLETS, keeps);
    }
    if (bucket == 0u && to == ADVANCE_TO_ROUND) {
        work[WORK_MESHLETS + LIST_BEGIN] = 0u;
        work[WORK_MESHLETS + LIST_GROUPS] =
            min((work[WORK_MESHLETS + LIST_END] + MESHLETS_A_GROUP - 1u) / MESHLETS_A_GROUP,
                pass.round == LAST_ROUND ? MOST_GROUPS_OF_LAST_ROUND : MOST_WALKING_GROUPS);
    }

    // The late phase goes through the early one's tasks again, for the meshlets that it deferred.
    if (to == ADVANCE_TO_SLICE) {
        move_on(of_bucket(WORK_TASKS, bucket), keeps);
        for (uint page = 1u; page < MAX_PAGES; page++)
            work[of_bucket(WORK_TASKS, bucket) + LIST_GROUPS + 4u * page] = 0u;
    }
    move_on(of_bucket(WORK_CANDIDATES, bucket), false);
    work[of_bucket(WORK_DRAWS, bucket) + COMMAND_COUNT_OF_VERTICES] = 0u;
    work[draw_of(bucket, SOURCE_SURVIVORS) + COMMAND_COUNT_OF_VERTICES] = 0u;
    end_spill(draw_of(bucket, SOURCE_MESHLETS));
    if (!keeps)
        end_spill(draw_of(bucket, SOURCE_TASKS));
}
