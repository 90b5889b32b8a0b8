// The textbook frustum pass: one thread and one record an instance, one atomic a survivor. examples/textbook
// has the same in a program of its own. After Haar and Aaltonen, "GPU-Driven Rendering Pipelines", 2015.
//
// Reads   the planes, and the records
// Writes  the commands and the visible-index list
#include "baselines/record.h"
#include "cull/frustum.glsl"
#include "cull/lists.glsl"
#include "cull/tally.glsl"

layout(local_size_x = 64) in;

layout(std430, binding = BIND_RECORDS) readonly buffer RecordBlock {
    BasicRecord records[];
};

layout(location = 0) uniform uint record_count;

void main() {
    // An axis of a dispatch may end at 65,535 groups, so a large scene takes several rows.
    uint number = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * 64u + gl_GlobalInvocationID.x;
    if (number >= record_count)
        return;

    BasicRecord record = records[number];
    vec4 centre = vec4(record.sphere.xyz, 1.0);
    vec3 placed = vec3(dot(record.rows[0], centre), dot(record.rows[1], centre), dot(record.rows[2], centre));
    float stretch = stretch_of_rows(record.rows[0], record.rows[1], record.rows[2]);
    float padding = sphere_padding(record.rows[0], record.rows[1], record.rows[2], stretch,
                                   length(centre.xyz) + record.sphere.w);
    if (!sphere_in_frustum(vec4(point_from_eye(placed, record.motion_word, view.eye.xyz, view.tick),
                                stretch * record.sphere.w + padding)))
        return;

    uint level = 0u;
    if (chooses_levels())
        level = choose_level(record.batch, instance_sphere(fetch_instance(record.instance), record.batch));
    uint command = (record.first_level + level) * COMMAND_WORDS;
    uint slot = atomicAdd(commands[command + COMMAND_INSTANCE_COUNT], 1u);
    visible[commands[command + COMMAND_BASE_INSTANCE] + slot] = record.instance;
    record_fate(record.instance, FATE_EARLY);
}
