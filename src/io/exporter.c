#include "io/exporter.h"
#include "base/system/files.h"

#include "base/interrupt.h"
#include "io/png.h"
#include "io/textures.h"

#include <string.h>

static MeshOptions mesh_options(const ExportDesc *desc) {
    return (MeshOptions){.merge = desc->merge, .detail = desc->detail, .unsealed = true};
}

static bool walk(const Exporter *exporter, BuildingVisitor visit, void *context) {
    const ExportDesc *desc = exporter->desc;
    return city_walk(desc->city, &(CityWalk){desc->region, desc->pool, visit, context},
                     exporter->error);
}

bool exporter_refuse(const Exporter *exporter, const char *limit) {
    return fail(exporter->error, STATUS_BAD_INPUT,
                "the export would pass %s; take a part with --region, or less with --detail or "
                "--merge full",
                limit);
}

typedef struct ExportCensus {
    Exporter *exporter;
    const char *limit;
    uint64_t hopeless_triangles, triangles;
} ExportCensus;

static bool survey_building(void *context, const Building *building) {
    ExportCensus *survey = context;
    MeshOptions options = mesh_options(survey->exporter->desc);
    survey->exporter->building_count++;
    survey->triangles += estimate_triangles(building, &options);
    if (survey->triangles > survey->hopeless_triangles) {
        return exporter_refuse(survey->exporter, survey->limit);
    }
    return keep_going(survey->exporter->error);
}

bool exporter_survey(Exporter *exporter, const char *limit, uint64_t hopeless_triangles) {
    return walk(exporter, survey_building, &(ExportCensus){exporter, limit, hopeless_triangles, 0});
}

typedef struct ExportPass {
    Exporter *exporter;
    ModelVisitor visit;
    void *context;
} ExportPass;

static bool report_progress(Exporter *exporter) {
    const ExportDesc *desc = exporter->desc;
    double share = (double)++exporter->visits / (double)exporter->building_count / exporter->passes;
    return !desc->progress || desc->progress(desc->context, share) ||
           fail(exporter->error, STATUS_FAILED, "the export was cancelled");
}

int exporter_coat(const Exporter *exporter, const ModelPart *part) {
    size_t i = 0;
    while (i < exporter->coats.count &&
           coats_compare(&exporter->coats.items[i], &part->coat) != 0) {
        i++;
    }
    return (int)i;
}

static bool add_new_coats(Exporter *exporter, const Model *model) {
    for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        if (exporter_coat(exporter, part) == (int)exporter->coats.count &&
            !array_push(&exporter->coats, part->coat)) {
            return false;
        }
    }
    return true;
}

static bool visit_building(void *context, const Building *building) {
    const ExportPass *pass = context;
    Exporter *exporter = pass->exporter;
    Model *model = &exporter->model;
    MeshOptions options = mesh_options(exporter->desc);
    if (!plan_for_mesh(exporter->desc->city, building, &options, &exporter->plan) ||
        !model_build(model, building, &exporter->plan, &options) ||
        !add_new_coats(exporter, model)) {
        return fail_memory(exporter->error);
    }
    if (model->part_count > 0) {
        exporter->totals.buildings++;
        exporter->totals.triangles += model->indices.count / 3;
        if (!pass->visit(pass->context, building, model)) {
            return false;
        }
    }
    return keep_going(exporter->error) && report_progress(exporter);
}

bool exporter_pass(Exporter *exporter, ModelVisitor visit, void *context) {
    exporter->totals = (ExportTotals){0};
    return walk(exporter, visit_building, &(ExportPass){exporter, visit, context});
}

// A tint that has no name is given as RRGGBB.
CoatName coat_name(Coat coat) {
    ExportMaterial info = export_material(coat.material);
    int colour = 0;
    while (colour < COLOUR_COUNT && memcmp(COLOURS[colour].rgb, coat.tint, sizeof coat.tint) != 0) {
        colour++;
    }
    CoatName name;
    if (!export_material_is_tinted(coat.material)) {
        snprintf(name.text, sizeof name.text, "%s", info.name);
    } else if (colour < COLOUR_COUNT) {
        snprintf(name.text, sizeof name.text, "%s-%s", info.name, COLOURS[colour].name);
    } else {
        snprintf(name.text, sizeof name.text, "%s-%02x%02x%02x", info.name, coat.tint[0],
                 coat.tint[1], coat.tint[2]);
    }
    return name;
}

typedef struct Encoding {
    const TextureSet *textures;
    Png *images;
    bool wanted[EXPORT_MATERIAL_COUNT]; // cleared once it is encoded
} Encoding;

static void encode_image(void *context, size_t material, int worker) {
    (void)worker;
    Encoding *encoding = context;
    Png *png = &encoding->images[material];
    uint8_t *rgb = encoding->wanted[material] ? malloc(TEXTURE_SIZE * TEXTURE_SIZE * 3) : NULL;
    MemoryFile memory;
    if (rgb && memory_file_open(&memory)) {
        export_material_paint((int)material, encoding->textures, rgb);
        bool written = png_write(memory.file, (RgbImage){rgb, TEXTURE_SIZE, TEXTURE_SIZE}, NULL);
        encoding->wanted[material] = !memory_file_close(&memory) || !written;
        *png = (Png){.bytes = memory.bytes, .size = memory.size};
    }
    free(rgb);
}

bool exporter_encode_images(Exporter *exporter) {
    const ExportDesc *desc = exporter->desc;
    TextureSet *built_in =
        desc->textures ? NULL
                       : textures_load(&(TextureSource){.pool = desc->pool}, exporter->error);
    Encoding encoding = {desc->textures ? desc->textures : built_in, exporter->images, {false}};
    if (!encoding.textures) {
        return false;
    }
    for (size_t i = 0; i < exporter->coats.count; i++) {
        encoding.wanted[exporter->coats.items[i].material] = true;
    }
    pool_for(desc->pool, EXPORT_MATERIAL_COUNT, encode_image, &encoding);
    free(built_in);
    return !memchr(encoding.wanted, true, sizeof encoding.wanted) || fail_memory(exporter->error);
}
