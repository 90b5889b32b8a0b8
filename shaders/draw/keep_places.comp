// Remembers where the instances are, for the next frame's anti-aliasing.
//
// Reads   the instances
// Writes  their places
#include "draw/places.glsl"

layout(local_size_x = PLACE_GROUP_SIZE) in;

layout(location = 0) uniform uint instance_count;

void main() {
    for (uint i = gl_GlobalInvocationID.x; i < instance_count; i += gl_NumWorkGroups.x * PLACE_GROUP_SIZE)
        last_places[i] = place_of(i);
}
