// A verge is a narrow island between an avenue and the road round a district's edge. It has gaps
// to drive through, and lamps and trees stand on it in turn.
#include "base/numbers.h"
#include "city/grid/site.h"
#include "city/lot_layout.h"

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

static bool add_island(const GroundSite *site, Verge verge, int from, int to) {
    // The verges along z have the corners. Those along x end at them, wherever there may be one.
    int from_cm = from * CELL_CM + (!verge.along_z && from == verge.start ? VERGE_CM : 0);
    int to_cm = to * CELL_CM - (!verge.along_z && to == verge.end ? VERGE_CM : 0);
    from_cm = max_int(from_cm, 0);
    to_cm = min_int(to_cm, TILE_CELLS * CELL_CM);
    GroundRect area = verge_area(verge, from_cm, to_cm);
    return from_cm >= to_cm || (pave_area(site->ground, area, untinted(MATERIAL_PAVING), NULL, 0) &&
                                (!site->fine || pave_kerbs(site->ground, area, NULL, 0)));
}

static bool add_islands(const GroundSite *site, Verge verge) {
    int gap = verge.start + GAP_START + max_int(-verge.start / GAP_SPACING - 1, 0) * GAP_SPACING;
    for (int from = verge.start; from < min_int(verge.end, TILE_CELLS); gap += GAP_SPACING) {
        int to = gap + GAP_CELLS < verge.end ? gap : verge.end;
        if (!add_island(site, verge, from, to)) {
            return false;
        }
        from = to + GAP_CELLS;
    }
    return true;
}

static bool add_prop(const GroundSite *site, Verge verge, int cell, bool is_lamp) {
    GroundRect foot = verge_area(verge, cell * CELL_CM, (cell + 1) * CELL_CM);
    Prop prop = {PROP_LAMP,      (foot.x0 + foot.x1) / 2, (foot.z0 + foot.z1) / 2,
                 LAMP_RADIUS_CM, LAMP_HEIGHT_CM,          0};
    if (!is_lamp) {
        uint64_t random = cell_random(site->options->seed, site->origin_x + prop.x / CELL_CM,
                                      site->origin_z + prop.z / CELL_CM);
        prop.kind = site_tree(site);
        prop.radius = pick(random, 220, MAX_OVERHANG_CM + VERGE_CM / 2);
        prop.height = pick(random >> 21, 700, 860);
        prop.random = random >> 40;
    }
    return array_push(&site->ground->props, prop);
}

static bool add_verge(const GroundSite *site, Verge verge) {
    int cell = verge.edge + min_int(verge.inward, 0);
    if (cell < 0 || cell >= TILE_CELLS) {
        return true;
    }
    bool has_islands = site->options->road > 1;
    bool has_trees = has_islands && site->options->avenue > 2;
    bool ok = !has_islands || add_islands(site, verge);
    int step = LAMP_SPACING / 2;
    int first = max_int(step - 1 - verge.start, 0) / step;
    for (int i = first; ok && verge.start + i * step < min_int(verge.end, TILE_CELLS); i++) {
        bool is_lamp = i % 2 == 0;
        if (is_lamp ? site->fine : has_trees) {
            ok = add_prop(site, verge, verge.start + i * step, is_lamp);
        }
    }
    return ok;
}

bool ground_verges(const GroundSite *site) {
    const CityOptions *options = site->options;
    if (options->district == 0 || options->avenue == 0) {
        return true;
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
            const bool on_avenue[4] = {x > 0, x + options->district<options->width, z> 0,
                                       z + options->district < options->depth};
            for (int side = 0; side < 4; side++) {
                if (on_avenue[side] && !add_verge(site, sides[side])) {
                    return false;
                }
            }
        }
    }
    return true;
}
