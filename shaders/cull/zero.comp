// Zeroes a buffer. glClearBufferData may go through the rasterizer, which takes up to a hundred times as
// long.
layout(local_size_x = ZERO_GROUP_SIZE) in;

layout(std430, binding = BIND_OTHER_COMMANDS) writeonly buffer ZeroedBlock {
    uvec4 quads[];
};

layout(location = 0) uniform uint quad_count;

void main() {
    for (uint i = gl_GlobalInvocationID.x; i < quad_count; i += gl_NumWorkGroups.x * ZERO_GROUP_SIZE)
        quads[i] = uvec4(0u);
}
