// The twelve edges of each listed instance's box, in the colour of its fate.
//
// Reads   the list of boxes, and their instances and fates
// Writes  one end of an edge, and its colour
#include "draw/colours.h"
#include "hud/bounds.glsl"

layout(r8ui, binding = IMAGE_FATES) readonly uniform uimageBuffer fates;

layout(location = 0) flat out vec3 colour;

void main() {
    const uint fate_colours[FATE_COUNT] = {FATE_COLOURS};
    uint instance = boxes[BOXES_FIRST + uint(gl_VertexID) / BOX_VERTICES];
    colour = unpackUnorm4x8(fate_colours[imageLoad(fates, int(instance)).x]).rgb;

    // Four edges run along each axis: bit 0 picks the end, and bits 1 and 2 the edge.
    int axis = gl_VertexID / 8 % 3;
    vec3 corner = 2.0 * vec3(ivec3(gl_VertexID) >> (ivec3(0, 1, 2) + axis) % 3 & 1) - 1.0;
    Instance fetched = fetch_instance(instance);
    vec3 position = batches[fetched.batch].sphere.xyz + corner * batches[fetched.batch].extent.xyz;
    Transform transform = place_instance(fetched, draw_view.eye.xyz, draw_view.tick);
    // A little toward the eye, so that an edge shows on the face it touches.
    vec3 point = exact_transform(transform.basis, position, transform.offset);
    point -= 0.004 * mix(draw_view.forward.xyz * length(point), point, draw_view.forward.w);
    gl_Position = draw_view.view_projection * vec4(point, 1);
}
