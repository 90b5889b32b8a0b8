#include "scene/source.h"

#include "base/memory.h"
#include "scene/generators.h"

#include <string.h>

typedef void Generator(Model *model, uint32_t count, uint64_t seed);

static Generator *find_generator(const char *name) {
    static const struct {
        const char *name;
        Generator *generate;
    } scenes[] = {{"city", city_generate}, {"asteroids", asteroids_generate}, {"lattice", lattice_generate}};
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        if (strcmp(name, scenes[i].name) == 0)
            return scenes[i].generate;
    return NULL;
}

bool scene_is_built_in(const char *name) {
    return find_generator(name) != NULL;
}

bool scene_load(Scene *scene, const SceneSource *source, const Progress *progress, Error *error) {
    Generator *generate = find_generator(source->name);
    if (!generate)
        return FAIL(error, "%s: no such scene; give city, asteroids or lattice", source->name);
    Model model = {0};
    progress_step(progress, "Generating the scene", 0);
    generate(&model, source->instances ? source->instances : SCENE_DEFAULT_INSTANCES, source->seed);
    return scene_build(scene, &model, progress, error);
}
