// A camera, a tour and a clear sky for a scene of which only the bounds are known.
#pragma once

#include "scene/model.h"

// The tour opens from +Z, where glTF's fronts face, and circles the middle `width` of the ground plan, which
// may be INFINITY for all of it.
Staging staging_fit(const double min[3], const double max[3], double width);
