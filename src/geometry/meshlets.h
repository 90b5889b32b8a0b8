// Splitting triangles into meshlets.
#pragma once

#include "geometry/patch.h"

// Fills an empty patch. Faces that are close in the list should be close in space. The meshlets go on
// pointing at the same witnesses. False where memory runs out.
bool meshlets_split(Patch *patch, const Cluster *whole);
