// Zeroes a buffer. glClearBufferData may go through the rasterizer, which takes up to a hundred times as
// long.
//
// Reads   nothing
// Writes  the buffer at BIND_ZEROED
layout(local_size_x = 256) in;

layout(std430, binding = BIND_ZEROED) writeonly buffer ZeroedBlock {
    uvec4 quads[];
};

layout(location = 0) uniform uint quad_count;

void main() {
    for (uint i = gl_GlobalInvocationID.x; i < quad_count; i += gl_NumWorkGroups.x * gl_WorkGroupSize.x)
        quads[i] = uvec4(0u);
}
