// The textbook frustum pass: one thread and one record an instance, one atomic a survivor.
#include "cull/fates.glsl"
#include "cull/frustum.glsl"
#include "cull/lists.glsl"
#include "cull/scene.glsl"

layout(local_size_x = 64) in;

layout(std430, binding = BIND_RECORDS) readonly buffer RecordBlock {
    BasicRecord records[];
};

void main() {
    // An axis of a dispatch may end at 65,535 groups, so a large scene takes several rows.
    uint instance = gl_GlobalInvocationID.y * gl_NumWorkGroups.x * 64u + gl_GlobalInvocationID.x;
    if (instance >= pass.instance_count)
        return;

    BasicRecord record = records[instance];
    mat4x3 matrix = transpose(mat3x4(record.rows[0], record.rows[1], record.rows[2]));
    mat3 basis = mat3(matrix);
    vec3 centre =
        basis * record.sphere.xyz + point_from_eye(matrix[3], record.motion, view.eye.xyz, view.tick);
    if (!sphere_in_frustum(centre, record.sphere.w * stretch(basis)))
        return;

    uint level = view.lod_scale > 0.0 ? choose_level(record.batch, instance_sphere(instance, true)) : 0u;
    uint command = (record.first_level + level) * COMMAND_WORDS;
    uint slot = atomicAdd(commands[command + COMMAND_INSTANCE_COUNT], 1u);
    visible[commands[command + COMMAND_BASE_INSTANCE] + slot] = instance;
    record_fate(instance, FATE_EARLY);
}
