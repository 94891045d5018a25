// The models of boats and people. The front is towards +x, and an instance's tint is the paint, the
// cloth or the skin.
#pragma once

#include "kit/model_set.h"

typedef enum LifeMesh {
    // One metre long, about the middle of the water line.
    BOAT_LAUNCH,
    BOAT_SAILING,
    BOAT_YACHT,
    BOAT_BARGE,
    // A person's parts, each in its place on someone who stands at the origin. A limb is in the
    // middle, and is moved to each side.
    PERSON_HEAD,
    PERSON_TORSO,
    PERSON_ARM,
    PERSON_LEG,
    PERSON_DISTANT, // all of one, in a few faces
    LIFE_MESHES
} LifeMesh;

// Where limbs hang from, in metres.
#define HIP_HEIGHT 0.9
#define SHOULDER_HEIGHT 1.42

// NULL if memory ran out. Any thread.
const ModelSet *life_models(void);
