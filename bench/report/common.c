#include "bench/report/common.h"
#include "base/system/files.h"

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
    MemoryFile line;
    if (!memory_file_open(&line)) {
        return NULL;
    }
    fputs("citymark", line.file);
    for (const char *const *word = provenance->arguments; *word; word++) {
        fputc(' ', line.file);
        write_shell_word(*word, line.file);
    }
    return memory_file_close(&line) ? line.bytes : NULL;
}

void table_switches(Table *table, const Strategy *strategy, unsigned switches) {
    for (Switch which = 0; which < SWITCH_COUNT; which++) {
        if (switches >> which & 1) {
            table_cell(table, "%s",
                       strategy ? switch_text(strategy, which).text : SWITCHES[which].name);
        }
    }
}

void table_provenance(Table *table, const Provenance *provenance) {
    if (!provenance) {
        table_names(table, "workload,version,gl_renderer,gl_version,cpu,threads,command");
        return;
    }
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

void warn_of_blank_pictures(Findings *findings, int count, const char *noun) {
    if (count) {
        findings_add(findings, FINDING_ALARM,
                     "The pictures were blank in %d %s%s, so they prove nothing. A device that "
                     "draws nothing times only the processor's share.",
                     count, noun, PLURAL(count));
    }
}

void html_begin(const char *title, FILE *file) {
    fprintf(file,
            "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
            "<meta name=viewport content='width=device-width'>\n"
            "<title>%s</title>\n<style>\n%s</style>\n<main>\n<h1>%s</h1>\n",
            title, (const char *)embedded_find(EMBEDDED_REPORT_FILES, "page.css")->bytes, title);
}

bool write_provenance(const char *introduction, const Provenance *provenance, Markup markup,
                      FILE *file) {
    char *command = command_line(provenance);
    if (!command) {
        return false;
    }
    const System *system = &provenance->system;
    write_title("How it was measured", markup, file);
    write_explanation(introduction, markup, file);
    fputs(markup == MARKUP_HTML ? "<div class=typed>" : "", file);
    write_note(markup, file, "%s", command);
    fputs(markup == MARKUP_HTML ? "</div>\n" : "", file);
    write_note(markup, file, "Device: %s, OpenGL %s", system->gl_renderer, system->gl_version);
    write_note(markup, file, "Processor: %s, %d thread%s. citymark %s", system->cpu,
               system->threads, PLURAL(system->threads), CITYMARK_VERSION);
    if (provenance->credit) {
        write_note(markup, file, "Map data %s", provenance->credit);
    }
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

json_t *case_json(const Case *subject, const Error *refusal) {
    json_t *object = json_object();
    for (Switch which = 0; which < SWITCH_COUNT; which++) {
        const SwitchDesc *desc = &SWITCHES[which];
        int value = switch_value(&subject->strategy, which);
        object =
            json_with_field(object, desc->name,
                            desc->words ? json_string(desc->words[value]) : json_integer(value));
    }
    bool skipped = refusal->status != STATUS_OK;
    object = json_with_field(object, "camera", json_string(MOTION_NAMES[subject->camera]));
    object = json_with_field(object, "status", json_string(skipped ? "skipped" : "ok"));
    return skipped ? json_with_field(object, "reason", text_json(refusal->message)) : object;
}

json_t *report_json(Findings findings, const Provenance *provenance, json_t *body) {
    json_t *summary = findings.out_of_memory ? NULL : json_array();
    json_t *verdict = json_array();
    for (size_t i = 0; i < findings.sentences.count; i++) {
        const Finding *finding = &findings.sentences.items[i];
        summary = json_with_item(summary, text_json(finding->text));
        if (finding->kind == FINDING_VERDICT) {
            verdict = json_with_item(verdict, text_json(finding->text));
        }
    }
    array_free(&findings.sentences);
    json_t *command = json_pack("[s]", "citymark");
    for (const char *const *word = provenance->arguments; *word; word++) {
        command = json_with_item(command, text_json(*word));
    }
    const System *system = &provenance->system;
    json_t *report =
        json_pack("{si so so so s{ss so so so si} ss}", "format", REPORT_FORMAT, "verdict", verdict,
                  "summary", summary, "command", command, "system", "version", CITYMARK_VERSION,
                  "gl_renderer", text_json(system->gl_renderer), "gl_version",
                  text_json(system->gl_version), "cpu", text_json(system->cpu), "threads",
                  system->threads, "workload", digest_text(provenance->workload).text);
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
