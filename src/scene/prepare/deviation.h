// How far a simplified mesh really strays. A quadric is an average over planes, and often says half as much.
#pragma once

#include "scene/prepare/triangle_tree.h"

// The sampled Hausdorff distance between the two, both ways (as Metro: Cignoni, Rocchini and Scopigno, 1998).
// Paint counts too: a spot of colour that is lost is an error as large as the spot. The arguments and the
// result are in units of `radius`. Never less than `at_least`; gives up as soon as it passes `at_most`.
double deviation_measure(const TriangleTree *full, Mesh *level, double radius, double at_least,
                         double at_most);
