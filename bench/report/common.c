#include "bench/report/common.h"

#include "base/embedded.h"
#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>

extern const EmbeddedFile EMBEDDED_REPORT_FILES[];

Digest digest_text(uint64_t digest) {
    Digest result;
    snprintf(result.text, sizeof result.text, "%016" PRIx64, digest);
    return result;
}

// As a shell would take it back. The caller frees it; NULL when memory runs out.
static char *command_line(const Provenance *provenance) {
    char *line = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&line, &size);
    if (!file) {
        return NULL;
    }
    fputs("citymark", file);
    for (const char *const *word = provenance->arguments; *word; word++) {
        fputc(' ', file);
        write_shell_word(*word, file);
    }
    fclose(file);
    return line;
}

void table_strategy(Table *table, const Strategy *strategy) {
    table_names(table, MERGE_NAMES[strategy->merge]);
    table_names(table, BATCH_NAMES[strategy->batch]);
    table_names(table, DETAIL_NAMES[strategy->detail]);
    table_names(table, CULL_NAMES[strategy->cull]);
}

void table_provenance(Table *table, const Provenance *provenance) {
    const System *system = &provenance->system;
    char *command = command_line(provenance);
    table->out_of_memory |= !command;
    table_cell(table, "%s", digest_text(provenance->workload).text);
    table_cell(table, "%s", CITYMARK_VERSION);
    table_cell(table, "%s", system->gl_renderer);
    table_cell(table, "%s", system->gl_version);
    table_cell(table, "%s", system->cpu);
    table_cell(table, "%d", system->threads);
    table_cell(table, "%s", command ? command : "");
    free(command);
}

static double rounded(double value) {
    return round(value * 1e5) / 1e5;
}

void table_exact(Table *table, double value) {
    if (isfinite(value)) {
        table_cell(table, "%.15g", rounded(value));
    } else {
        table_cell(table, "%s", "");
    }
}

bool write_preamble(const char *title, const Provenance *provenance, Markup markup, FILE *file) {
    char *command = command_line(provenance);
    if (!command) {
        return false;
    }
    if (markup == MARKUP_HTML) {
        fprintf(file,
                "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
                "<meta name=viewport content='width=device-width'>\n"
                "<title>%s</title>\n<style>\n%s</style>\n<main>\n<h1>%s</h1>\n",
                title, (const char *)embedded_find(EMBEDDED_REPORT_FILES, "page.css")->bytes,
                title);
    }
    const System *system = &provenance->system;
    write_note(markup, file, "%s", command);
    write_note(markup, file, "Device: %s, OpenGL %s", system->gl_renderer, system->gl_version);
    write_note(markup, file, "Processor: %s, %d thread%s. citymark %s", system->cpu,
               system->threads, system->threads == 1 ? "" : "s", CITYMARK_VERSION);
    free(command);
    return true;
}

void html_end(FILE *file) {
    fputs("</main>\n</html>\n", file);
}

json_t *text_json(const char *text) {
    json_t *string = json_string(text);
    char *ascii = string ? NULL : strdup(text);
    if (ascii) {
        for (char *c = ascii; *c; c++) {
            if (!isascii(*c)) {
                *c = '?';
            }
        }
        string = json_string(ascii);
        free(ascii);
    }
    return string;
}

json_t *number_json(double value) {
    return isfinite(value) ? json_real(rounded(value)) : json_null();
}

json_t *summary_json(Summary times) {
    if (isnan(times.mean)) {
        return json_null();
    }
    return json_pack("{so so so so so}", "median", number_json(times.median), "p95",
                     number_json(times.p95), "p99", number_json(times.p99), "max",
                     number_json(times.max), "mean", number_json(times.mean));
}

json_t *json_with_item(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0) {
        return array;
    }
    json_decref(array);
    return NULL;
}

json_t *json_with_field(json_t *object, const char *key, json_t *item) {
    if (json_object_set_new(object, key, item) == 0) {
        return object;
    }
    json_decref(object);
    return NULL;
}

json_t *report_json(const Provenance *provenance, json_t *body) {
    json_t *command = json_pack("[s]", "citymark");
    for (const char *const *word = provenance->arguments; *word; word++) {
        command = json_with_item(command, text_json(*word));
    }
    const System *system = &provenance->system;
    json_t *report = json_pack(
        "{si so s{ss so so so si} ss}", "format", REPORT_FORMAT, "command", command, "system",
        "version", CITYMARK_VERSION, "gl_renderer", text_json(system->gl_renderer), "gl_version",
        text_json(system->gl_version), "cpu", text_json(system->cpu), "threads", system->threads,
        "workload", digest_text(provenance->workload).text);
    if (json_object_update_new(report, body) != 0) {
        json_decref(report);
        return NULL;
    }
    return report;
}

bool json_finish(json_t *document, size_t flags, FILE *file) {
    char *text = json_dumps(document, flags | JSON_REAL_PRECISION(14));
    json_decref(document);
    if (!text) {
        return false;
    }
    fprintf(file, "%s\n", text);
    free(text);
    return true;
}
