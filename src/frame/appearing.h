// How a new city's buildings move into place. shaders/appearing.glsl moves the vertices; culling
// and the far layer follow with the same rule here.
#pragma once

#include "frame/settings.h"

#define APPEAR_DELAY 0.04 // seconds between one building's start and the next's
#define RISE_SPEED 30.0   // metres a second
#define DROP_HEIGHT 150.0
#define DROP_SECONDS 1.5

typedef struct Appearing {
    Animate animate; // ANIMATE_NONE once every building has arrived
    Ease ease;
    double age;
} Appearing;

Appearing appearing_at(const DrawSettings *settings, double city_age, double tallest_metres);

// How far above its place a building is. False while it waits unseen for its turn.
bool appearing_lift(const Appearing *appearing, int order, double height, double *lift);
