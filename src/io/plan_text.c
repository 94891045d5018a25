#include "io/plan_text.h"

#include <assert.h>
#include <string.h>

static const char CELL_CHARACTERS[] = " .^", ALONG_X_CHARACTERS[] = " -wd",
                  ALONG_Z_CHARACTERS[] = " |wd";

static bool post_has_wall(const Plan *plan, int storey, int column, int row) {
    const uint8_t *post = plan_at(plan, storey, column, row);
    size_t row_size = plan_row_size(plan);
    return (column > 0 && post[-1]) || (column < 2 * plan->width && post[1]) ||
           (row > 0 && *(post - row_size)) || (row < 2 * plan->depth && post[row_size]);
}

void plan_row_format(const Plan *plan, int storey, int row, char text[MAX_PLAN_ROW + 1]) {
    const uint8_t *grid = plan_at(plan, storey, 0, row);
    for (int column = 0; column <= 2 * plan->width; column++) {
        if (row % 2 == 1) {
            text[column] = (column % 2 ? CELL_CHARACTERS : ALONG_Z_CHARACTERS)[grid[column]];
        } else if (column % 2 == 1) {
            text[column] = ALONG_X_CHARACTERS[grid[column]];
        } else {
            text[column] = post_has_wall(plan, storey, column, row) ? '+' : ' ';
        }
    }
    text[plan_row_size(plan)] = '\0';
}

static int character_bytes(const char *text) {
    int bytes = 1;
    while ((text[bytes] & 0xC0) == 0x80) {
        bytes++;
    }
    return bytes;
}

size_t plan_row_width(const char *text) {
    size_t length = 0;
    char last = '\0';
    for (; *text; text += character_bytes(text), length++) {
        last = *text;
    }
    // A stray space after the last wall is not another cell.
    return (length - (last == ' ')) / 2;
}

static int parse_cell(char character) {
    return character == ' '   ? CELL_OUTSIDE
           : character == '.' ? CELL_FLOOR
           : character == '^' ? CELL_STAIRS
                              : -1;
}

static int parse_edge(char character) {
    switch (character) {
    case ' ':
        return EDGE_NONE;
    case '-':
    case '|':
        return EDGE_PLAIN;
    case 'w':
        return EDGE_WINDOW;
    case 'd':
        return EDGE_DOOR;
    default:
        return -1;
    }
}

bool plan_row_parse(Plan *plan, int storey, int row, const char *text, Error *error) {
    assert(storey < plan->floors && row <= 2 * plan->depth);
    uint8_t *grid = plan_at(plan, storey, 0, row);
    for (int column = 0; *text && column <= 2 * plan->width; column++) {
        bool is_cell = row % 2 && column % 2, is_post = !(row % 2) && !(column % 2);
        int value = is_post ? 0 : is_cell ? parse_cell(*text) : parse_edge(*text);
        if (value < 0) {
            return fail(error, STATUS_BAD_INPUT, "column %d: '%.*s' is not %s", column + 1,
                        character_bytes(text), text,
                        is_cell ? "a cell; use '.', '^' or a space"
                                : "an edge; use '-', '|', 'w', 'd' or a space");
        }
        grid[column] = (uint8_t)value;
        text += character_bytes(text);
    }
    return true;
}

int plan_row_stray_opening(int row, const char *text, char *opening) {
    for (int column = 0; *text && row % 2 == 0; column++, text += character_bytes(text)) {
        if (column % 2 == 0 && strchr("wdWD", *text)) {
            *opening = *text;
            return column + 1;
        }
    }
    return 0;
}

void plan_text_write(FILE *file, const Plan *plan) {
    for (int storey = 0; storey < plan->floors; storey++) {
        fprintf(file, "%sstorey %d\n", storey > 0 ? "\n" : "", storey);
        for (int row = 0; row <= 2 * plan->depth; row++) {
            char text[MAX_PLAN_ROW + 1];
            plan_row_format(plan, storey, row, text);
            fprintf(file, "%s\n", text);
        }
    }
}
