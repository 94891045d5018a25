#include "bench/report/table.h"

#include "base/numbers.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

enum { MAX_TEXT_COLUMNS = 24, TERMINAL_WIDTH = 100 };

void table_cell(Table *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    if (vasprintf(&text, format, arguments) < 0) {
        table->out_of_memory = true;
    } else if (!array_push(&table->cells, text)) {
        table->out_of_memory = true;
        free(text);
    }
    va_end(arguments);
}

void table_names(Table *table, const char *names) {
    while (*names) {
        size_t length = strcspn(names, ",");
        table_cell(table, "%.*s", (int)length, names);
        names += length + (names[length] == ',');
    }
}

Digits count_text(double count) {
    char digits[24];
    Digits grouped = {0};
    snprintf(digits, sizeof digits, "%.0f", count);
    char *next = grouped.text;
    for (const char *digit = digits; *digit; digit++) {
        if (digit > digits && strlen(digit) % 3 == 0) {
            *next++ = ',';
        }
        *next++ = *digit;
    }
    return grouped;
}

void table_count(Table *table, double count) {
    table_cell(table, "%s", isnan(count) ? "-" : count_text(count).text);
}

int decimals_for(double value) {
    return value == 0 || value >= 99.95 ? 0 : value >= 9.995 ? 1 : value >= 0.9995 ? 2 : 3;
}

void table_real(Table *table, double value) {
    if (isnan(value)) {
        table_cell(table, "-");
    } else {
        table_cell(table, "%.*f", decimals_for(value), value);
    }
}

void table_end_row(Table *table) {
    if (!table->columns) {
        table->columns = table->cells.count;
    }
    while (!table->out_of_memory && table->cells.count % table->columns) {
        table_cell(table, "%s", "");
    }
}

static void write_html_text(const char *text, FILE *file) {
    for (; *text; text++) {
        if (strchr("<>&\"'", *text)) {
            fprintf(file, "&#%d;", *text);
        } else {
            fputc(*text, file);
        }
    }
}

static void write_csv_field(const char *text, FILE *file) {
    bool formula = *text && strchr("=+-@\t\r", *text); // a spreadsheet would run it
    if (!formula && !strpbrk(text, ",\"\r\n")) {
        fputs(text, file);
        return;
    }
    fputs(formula ? "\"'" : "\"", file);
    for (; *text; text++) {
        if (*text == '"') {
            fputc('"', file);
        }
        fputc(*text, file);
    }
    fputc('"', file);
}

void write_escaped(const char *text, Markup markup, FILE *file) {
    if (markup == MARKUP_HTML) {
        write_html_text(text, file);
    } else if (markup == MARKUP_CSV) {
        write_csv_field(text, file);
    } else {
        fputs(text, file);
    }
}

static void write_aligned(const Table *table, FILE *file) {
    assert(table->columns <= MAX_TEXT_COLUMNS);
    int widths[MAX_TEXT_COLUMNS] = {0};
    for (size_t i = 0; i < table->cells.count; i++) {
        int *width = &widths[i % table->columns];
        *width = max_int(*width, (int)strlen(table->cells.items[i]));
    }
    int roomy = -2;
    for (size_t column = 0; column < table->columns; column++) {
        roomy += widths[column] + 2;
    }
    int gap = roomy <= TERMINAL_WIDTH ? 2 : 1;
    int spaces = 0; // held back, so that no line ends in them
    for (size_t i = 0; i < table->cells.count; i++) {
        const char *cell = table->cells.items[i];
        size_t column = i % table->columns;
        bool words = (int)column < table->text_columns;
        int padding = widths[column] - (int)strlen(cell);
        if (*cell) {
            fprintf(file, "%*s%s", spaces + (words ? 0 : padding), "", cell);
            spaces = words ? padding : 0;
        } else {
            spaces += padding;
        }
        spaces += gap;
        if (column == table->columns - 1) {
            fputc('\n', file);
            spaces = 0;
        }
    }
}

static void write_html(const Table *table, FILE *file) {
    fputs("<div class=table><table>\n", file);
    for (size_t i = 0; i < table->cells.count; i++) {
        size_t column = i % table->columns;
        fprintf(file, "%s<%s%s>", column ? "" : "\n<tr>", i < table->columns ? "th" : "td",
                (int)column < table->text_columns ? " class=words" : "");
        write_html_text(table->cells.items[i], file);
    }
    fputs("\n</table></div>\n", file);
}

static void write_csv(const Table *table, FILE *file) {
    for (size_t i = 0; i < table->cells.count; i++) {
        write_csv_field(table->cells.items[i], file);
        fputc((i + 1) % table->columns ? ',' : '\n', file);
    }
}

bool table_finish(Table *table, Markup markup, FILE *file) {
    static void (*const WRITERS[])(const Table *, FILE *) = {write_aligned, write_html, write_csv};
    if (!table->out_of_memory) {
        WRITERS[markup](table, file);
    }
    for (size_t i = 0; i < table->cells.count; i++) {
        free(table->cells.items[i]);
    }
    array_free(&table->cells);
    return !table->out_of_memory;
}

void write_title(const char *text, Markup markup, FILE *file) {
    fputs(markup == MARKUP_HTML ? "<h2>" : "\n== ", file);
    write_escaped(text, markup, file);
    fputs(markup == MARKUP_HTML ? "</h2>\n" : " ==\n", file);
}

void write_explanation(const char *text, Markup markup, FILE *file) {
    if (markup == MARKUP_HTML) {
        write_note(markup, file, "%s", text);
    }
}

void write_heading(const char *text, Markup markup, FILE *file) {
    fputs(markup == MARKUP_HTML ? "<h3>" : "\n", file);
    write_escaped(text, markup, file);
    fputs(markup == MARKUP_HTML ? "</h3>\n" : "\n", file);
}

static void write_wrapped(const char *text, FILE *file) {
    while (strlen(text) > TERMINAL_WIDTH) {
        int length = TERMINAL_WIDTH;
        while (length > 0 && text[length] != ' ') {
            length--;
        }
        length = length ? length : (int)strcspn(text, " ");
        fprintf(file, "%.*s\n", length, text);
        text += length + (text[length] == ' ');
    }
    if (*text) {
        fprintf(file, "%s\n", text);
    }
}

void write_note(Markup markup, FILE *file, const char *format, ...) {
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (markup == MARKUP_HTML) {
        fputs("<p>", file);
        write_html_text(text, file);
        fputs("</p>\n", file);
    } else {
        write_wrapped(text, file);
    }
}
