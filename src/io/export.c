#include "io/export.h"
#include "base/system/c_locale.h"

#include "base/text.h"
#include "io/glb.h"
#include "io/obj.h"

typedef struct ExportFormat {
    bool (*write)(Exporter *exporter);
    int passes;
    const char *limit;
    // Estimates above this are refused at once. The writer checks the rest exactly.
    uint64_t hopeless_triangles;
} ExportFormat;

static const ExportFormat GLB = {write_glb, 2, GLB_LIMIT, UINT32_MAX / 30};
static const ExportFormat OBJ = {write_obj, 1, OBJ_LIMIT, INT32_MAX / 2};

static bool run(Exporter *exporter, const ExportFormat *format) {
    return exporter_survey(exporter, format->limit, format->hopeless_triangles) &&
           output_open(&exporter->output, exporter->desc->path, exporter->error) &&
           output_finish(&exporter->output, format->write(exporter), exporter->error);
}

bool export_list_files(const char *path, RunFiles *files, Error *error) {
    run_files_add(files, FILE_WRITTEN, "the export", path);
    if (ends_with(path, ".obj")) {
        return obj_list_companions(path, files, error);
    }
    return ends_with(path, ".glb") || strcmp(path, "-") == 0 ||
           fail(error, STATUS_BAD_INPUT, "cannot export %s: the name must end in .glb or .obj",
                path);
}

bool export_city(const ExportDesc *desc, ExportTotals *totals, Error *error) {
    RunFiles files = {0};
    bool writable = export_list_files(desc->path, &files, error) && run_files_check(&files, error);
    run_files_free(&files);
    if (!writable) {
        return false;
    }
    void *hosts_locale = c_locale_begin();
    if (!hosts_locale) {
        return fail_memory(error);
    }
    const ExportFormat *format = ends_with(desc->path, ".obj") ? &OBJ : &GLB;
    Exporter exporter = {.desc = desc, .error = error, .passes = format->passes};
    bool done = run(&exporter, format);
    c_locale_end(hosts_locale);

    if (totals) {
        *totals = exporter.totals;
    }
    for (int material = 0; material < EXPORT_MATERIAL_COUNT; material++) {
        free(exporter.images[material].bytes);
    }
    array_free(&exporter.coats);
    plan_free(&exporter.plan);
    model_free(&exporter.model);
    return done;
}
