// What the .glb and .obj writers share: a city as a stream of named nodes.
#pragma once

#include "base/output.h"
#include "furniture/furnishing.h"
#include "io/export_instances.h"
#include "map/map.h"
#include "mesh/ground_model.h"
#include "mesh/sections.h"

typedef struct Exporter Exporter;

typedef struct ExportFormat {
    bool (*write)(Exporter *exporter);
    int passes;
    bool shares_meshes;
    const char *limit;
    // Estimates above this are refused at once. The writer checks the rest exactly.
    uint64_t hopeless_triangles;
} ExportFormat;

struct Exporter {
    const ExportDesc *desc;
    const ExportFormat *format;
    Error *error;
    Output output;
    ExportTotals totals; // of the latest pass
    ExportMaterials materials;

    // From the survey.
    uint64_t building_count;
    Bounds bounds; // of the buildings and of the ground on the map
    GroundPieces tiles;

    uint64_t work_done; // in all passes
    Interior interior;
    FurnishedFloor storey;
    Model model;
    Sections sections;
    GroundModel ground;
    Model *shapes; // PROP_SHAPES of them, each built on first use
    ExportInstances instances;
    Model instance; // the one in hand
};

enum { NODE_NAME_SIZE = MAX_MAP_TEXT + 32 };

typedef struct ExportNode {
    const char *name;
    const char *title;  // a mapped building's own name, or ""
    const Model *model; // NULL if it only holds others
    int shape; // of a prop or an instance, whose model all of that shape share; or NO_SHAPE
    Vec3 origin, parent_origin;        // in the world
    Affine axes;                       // with no origin, and no shear
    bool top;                          // it has no parent
    uint64_t first_child, child_count; // its children are in a row, this many nodes after it
} ExportNode;

// Finds what there is to export, and refuses at once what is estimated to be hopeless.
bool exporter_survey(Exporter *exporter);

// Builds each node in turn: the buildings, then the ground. Every pass gives the same.
typedef bool (*NodeVisitor)(void *context, const ExportNode *node);
bool exporter_pass(Exporter *exporter, NodeVisitor visit, void *context);

// False, with the error for an export that passes its format's limit.
bool exporter_refuse(const Exporter *exporter);

void exporter_free(Exporter *exporter);

// Binary glTF, with its images inside.
#define GLB_LIMIT "the 4 GiB that a .glb holds"

// Writes to the open output, and leaves committing it to the caller.
bool write_glb(Exporter *exporter);

// Wavefront .obj, with its .mtl and images beside it.
#define OBJ_LIMIT "the 2,147,483,647 vertices that readers of .obj can index"

// Adds the .mtl and every image that may be written beside an .obj.
bool obj_list_companions(const char *path, RunFiles *files, Error *error);

// Writes to the open output, and leaves committing it to the caller.
bool write_obj(Exporter *exporter);
