#include "gl/driver.h"

#include <string.h>

// Beyond this, floats no longer place a vertex on the rasterizer's grid exactly, which triangle culling
// needs.
enum {
    MAX_EXACT_PICTURE_SIZE = 8192
};

static bool has_extension(const char *name) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++)
        if (strcmp((const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0)
            return true;
    return false;
}

static uint64_t limit(GLenum name) {
    GLint64 value = 0;
    glGetInteger64v(name, &value);
    return (uint64_t)value;
}

static bool is_software(const char *renderer) {
    return strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe") || strstr(renderer, "SwiftShader");
}

static bool has_ballot(void) {
    return GLAD_GL_KHR_shader_subgroup &&
           (limit(GL_SUBGROUP_SUPPORTED_FEATURES_KHR) & GL_SUBGROUP_FEATURE_BALLOT_BIT_KHR);
}

static void find_mesh_api(Driver *driver, GLADloadfunc load) {
    // glad's registry is older than GL_EXT_mesh_shader.
    if (has_extension("GL_EXT_mesh_shader")) {
        driver->mesh_api = MESH_API_EXT;
        driver->draw_mesh_tasks_indirect = (void (*)(GLintptr))load("glDrawMeshTasksIndirectEXT");
    } else if (GLAD_GL_NV_mesh_shader) {
        driver->mesh_api = MESH_API_NV;
        driver->draw_mesh_tasks_indirect = glDrawMeshTasksIndirectNV;
    }
}

static void log_only_errors(void) {
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_FALSE);
    glDebugMessageControl(GL_DEBUG_SOURCE_API, GL_DEBUG_TYPE_ERROR, GL_DONT_CARE, 0, NULL, GL_TRUE);
    glDebugMessageControl(GL_DEBUG_SOURCE_API, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, GL_DONT_CARE, 0, NULL,
                          GL_TRUE);
}

bool driver_init(Driver *driver, GLADloadfunc load, const DriverDesc *desc, Error *error) {
    if (!gladLoadGL(load))
        return FAIL(error, "cannot load OpenGL; install your card's driver, or Mesa (libgl1-mesa-dri)");
    *driver = (Driver){
        .renderer = (const char *)glGetString(GL_RENDERER),
        .vendor = (const char *)glGetString(GL_VENDOR),
        .version = (const char *)glGetString(GL_VERSION),
        .glsl_version = GLAD_GL_VERSION_4_6 ? 460 : 450,
    };
    bool has_equivalents = GLAD_GL_ARB_shader_draw_parameters && GLAD_GL_ARB_indirect_parameters;
    if (!GLAD_GL_VERSION_4_6 && !(GLAD_GL_VERSION_4_5 && has_equivalents))
        return FAIL(error,
                    "%s has OpenGL %s, but gpucull needs 4.6, or 4.5 with ARB_shader_draw_parameters and "
                    "ARB_indirect_parameters; update the driver",
                    driver->renderer, driver->version);
    if (!GLAD_GL_VERSION_4_6)
        glMultiDrawElementsIndirectCount = glMultiDrawElementsIndirectCountARB;

    driver->software = is_software(driver->renderer);
    driver->subgroup_ballot = !(desc->hidden & EXTENSION_SUBGROUP) && has_ballot();
    driver->anisotropy = !(desc->hidden & EXTENSION_ANISOTROPY) &&
                         (GLAD_GL_VERSION_4_6 || GLAD_GL_ARB_texture_filter_anisotropic);
    if (!(desc->hidden & EXTENSION_MESH_SHADER))
        find_mesh_api(driver, load);
    driver->max_block_bytes = limit(GL_MAX_SHADER_STORAGE_BLOCK_SIZE);
    driver->max_buffer_texels = limit(GL_MAX_TEXTURE_BUFFER_SIZE);
    driver->subpixel_bits = (uint32_t)limit(GL_SUBPIXEL_BITS);
    // The depth pyramid is wider than the picture.
    uint64_t half_texture = limit(GL_MAX_TEXTURE_SIZE) / 2;
    driver->max_picture_size =
        half_texture < MAX_EXACT_PICTURE_SIZE ? (uint32_t)half_texture : MAX_EXACT_PICTURE_SIZE;

    if (GLAD_GL_KHR_parallel_shader_compile)
        glMaxShaderCompilerThreadsKHR(UINT32_MAX);
    if (desc->debug)
        log_only_errors();
    // Reversed Z needs depth from 0 to 1 to gain its precision.
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    return driver_check(error);
}

bool driver_check(Error *error) {
    GLenum code = glGetError();
    if (code == GL_OUT_OF_MEMORY)
        return FAIL(error, "out of GPU memory; use fewer --instances or a smaller --size");
    char message[sizeof error->text] = "";
    bool logged = glIsEnabled(GL_DEBUG_OUTPUT_SYNCHRONOUS) &&
                  glGetDebugMessageLog(1, sizeof message, NULL, NULL, NULL, NULL, NULL, message);
    if (code != GL_NO_ERROR || logged)
        return FAIL(error, "OpenGL error 0x%04x %s; please report it with the output of `gpucull info`", code,
                    message);
    return true;
}

uint64_t driver_free_memory(void) {
    return GLAD_GL_NVX_gpu_memory_info ? 1024 * limit(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX) : 0;
}
