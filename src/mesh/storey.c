#include "mesh/storey.h"

#include <string.h>

static_assert(EDGE_PLAIN == 1 && EDGE_WINDOW == 2 && EDGE_DOOR == 3 && CELL_FLOOR == 1 &&
                  CELL_STAIRS == 2,
              "a grid byte is read as two bits");

typedef struct BitPlanes {
    uint64_t ones, twos;
} BitPlanes;

static BitPlanes gather(const uint8_t *bytes, size_t stride, int count) {
    BitPlanes planes = {0, 0};
    for (int i = count - 1; i >= 0; i--) {
        uint8_t byte = bytes[(size_t)i * stride];
        planes.ones = planes.ones * 2 + (byte & 1);
        planes.twos = planes.twos * 2 + (byte >> 1);
    }
    return planes;
}

// `along` and `across` are the grid's strides in bytes. `stairs` may be NULL.
static void read_lines(Line *lines, int line_count, int length, const uint8_t *grid, size_t along,
                       size_t across, uint64_t *stairs) {
    uint64_t low = 0;
    for (int i = 0; i < line_count; i++) {
        const uint8_t *first = grid + along + 2 * (size_t)i * across;
        BitPlanes edges = gather(first, 2 * along, length);
        BitPlanes cells = {0, 0};
        if (i + 1 < line_count) {
            cells = gather(first + across, 2 * along, length);
        }
        lines[i] = (Line){
            .low = low,
            .high = cells.ones | cells.twos,
            .walls = edges.ones | edges.twos,
            .windows = edges.twos & ~edges.ones,
            .doors = edges.twos & edges.ones,
        };
        low = lines[i].high;
        if (stairs) {
            stairs[i] = cells.twos;
        }
    }
}

void storey_read(Storey *storey, const Plan *plan, int index) {
    int rows = storey->line_count[ALONG_X] = plan->depth + 1;
    int columns = storey->line_count[ALONG_Z] = plan->width + 1;
    if (index < 0 || index >= plan->floors) {
        memset(storey->lines[ALONG_X], 0, (size_t)rows * sizeof(Line));
        memset(storey->lines[ALONG_Z], 0, (size_t)columns * sizeof(Line));
        memset(storey->stairs, 0, (size_t)rows * sizeof *storey->stairs);
        return;
    }
    const uint8_t *grid = plan_at(plan, index, 0, 0);
    size_t row = plan_row_size(plan);
    read_lines(storey->lines[ALONG_X], rows, plan->width, grid, 1, row, storey->stairs);
    read_lines(storey->lines[ALONG_Z], columns, plan->depth, grid, row, 1, NULL);
}

bool storey_is_open(const Storey *storey) {
    uint64_t open = 0;
    for (Along along = ALONG_X; along <= ALONG_Z; along++) {
        for (int i = 0; i < storey->line_count[along]; i++) {
            const Line *line = &storey->lines[along][i];
            open |= (line->low ^ line->high) & ~line->walls;
        }
    }
    return open != 0;
}
