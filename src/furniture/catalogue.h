// The kinds of furniture, and their models. Each stands on its origin, which is under its middle,
// and looks along +z. What hangs from a ceiling has its origin on top.
#pragma once

#include "kit/model_set.h"

// Exports and the library give these numbers, so a new name goes last.
typedef enum FurnitureKind {
    FURNITURE_SOFA,
    FURNITURE_ARMCHAIR,
    FURNITURE_COFFEE_TABLE,
    FURNITURE_SIDE_TABLE,
    FURNITURE_FLOOR_LAMP,
    FURNITURE_TELEVISION,
    FURNITURE_BOOKCASE,
    FURNITURE_RUG,
    FURNITURE_PICTURE,
    FURNITURE_PLANT,
    FURNITURE_CURTAIN,
    FURNITURE_TABLE,
    FURNITURE_CHAIR,
    FURNITURE_WORKTOP,
    FURNITURE_SINK,
    FURNITURE_COOKER,
    FURNITURE_FRIDGE,
    FURNITURE_CUPBOARD,
    FURNITURE_BED,
    FURNITURE_SINGLE_BED,
    FURNITURE_WARDROBE,
    FURNITURE_CHEST,
    FURNITURE_BATH,
    FURNITURE_TOILET,
    FURNITURE_BASIN,
    FURNITURE_MIRROR,
    FURNITURE_COAT_STAND,
    FURNITURE_PENDANT,
    FURNITURE_DESK,
    FURNITURE_OFFICE_CHAIR,
    FURNITURE_MEETING_TABLE,
    FURNITURE_WHITEBOARD,
    FURNITURE_CABINET,
    FURNITURE_COUNTER,
    FURNITURE_SHELVES,
    FURNITURE_RACK,
    FURNITURE_PALLET,
    FURNITURE_WORKBENCH,
    FURNITURE_PANEL_LIGHT,
    FURNITURE_PEW,
    FURNITURE_ALTAR,
    FURNITURE_LECTERN,
    FURNITURE_PILLAR,
    FURNITURE_ARCH,
    FURNITURE_STAINED_GLASS,
    FURNITURE_RUNNER,
    FURNITURE_CHANDELIER,
    FURNITURE_DOOR,
    FURNITURE_LIFT,
    FURNITURE_LIFT_DOOR,
    FURNITURE_KINDS
} FurnitureKind;

typedef enum Mount {
    MOUNT_STANDING, // the only one that stops the walker
    MOUNT_FLAT,     // lies on the floor
    MOUNT_WALL,
    MOUNT_CEILING,
    MOUNT_BUILT_IN, // doors, and what has rules of its own
} Mount;

typedef struct FurnitureInfo {
    const char *name;
    int width, height, depth; // centimetres along x, y and z
    Mount mount;
    int light; // how brightly it lights the room, in percent
} FurnitureInfo;

extern const FurnitureInfo FURNITURE[FURNITURE_KINDS];

// A lift's car, in centimetres.
enum { LIFT_CM = 170, LIFT_WALL_CM = 8, LIFT_DOORWAY_CM = 84 };

// After the kinds' meshes: the triangle from the origin to x = 1 and y = 1, to cast shadows with.
enum { SCREEN_MESH = FURNITURE_KINDS };

// A mesh for each kind, made on first use. NULL when memory runs out. Any thread.
const ModelSet *furniture_models(void);
