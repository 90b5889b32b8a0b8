// Which of an instance's meshlets are worth testing.
#include "cull/scene.glsl"

// A run of an instance's meshlets, and the levels that it spans.
struct Run {
    uint instance, first_meshlet, meshlet_count, finest, coarsest;
};

// With cluster LOD, the run goes on from the level that the instance's nearest point needs, to the last of
// which some part would do at its farthest.
Run run_of(uint instance, uint batch, uint level, vec4 sphere) {
    uint first = batches[batch].first_level, last = level;
    if (pass.cluster_lod != 0u && chooses_levels() && levels[first + level].meshlet_count > FEW_MESHLETS) {
        precise vec3 centre = sphere.xyz + view.lod_shift.xyz;
        precise vec3 squares = centre * centre;
        precise float farthest =
            view.lod_forward.w > 0.0 ? root(squares.x + squares.y + squares.z) + sphere.w : 1.0;
        precise float cost = sphere.w * view.lod_shift.w;
        while (last + 1u < batches[batch].level_count &&
               levels[first + last + 1u].least_error * cost < farthest)
            last++;
    }
    uint begin = levels[first + level].first_meshlet;
    uint end = levels[first + last].first_meshlet + levels[first + last].meshlet_count;
    return Run(instance, begin, end - begin, level, last);
}
