#include "bench/report/findings.h"

#include <stdarg.h>
#include <string.h>

void findings_add(Findings *findings, FindingKind kind, const char *format, ...) {
    Finding finding = {.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding.text, sizeof finding.text, format, arguments);
    va_end(arguments);
    findings->out_of_memory |= !array_push(&findings->sentences, finding);
}

void findings_append(Findings *findings, const char *format, ...) {
    if (findings->out_of_memory) {
        return;
    }
    Finding *last = &findings->sentences.items[findings->sentences.count - 1];
    size_t length = strlen(last->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(last->text + length, sizeof last->text - length, format, arguments);
    va_end(arguments);
}

static void write_html(const Findings *findings, FILE *file) {
    static const char *const OPENINGS[] = {[FINDING_ALARM] = "<p class=alarm>",
                                           [FINDING_VERDICT] = "<p>",
                                           [FINDING_DETAIL] = "<p>",
                                           [FINDING_STEP] = "<li>"};
    fputs("<div class=findings>\n", file);
    bool listing = false;
    for (size_t i = 0; i < findings->sentences.count; i++) {
        const Finding *finding = &findings->sentences.items[i];
        if (listing != (finding->kind == FINDING_STEP)) {
            listing = !listing;
            fputs(listing ? "<ul>" : "</ul>", file);
        }
        fputs(OPENINGS[finding->kind], file);
        write_escaped(finding->text, MARKUP_HTML, file);
        fputs(listing ? "\n" : "</p>\n", file);
    }
    fputs(listing ? "</ul></div>\n" : "</div>\n", file);
}

static void write_text(const Findings *findings, FILE *file) {
    for (size_t i = 0; i < findings->sentences.count; i++) {
        const Finding *finding = &findings->sentences.items[i];
        bool step = finding->kind == FINDING_STEP;
        fputs(i > 0 && !step ? "\n" : "", file);
        write_note(MARKUP_TEXT, file, "%s%s", step ? "  " : "", finding->text);
    }
}

bool findings_finish(Findings findings, Markup markup, FILE *file) {
    (markup == MARKUP_HTML ? write_html : write_text)(&findings, file);
    array_free(&findings.sentences);
    return !findings.out_of_memory;
}
