// What the .glb and .obj writers share.
#pragma once

#include "base/output.h"
#include "io/export.h"
#include "mesh/model.h"

typedef struct Png {
    char *bytes;
    size_t size;
} Png;

typedef struct Exporter {
    const ExportDesc *desc;
    Error *error;
    Output output;
    ExportTotals totals; // of the latest pass
    int passes;          // over the buildings, in all
    uint64_t building_count, visits;

    ARRAY(Coat) coats;                 // in order of first use
    Png images[EXPORT_MATERIAL_COUNT]; // of the coats' materials, after exporter_encode_images

    Plan plan;
    Model model;
} Exporter;

// Counts the buildings, and refuses at once an export estimated at more than `hopeless_triangles`.
bool exporter_survey(Exporter *exporter, const char *limit, uint64_t hopeless_triangles);

// Builds each building's model in turn, and skips those with no triangles.
typedef bool (*ModelVisitor)(void *context, const Building *building, const Model *model);
bool exporter_pass(Exporter *exporter, ModelVisitor visit, void *context);

// The index into `coats` of a part's coat.
int exporter_coat(const Exporter *exporter, const ModelPart *part);

typedef struct CoatName {
    char text[2 * EXPORT_NAME_SIZE];
} CoatName;
CoatName coat_name(Coat coat);

bool exporter_encode_images(Exporter *exporter);

// False, with the error for an export that passes `limit`.
bool exporter_refuse(const Exporter *exporter, const char *limit);
