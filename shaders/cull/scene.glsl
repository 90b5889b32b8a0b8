// The scene's tables, an instance's sphere, and the choice of its level of detail.
#include "cull/rules.h"
#include "cull/view.glsl"

layout(std430, binding = BIND_ROWS) readonly buffer XRowBlock {
    vec4 x_rows[];
};

layout(std430, binding = BIND_ROWS + 1) readonly buffer YRowBlock {
    vec4 y_rows[];
};

layout(std430, binding = BIND_ROWS + 2) readonly buffer ZRowBlock {
    vec4 z_rows[];
};

layout(std430, binding = BIND_WORDS) readonly buffer WordBlock {
    uvec2 instance_words[];
};

layout(std430, binding = BIND_MOTIONS) readonly buffer MotionBlock {
    Motion motions[];
};

layout(std430, binding = BIND_BATCHES) readonly buffer BatchBlock {
    Batch batches[];
};

layout(std430, binding = BIND_LEVELS) readonly buffer LevelBlock {
    Level levels[];
};

struct Instance {
    vec4 rows[3];
    uint motion_word;
    uint batch;
};

Instance fetch_instance(uint number) {
    uvec2 words = instance_words[number];
    return Instance(vec4[3](x_rows[number], y_rows[number], z_rows[number]), words.x, words.y & BATCH_MASK);
}

bool instance_spins(Instance instance) {
    uint motion = instance.motion_word >> MOTION_SHIFT;
    return motion != 0u && motions[motion].spin_rate != 0u;
}

// A point that travels with the instance, measured from the eye.
vec3 point_from_eye(vec3 start, uint motion_word, vec3 eye, uint tick) {
    uint motion = motion_word >> MOTION_SHIFT;
    vec3 route = vec3(0.0);
    float phase = 0.0;
    if (motion != 0u) {
        route = motions[motion].route.xyz;
        phase = motion_phase(motion_word, motions[motion].route_rate, tick);
    }
    return vec3(from_eye(start.x, eye.x, route.x, phase), from_eye(start.y, eye.y, route.y, phase),
                from_eye(start.z, eye.z, route.z, phase));
}

// In the scene's space, at the start of its route.
vec4 resting_sphere(Instance instance, uint batch, out float padding) {
    vec4 sphere = batches[batch].sphere, a = instance.rows[0], b = instance.rows[1], c = instance.rows[2];
    float stretch = stretch_of_rows(a, b, c), reach = batches[batch].extent.w;
    bool spins = instance_spins(instance);
    padding = sphere_padding(a, b, c, stretch, reach);
    return vec4(sphere_coordinate(a, sphere, spins), sphere_coordinate(b, sphere, spins),
                sphere_coordinate(c, sphere, spins), sphere_radius(stretch, sphere.w, reach, padding, spins));
}

// With its centre measured from the eye.
vec4 instance_sphere(Instance instance, uint batch) {
    float padding;
    vec4 sphere = resting_sphere(instance, batch, padding);
    return vec4(point_from_eye(sphere.xyz, instance.motion_word, view.eye.xyz, view.tick), sphere.w);
}

bool chooses_levels() {
    return view.lod_shift.w > 0.0;
}

bool error_is_small(float error, vec4 sphere) {
    return lod_allows(error, sphere.x, sphere.y, sphere.z, sphere.w, view.lod_shift, view.lod_forward);
}

// The coarsest level whose error is small enough, counted from the batch's first.
uint choose_level(uint batch, vec4 sphere) {
    uint level = chooses_levels() ? batches[batch].level_count - 1u : 0u;
    for (; level != 0u; level--) {
        precise float error = levels[batches[batch].first_level + level].error * sphere.w;
        if (error_is_small(error, sphere))
            break;
    }
    return level;
}
