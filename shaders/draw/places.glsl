// Where each instance stood in the last frame, so that anti-aliasing can follow it. Turning is left out.
#include "cull/scene.glsl"
#include "draw/shading.h"

layout(std430, binding = BIND_PLACES) buffer PlaceBlock {
    uvec4 last_places[];
};

// The bits of its position, and its generation and batch, which tell it from a later holder of its index.
uvec4 place_of(uint instance) {
    return uvec4(floatBitsToUint(vec3(x_rows[instance].w, y_rows[instance].w, z_rows[instance].w)),
                 instance_words[instance].y);
}

// A route's jump back is no part of this: a car lands where its twin was about to be.
vec3 travel_of(uint instance, float ticks, bool has_places) {
    Motion motion = motions[instance_words[instance].x >> MOTION_SHIFT];
    vec3 travel = motion.route.xyz * (float(motion.route_rate) / 4294967296.0 * ticks);
    if (has_places) {
        uvec4 now = place_of(instance), last = last_places[instance];
        travel += now.w == last.w ? uintBitsToFloat(now.xyz) - uintBitsToFloat(last.xyz) : vec3(0.0);
    }
    return travel;
}
