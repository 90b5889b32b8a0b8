// The report's pictures: the opening view, the path from above, and a few views along it.
#pragma once

#include "app/session.h"

enum {
    MAP_POINTS = 240,
    PATH_VIEWS = 4,
};

typedef struct Picture {
    char *png;
    size_t size;
    uint32_t width, height;
} Picture;

// A camera on the map, in its pixels from the top left.
typedef struct MapPoint {
    double x, y;
    double heading; // in degrees, clockwise from the map's right
} MapPoint;

typedef struct PathView {
    Picture picture;
    MapPoint place;
    double seconds;
} PathView;

// A zeroed Pictures is empty.
typedef struct Pictures {
    Picture opening, map;
    bool map_is_section; // it leaves out the roofs over the path
    MapPoint path[MAP_POINTS];
    PathView views[PATH_VIEWS];
    uint32_t view_count; // 0 for a camera that stands still
} Pictures;

// Replaces what was there. Also after a failure, release with pictures_free.
bool pictures_take(Pictures *pictures, const Session *session, const Settings *settings, CullMode mode,
                   Error *error);
void pictures_free(Pictures *pictures);
