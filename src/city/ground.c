// A tile's ground: the source's site plan, with the stored buildings let into it, is built.
#include "city/state.h"

typedef struct StoredSite {
    const GroundQuery *query;
    SitePlan *plan;
    double pavement; // metres
} StoredSite;

// Never matches, so that it meets every entry.
static bool pave_round(void *context, const Stored *stored) {
    const StoredSite *site = context;
    const Building *building = &stored->building;
    if (stored->kind == STORED_PLAN) {
        PointCm corners[4];
        plan_turned_rect(site->plan, site->query, STORED_LAYER,
                         turned_rect_grown(lot_rect(building), site->pavement), corners);
        site_plan_clear(site->plan, corners);
        plan_ground_floor(site->plan, site->query, building);
    }
    return false;
}

static bool is_under_prop(void *context, const Stored *stored) {
    return stored_takes(stored, *(const TurnedRect *)context);
}

static void let_in_stored(const StoredSite *site) {
    const GroundQuery *query = site->query;
    CellRect tile = {query->tile_x * TILE_CELLS, query->tile_z * TILE_CELLS, TILE_CELLS,
                     TILE_CELLS};
    PropList *props = &site->plan->standing.props;
    size_t kept = 0;
    for (size_t i = 0; i < props->count; i++) {
        Prop prop = props->items[i];
        PointXZ foot = {tile.x * CELL_METRES + prop.x / 100.0,
                        tile.z * CELL_METRES + prop.z / 100.0};
        TurnedRect reach = rect_around(foot, max_real(prop.radius / 100.0, site->pavement));
        if (!entries_search(query->entries, turned_rect_cells(reach), is_under_prop, &reach)) {
            props->items[kept++] = prop;
        }
    }
    props->count = kept;
    if (site->plan->detail >= GROUND_COARSE) {
        entries_search(query->entries, rect_grown(tile, 1), pave_round, (void *)site);
    }
}

StreetGrid city_street_grid(const City *city) {
    const CitySource *source = &city->source;
    return source->rules->street_grid ? source->rules->street_grid(source)
                                      : (StreetGrid){.district = 1};
}

CellRect city_ground_extent(const City *city) {
    const CityOptions *options = city_options(city);
    return rect_grown((CellRect){0, 0, options->width, options->depth},
                      city->source.rules->street_grid ? FIELD_BELT_CELLS : 0);
}

// `cells` are in the city, and within the tile.
static SitePlan plan_site(City *city, TileSquare tile, CellRect cells, GroundDetail detail,
                          bool whole) {
    CitySource *source = &city->source;
    int x = cells.x - tile.x * TILE_CELLS, z = cells.z - tile.z * TILE_CELLS;
    SitePlan plan = {source->rules->layers, area_of_cells(x, z, x + cells.width, z + cells.depth),
                     detail, .whole = whole};
    if (whole && source->rules->street_grid) {
        StreetGrid grid = city_street_grid(city);
        plan_backdrop(&plan, &grid, (PointCm){tile.x * TILE_CM, tile.z * TILE_CM});
    }
    if (rects_overlap(cells, (CellRect){0, 0, source->options.width, source->options.depth})) {
        bool near_entries = entries_revision(&city->entries, tile.x, tile.z) != 0;
        GroundQuery query = {tile.x, tile.z, near_entries ? &city->entries : NULL};
        source->rules->plan_site(source, &query, &plan);
        if (near_entries) {
            let_in_stored(&(StoredSite){&query, &plan, city->limits.pavement_cm / 100.0});
        }
    }
    return plan;
}

static SitePlan plan_tile(City *city, int tile_x, int tile_z, GroundDetail detail) {
    TileSquare tile = {tile_x, tile_z, 1};
    return plan_site(city, tile, square_cells(city_options(city), tile), detail, false);
}

static bool lay_ground(SitePlan plan, Ground *ground) {
    bool built = build_ground(&plan, ground);
    site_plan_free(&plan);
    return built;
}

bool city_ground(City *city, int tile_x, int tile_z, GroundDetail detail, Ground *ground) {
    return lay_ground(plan_tile(city, tile_x, tile_z, detail), ground);
}

bool city_whole_ground(City *city, TileSquare tile, CellRect cells, Ground *ground) {
    return lay_ground(plan_site(city, tile, cells, GROUND_FINE, true), ground);
}

bool city_props(City *city, int tile_x, int tile_z, GroundDetail detail, PropList *props) {
    SitePlan plan = plan_tile(city, tile_x, tile_z, detail);
    bool listed = !plan.out_of_memory;
    for (size_t i = 0; listed && i < plan.standing.props.count; i++) {
        listed = array_push(props, plan.standing.props.items[i]);
    }
    site_plan_free(&plan);
    return listed;
}

bool tile_land_cover(City *city, int tile_x, int tile_z, LandCover *cover) {
    SitePlan plan = plan_tile(city, tile_x, tile_z, GROUND_FAR);
    bool built = build_land_cover(&plan, cover);
    site_plan_free(&plan);
    return built;
}
