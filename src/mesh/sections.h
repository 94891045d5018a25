// A building's model cut into its storeys, its roof and the leaves of its entrances.
#pragma once

#include "mesh/facets.h"

// A leaf as the mesher leaves it: one upright face.
typedef struct DoorLeaf {
    int storey;
    Vec3 hinge;   // its bottom left corner seen from outside, in the model
    size_t index; // of its first triangle, in the model's mesh
} DoorLeaf;

// The sections that one triangle has a part in.
typedef struct SectionSpan {
    uint8_t first, last;
} SectionSpan;

enum { ROOF_SECTION = MAX_FLOORS }; // the others are storeys

// Zero is valid, and finding sections again reuses its memory.
typedef struct Sections {
    bool used[ROOF_SECTION + 1];
    ARRAY(DoorLeaf) doors; // by storey
    Model model;           // of the section or door that was built last

    // Scratch.
    const Model *whole;
    double bottom, storey_height;
    int storeys;
    ARRAY(SectionSpan) spans;
    Facets facets;
} Sections;

// All three are false when memory runs out. `whole` is as model_build left it, and must stay so.
// A ceiling goes with what is above it, so that hiding that opens the rooms.
bool sections_find(Sections *sections, const Building *building, const Model *whole);
bool sections_build(Sections *sections, int section);

// A solid leaf, whose positions count from its hinge.
bool sections_build_door(Sections *sections, const DoorLeaf *door);

void sections_free(Sections *sections);
