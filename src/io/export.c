#include "io/export.h"
#include "base/system/c_locale.h"

#include "base/text.h"
#include "io/exporter.h"

const char *const SPLIT_NAMES[SPLIT_COUNT] = {"buildings", "storeys"};

static const ExportFormat GLB = {write_glb, 2, true, GLB_LIMIT, UINT32_MAX / 30};
static const ExportFormat OBJ = {write_obj, 1, false, OBJ_LIMIT, INT32_MAX / 2};

static bool run(Exporter *exporter) {
    return exporter_survey(exporter) &&
           output_open(&exporter->output, exporter->desc->path, exporter->error) &&
           output_finish(&exporter->output, exporter->format->write(exporter), exporter->error);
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
    Exporter exporter = {.desc = desc, .error = error, .format = format};
    bool done = run(&exporter);
    c_locale_end(hosts_locale);

    if (totals) {
        *totals = exporter.totals;
    }
    exporter_free(&exporter);
    return done;
}
