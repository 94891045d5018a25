#include "city/backdrop.h"

#include "city/avenues.h"

enum { FIELD_CELLS = 32, FIELD_BELT = 2 * FIELD_CELLS };

// In centimetres. Those along an avenue count from the edge of a junction.
enum {
    LINE_CM = 12,
    CENTRE_GAP_CM = 8, // from the middle to each of its two lines
    EDGE_GAP_CM = 14,
    DASH_CM = 300,
    LEAST_FOUR_LANES_CM = 1000,
    STRIPE_CM = 50,
    CROSSING_FROM_CM = 100,
    CROSSING_TO_CM = 400,
    STOP_LINE_FROM_CM = 530,
    STOP_LINE_TO_CM = 570,
};

CellRect ground_extent(const CityOptions *options) {
    return rect_grown((CellRect){0, 0, options->width, options->depth},
                      options->mapped ? 0 : FIELD_BELT);
}

typedef struct Backdrop {
    const CityOptions *options;
    CellRect cells;
    GroundRect wanted, map;
    Ground *ground;
    bool out_of_memory;
} Backdrop;

static GroundRect areas_shared(GroundRect a, GroundRect b) {
    return (GroundRect){max_int(a.x0, b.x0), max_int(a.z0, b.z0), min_int(a.x1, b.x1),
                        min_int(a.z1, b.z1)};
}

static void add_sheet(Backdrop *backdrop, GroundRect area, int y, Material material) {
    area = areas_shared(area, backdrop->wanted);
    if (area.x0 < area.x1 && area.z0 < area.z1) {
        backdrop->out_of_memory |= !pave_sheet(backdrop->ground, area, y, untinted(material));
    }
}

// An avenue beside one district.
typedef struct PaintedStretch {
    Backdrop *backdrop;
    bool along_z;
    int middle, half;
    Range across, along; // what is wanted; `across` counts from the middle
} PaintedStretch;

static void paint(const PaintedStretch *stretch, int side, int width, int from, int to) {
    int low = stretch->middle + side, high = low + width;
    int start = min_int(from, to), end = max_int(from, to);
    GroundRect area = stretch->along_z ? (GroundRect){low, start, high, end}
                                       : (GroundRect){start, low, end, high};
    add_sheet(stretch->backdrop, areas_shared(area, stretch->backdrop->map), LAYER_CM - KERB_CM,
              MATERIAL_MARKING);
}

// The first of `start`, `start + pitch` and so on that is within a pitch of what is wanted.
static int first_wanted(int start, int pitch, Range wanted) {
    return start + max_int(wanted.min - start, 0) / pitch * pitch;
}

// `away` is 1 or -1: the way from the junction along the stretch.
static void paint_crossing(const PaintedStretch *stretch, int junction, int away) {
    int half = stretch->half, first = STRIPE_CM / 2 - half / 100 * 100;
    for (int side = first_wanted(first, 2 * STRIPE_CM, stretch->across);
         side + STRIPE_CM <= half && side < stretch->across.max; side += 2 * STRIPE_CM) {
        paint(stretch, side, STRIPE_CM, junction + away * CROSSING_FROM_CM,
              junction + away * CROSSING_TO_CM);
    }
    paint(stretch, (away > 0) == stretch->along_z ? 0 : -half, half,
          junction + away * STOP_LINE_FROM_CM, junction + away * STOP_LINE_TO_CM);
}

static void paint_lines(const PaintedStretch *stretch, int from, int to, int first_dash) {
    int half = stretch->half;
    const int sides[] = {-half + EDGE_GAP_CM, -CENTRE_GAP_CM - LINE_CM, CENTRE_GAP_CM,
                         half - EDGE_GAP_CM - LINE_CM};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        paint(stretch, sides[i], LINE_CM, from, to);
    }
    for (int dash = first_wanted(first_dash, 2 * DASH_CM, stretch->along);
         2 * half >= LEAST_FOUR_LANES_CM && dash < min_int(to, stretch->along.max);
         dash += 2 * DASH_CM) {
        for (int side = -1; side <= 1 && dash + DASH_CM > from; side += 2) {
            paint(stretch, (side * half - LINE_CM) / 2, LINE_CM, max_int(dash, from),
                  min_int(dash + DASH_CM, to));
        }
    }
}

static void paint_stretch(const PaintedStretch *stretch, int from, int to, bool junction_before,
                          bool junction_after) {
    int start = from + junction_before * STOP_LINE_TO_CM,
        end = to - junction_after * STOP_LINE_TO_CM;
    if (start > end) {
        return;
    }
    if (junction_before) {
        paint_crossing(stretch, from, 1);
    }
    if (junction_after) {
        paint_crossing(stretch, to, -1);
    }
    paint_lines(stretch, start, end, from - stretch->half + DASH_CM / 2);
}

static void paint_avenues(Backdrop *backdrop, bool along_z) {
    const CityOptions *options = backdrop->options;
    CellRect cells = backdrop->cells;
    int breadth = options->width, length = options->depth, pitch = district_grid(options).pitch;
    if (!along_z) {
        cells = (CellRect){cells.z, cells.x, cells.depth, cells.width};
        breadth = options->depth;
        length = options->width;
    }
    int half = options->avenue * CELL_CM / 2;
    for (int i = max_int(cells.x, 0) / pitch;
         i < avenue_count(options, breadth) && i * pitch < cells.x + cells.width; i++) {
        int middle = (i * pitch + options->district - cells.x) * CELL_CM + half;
        PaintedStretch stretch = {backdrop,
                                  along_z,
                                  middle,
                                  half,
                                  {-middle, cells.width * CELL_CM - middle},
                                  {0, cells.depth * CELL_CM}};
        for (int j = max_int(cells.z, 0) / pitch;
             j * pitch < min_int(cells.z + cells.depth, length); j++) {
            int from = (j * pitch - cells.z) * CELL_CM;
            paint_stretch(&stretch, from, from + options->district * CELL_CM, j > 0,
                          j < avenue_count(options, length));
        }
    }
}

static void sow_fields(Backdrop *backdrop) {
    CellRect cells = backdrop->cells;
    for (int z = (cells.z + FIELD_BELT) / FIELD_CELLS * FIELD_CELLS - FIELD_BELT;
         z < cells.z + cells.depth; z += FIELD_CELLS) {
        for (int x = (cells.x + FIELD_BELT) / FIELD_CELLS * FIELD_CELLS - FIELD_BELT;
             x < cells.x + cells.width; x += FIELD_CELLS) {
            GroundRect field = area_of_cells(x - cells.x, z - cells.z, x - cells.x + FIELD_CELLS,
                                             z - cells.z + FIELD_CELLS);
            if (!areas_overlap(field, backdrop->map) &&
                cell_random(backdrop->options->seed, x, z) % 3 == 0) {
                add_sheet(backdrop, area_grown(field, -CELL_CM), LAYER_CM - KERB_CM,
                          MATERIAL_FIELD);
            }
        }
    }
}

bool lay_backdrop(const CityOptions *options, CellRect cells, Ground *ground) {
    if (options->mapped) {
        return true;
    }
    Backdrop backdrop = {
        options, cells, area_of_cells(0, 0, cells.width, cells.depth),
        area_of_cells(-cells.x, -cells.z, options->width - cells.x, options->depth - cells.z),
        .ground = ground};
    add_sheet(&backdrop, backdrop.map, -KERB_CM, MATERIAL_ASPHALT);
    add_sheet(&backdrop, backdrop.wanted, -KERB_CM, MATERIAL_GRASS);
    paint_avenues(&backdrop, true);
    paint_avenues(&backdrop, false);
    sow_fields(&backdrop);
    return !backdrop.out_of_memory;
}
