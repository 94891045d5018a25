// A site plan from afar, as rectangles of whole cells. Rings are scan-converted first.
#include "ground/cell_rows.h"
#include "ground/site_plan.h"

#include <math.h>

// Rings are sampled in squares of this many cells, which halves the steps along a slanting edge.
enum { SAMPLE_CELLS = 2, SAMPLE_CM = SAMPLE_CELLS * CELL_CM, SAMPLES = TILE_CELLS / SAMPLE_CELLS };

static uint8_t nearest_cell(int cm) {
    return (uint8_t)clamp_int((cm + CELL_CM / 2 - 11) / CELL_CM, 0, TILE_CELLS);
}

static CoverRect cells_of_area(GroundRect area, TintedMaterial tinted) {
    return (CoverRect){nearest_cell(area.x0), nearest_cell(area.z0), nearest_cell(area.x1),
                       nearest_cell(area.z1), tinted};
}

static int samples_before(double cm) {
    return (int)clamp_real(ceil(cm / SAMPLE_CM - 0.5), 0, SAMPLES);
}

// Each edge flips all that lies to the east of it.
static void paint_ring(const PointCm *points, uint32_t count, CellRow rows[TILE_CELLS]) {
    CellRow flipped[SAMPLES] = {0};
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        PointCm a = points[before], b = points[i];
        int end = samples_before(max_int(a.z, b.z));
        for (int z = samples_before(min_int(a.z, b.z)); z < end; z++) {
            double x = lerp(a.x, b.x, ((z + 0.5) * SAMPLE_CM - a.z) / (b.z - a.z));
            CellRow east = row_span(samples_before(x) * SAMPLE_CELLS, TILE_CELLS);
            flipped[z] = (CellRow){flipped[z].low ^ east.low, flipped[z].high ^ east.high};
        }
    }
    for (int z = 0; z < TILE_CELLS; z++) {
        rows[z] = row_with(rows[z], flipped[z / SAMPLE_CELLS]);
    }
}

static void paint_rect(GroundRect area, CellRow rows[TILE_CELLS]) {
    CoverRect rect = cells_of_area(area, (TintedMaterial){0});
    for (int z = rect.z0; z < rect.z1; z++) {
        rows[z] = row_with(rows[z], row_span(rect.x0, rect.x1));
    }
}

// Moves the cells that a layer covers from `open` to `shown`.
static void paint_layer(const SitePlan *plan, int layer, CellRow *open, CellRow *shown) {
    CellRow rows[TILE_CELLS] = {0};
    if (layer == BASE_LAYER) {
        paint_rect(plan->frame, rows);
    }
    for (size_t i = 0; i < plan->shapes.count; i++) {
        const SiteShape *shape = &plan->shapes.items[i];
        if (shape->layer == layer && shape->count > 0) {
            paint_ring(plan->points.items + shape->first, shape->count, rows);
        } else if (shape->layer == layer) {
            paint_rect(shape->bounds, rows);
        }
    }
    for (int z = 0; z < TILE_CELLS; z++) {
        CellRow left = row_without(open[z], rows[z]);
        shown[z] = row_with(shown[z], row_without(open[z], left));
        open[z] = left;
    }
}

static bool add_painted(const SitePlan *plan, LandCover *cover) {
    CellRow open[TILE_CELLS] = {0}, (*shown)[TILE_CELLS] = calloc(LAYER_COUNT, sizeof *shown);
    int looks[LAYER_COUNT];
    site_plan_looks(plan, looks);
    paint_rect(plan->frame, open);
    bool added = shown != NULL;
    for (int i = LAYER_COUNT - 1; added && i >= 0; i--) {
        if (i != BASE_LAYER && !(plan->used >> i & 1)) {
            continue;
        }
        const GroundLayer *layer = site_layer(plan, i);
        paint_layer(plan, i, open, shown[looks[i]]);
        for (int z = 0; layer->role != LAYER_BACKDROP && looks[i] == i && z < TILE_CELLS; z++) {
            while (added && first_bit(shown[i][z]) < TILE_CELLS) {
                CoverRect rect = take_rectangle(shown[i], z);
                rect.tinted = layer->tinted;
                added = array_push(&cover->rects, rect);
            }
        }
    }
    free(shown);
    return added;
}

bool build_land_cover(SitePlan *plan, LandCover *cover) {
    CoverStrips spare = cover->strips;
    cover->strips = plan->strips;
    plan->strips = spare;
    cover->rects.count = 0;
    if (plan->has_rings || plan->layers[BASE_LAYER].role != LAYER_BACKDROP) {
        return add_painted(plan, cover) && !plan->out_of_memory;
    }
    site_plan_flatten(plan);
    bool added = true;
    for (size_t i = 0; added && i < plan->shapes.count; i++) {
        const SiteShape *shape = &plan->shapes.items[i];
        CoverRect rect = cells_of_area(shape->bounds, site_layer(plan, shape->layer)->tinted);
        added = rect.x0 >= rect.x1 || rect.z0 >= rect.z1 || array_push(&cover->rects, rect);
    }
    return added && !plan->out_of_memory;
}
