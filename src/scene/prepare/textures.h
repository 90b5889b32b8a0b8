// Images of any size, resampled into the layers of one array texture.
#pragma once

#include "scene/scene.h"

TextureLayers texture_layers_build(const Image *images, uint32_t count);
