// The scene's bounds and levels of detail, and the choice of a level.
#include "cull/placement.glsl"
#include "cull/view.glsl"

layout(std430, binding = BIND_SPHERES) readonly buffer SphereBlock {
    vec4 spheres[];
};

layout(std430, binding = BIND_CELLS) readonly buffer CellBlock {
    Cell cells[];
};

layout(std430, binding = BIND_BATCHES) readonly buffer BatchBlock {
    Batch batches[];
};

layout(std430, binding = BIND_LEVELS) readonly buffer LevelBlock {
    Level levels[];
};

// With its centre measured from the eye. Only a traveller costs more than these 16 bytes.
vec4 instance_sphere(uint instance, bool travels) {
    vec4 sphere = spheres[instance];
    uint motion = 0u;
    if (travels)
        motion = instances[instance].motion;
    return vec4(point_from_eye(sphere.xyz, motion, view.eye.xyz, view.tick), sphere.w);
}

// The coarsest level whose error is small enough, counted from the batch's first.
uint choose_level(uint batch, vec4 sphere) {
    uint level = 0u;
    if (view.lod_scale > 0.0) {
        float weight = lod_weight(sphere.x, sphere.y, sphere.z, sphere.w, view.lod_scale, view.forward.w);
        float budget = lod_budget(sphere.x, sphere.y, sphere.z, sphere.w, view.forward);
        uint first = batches[batch].first_level, count = batches[batch].level_count;
        for (uint i = 1u; i < count; i++)
            level += uint(lod_allows(levels[first + i].error, weight, budget));
    }
    return level;
}
