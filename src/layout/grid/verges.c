// A verge is a narrow island between an avenue and the road round a district's edge. It has gaps
// to drive through, and lamps and trees stand on it in turn.
#include "base/numbers.h"
#include "layout/grid/site.h"
#include "layout/lot_layout.h"

enum {
    VERGE_CM = 120,
    GAP_SPACING = 4 * LAMP_SPACING, // cells
    GAP_START = 2 * LAMP_SPACING + 1,
    GAP_CELLS = 2,
};

// One side of a district, in cells from the tile's corner.
typedef struct Verge {
    bool along_z;
    int edge, inward; // the line between it and the avenue, and 1 or -1 towards the district
    int start, end;   // of the district; either may be beyond the tile
} Verge;

static GroundRect verge_area(Verge verge, int from_cm, int to_cm) {
    int low = verge.edge * CELL_CM + min_int(verge.inward, 0) * VERGE_CM;
    return verge.along_z ? (GroundRect){low, from_cm, low + VERGE_CM, to_cm}
                         : (GroundRect){from_cm, low, to_cm, low + VERGE_CM};
}

static void add_islands(const GridSite *site, Verge verge) {
    int gap = verge.start + GAP_START + max_int(-verge.start / GAP_SPACING - 1, 0) * GAP_SPACING;
    for (int from = verge.start; from < min_int(verge.end, TILE_CELLS); gap += GAP_SPACING) {
        int to = gap + GAP_CELLS < verge.end ? gap : verge.end;
        // The verges along z have the corners. Those along x end at them, wherever there may be
        // one.
        int from_cm = from * CELL_CM + (!verge.along_z && from == verge.start ? VERGE_CM : 0);
        int to_cm = to * CELL_CM - (!verge.along_z && to == verge.end ? VERGE_CM : 0);
        site_plan_rect(site->plan, GRID_PAVEMENT, verge_area(verge, from_cm, to_cm));
        from = to + GAP_CELLS;
    }
}

static void add_tree(const GridSite *site, PointCm foot) {
    uint64_t random = cell_random(site->options->seed, site->origin_x + foot.x / CELL_CM,
                                  site->origin_z + foot.z / CELL_CM);
    site_plan_tree(site->plan, foot, pick(random, 220, MAX_OVERHANG_CM + VERGE_CM / 2),
                   pick(random >> 21, 700, 860), random >> 40);
}

static void add_verge(const GridSite *site, Verge verge) {
    bool has_islands = site->options->road > 1;
    if (has_islands) {
        add_islands(site, verge);
    }
    int step = LAMP_SPACING / 2;
    for (int i = max_int(step - 1 - verge.start, 0) / step;
         verge.start + i * step < min_int(verge.end, TILE_CELLS); i++) {
        int cell = verge.start + i * step;
        GroundRect place = verge_area(verge, cell * CELL_CM, (cell + 1) * CELL_CM);
        PointCm foot = {(place.x0 + place.x1) / 2, (place.z0 + place.z1) / 2};
        if (i % 2 == 0) {
            site_plan_lamp(site->plan, foot);
        } else if (has_islands && site->options->avenue > 2) {
            add_tree(site, foot);
        }
    }
}

void plan_verges(const GridSite *site) {
    const CityOptions *options = site->options;
    if (options->district == 0 || options->avenue == 0) {
        return;
    }
    int pitch = district_grid(options).pitch;
    int end_x = min_int(site->origin_x + TILE_CELLS, options->width);
    int end_z = min_int(site->origin_z + TILE_CELLS, options->depth);
    for (int z = site->origin_z / pitch * pitch; z < end_z; z += pitch) {
        for (int x = site->origin_x / pitch * pitch; x < end_x; x += pitch) {
            int x0 = x - site->origin_x;
            int z0 = z - site->origin_z;
            int x1 = min_int(x + options->district, options->width) - site->origin_x;
            int z1 = min_int(z + options->district, options->depth) - site->origin_z;
            const Verge sides[4] = {{true, x0, 1, z0, z1},
                                    {true, x1, -1, z0, z1},
                                    {false, z0, 1, x0, x1},
                                    {false, z1, -1, x0, x1}};
            const bool on_avenue[4] = {x != 0, x + options->district < options->width, z != 0,
                                       z + options->district < options->depth};
            for (int side = 0; side < 4; side++) {
                if (on_avenue[side]) {
                    add_verge(site, sides[side]);
                }
            }
        }
    }
}
