#include "layout/metro/blocks.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "layout/lot_layout.h"

enum { STREAM_DISTRICT = 100, STREAM_GREAT_PARK, STREAM_QUARTER, LANE_CELLS = 2 };

static CellRect district_cells(const Metro *metro, int i, int j) {
    DistrictGrid grid = district_grid(metro->options);
    int x = i * grid.pitch, z = j * grid.pitch;
    return (CellRect){x, z, min_int(grid.side, metro->options->width - x),
                      min_int(grid.side, metro->options->depth - z)};
}

static int cells_from_river(const Metro *metro, CityCell place) {
    int middle = river_middle_cm(metro, river_near(metro, place.z), place.x * CELL_CM);
    return metro->river_half > 0 ? abs(place.z - middle / CELL_CM) - metro->river_half
                                 : MAX_CITY_CELLS;
}

// Great parks lie within the town, with avenues all round them, so they cut nothing off.
static bool in_great_park(const Metro *metro, int i, int j) {
    enum { SPACING = 4, MOST_PITCH = 200 };
    int pitch = district_grid(metro->options).pitch;
    if (pitch > MOST_PITCH || (i % SPACING != 1 && i % SPACING != 2) ||
        (j % SPACING != 1 && j % SPACING != 2) ||
        mix(metro->stream + STREAM_GREAT_PARK, corner_id(i / SPACING, j / SPACING)) % 4 != 0) {
        return false;
    }
    CityCell middle = {(i / SPACING * SPACING + 2) * pitch, (j / SPACING * SPACING + 2) * pitch};
    if (middle.x + pitch >= metro->options->width || middle.z + pitch >= metro->options->depth) {
        return false;
    }
    Centre centre = metro_centre_of(metro, middle);
    return cells_from_river(metro, middle) > pitch * 5 / 2 &&
           cell_distance(middle, centre.at) > centre.core + pitch * 3 / 2 &&
           metro_zone(metro, middle) <= ZONE_SUBURB;
}

// Of its middle and the middles of its quarters.
static Zone densest_zone(const Metro *metro, CellRect cells) {
    Zone densest = metro_zone(metro, rect_middle(cells));
    for (int i = 0; i < 4; i++) {
        Zone zone = metro_zone(metro, (CityCell){cells.x + cells.width * (1 + i % 2 * 2) / 4,
                                                 cells.z + cells.depth * (1 + i / 2 * 2) / 4});
        densest = zone < densest ? zone : densest;
    }
    return densest;
}

static bool is_country(const Metro *metro, int i, int j) {
    CellRect cells = district_cells(metro, i, j);
    return i < 0 || j < 0 || cells.width <= 0 || cells.depth <= 0 ||
           (densest_zone(metro, cells) >= ZONE_FIELD && !in_great_park(metro, i, j));
}

// A great park takes its inner avenues. In the country the avenues along x end, and those along z,
// which all lead to a bridge, narrow to lanes.
static CellRect open_ground(const Metro *metro, const District *district) {
    const CityOptions *options = metro->options;
    CellRect ground = district->cells;
    int i = district->i, j = district->j;
    if (district->use == DISTRICT_PARK) {
        ground.width += i % 2 * options->avenue;
        ground.depth += j % 2 * options->avenue;
    } else if (district->use == DISTRICT_COUNTRY) {
        int verge = max_int(options->avenue - LANE_CELLS, 0) / 2;
        int before = i > 0 && is_country(metro, i - 1, j) ? verge : 0;
        ground.x -= before;
        ground.width += before + (is_country(metro, i + 1, j) ? verge : 0);
        ground.depth += is_country(metro, i, j + 1) ? options->avenue : 0;
    }
    ground.width = min_int(ground.width, options->width - ground.x);
    ground.depth = min_int(ground.depth, options->depth - ground.z);
    return ground;
}

static int lots_along(int cells, int road, int wanted) {
    int room = cells - road, pitch = wanted + road;
    return room > road ? max_int((room + pitch / 2) / pitch, 1) : 0;
}

District metro_district(const Metro *metro, int i, int j) {
    District district = {i, j, district_cells(metro, i, j), .road = metro->options->road,
                         .random = mix(metro->stream + STREAM_DISTRICT, corner_id(i, j))};
    Zone zone = densest_zone(metro, district.cells);
    int width = 22, depth = 22;
    if (in_great_park(metro, i, j)) {
        district.use = DISTRICT_PARK;
        width = depth = 50;
    } else if (zone >= ZONE_FIELD) {
        district.use = DISTRICT_COUNTRY;
        width = pick(district.random, 30, 60);
        depth = pick(district.random >> 21, 30, 60);
    } else if (zone == ZONE_OLD_TOWN) {
        depth = 18;
    } else if (zone > ZONE_MID_RISE) {
        *(district.random >> 63 ? &width : &depth) = zone == ZONE_TERRACES ? 31 : 47;
    }
    district.road = district.use == DISTRICT_TOWN ? district.road : 0;
    district.staggered = zone == ZONE_OLD_TOWN || district.use == DISTRICT_COUNTRY;
    district.jitter = district.use == DISTRICT_COUNTRY ? 8 : district.staggered ? 4 : 0;
    district.columns = lots_along(district.cells.width, district.road, width);
    district.rows = district.columns ? lots_along(district.cells.depth, district.road, depth) : 0;
    district.ground = open_ground(metro, &district);
    return district;
}

// Where lot n starts, from the district's side; it ends a road before the next.
static int lot_start(int n, int count, int cells, int road, int jitter, uint64_t random) {
    int room = cells - road;
    jitter = n == 0 || n == count || jitter == 0 ? 0 : min_int(jitter, (room / count - road) / 4);
    return road + n * room / count + (jitter ? pick(mix(random, (uint64_t)n), -jitter, jitter) : 0);
}

CellRect district_lot(const District *district, int column, int row) {
    CellRect cells = district->cells;
    int road = district->road, x[2], z[2];
    uint64_t across = mix(district->random, district->staggered ? (uint64_t)row : 0);
    for (int end = 0; end < 2; end++) {
        x[end] =
            lot_start(column + end, district->columns, cells.width, road, district->jitter, across);
        z[end] = lot_start(row + end, district->rows, cells.depth, road, district->jitter / 2,
                           district->random);
    }
    return (CellRect){cells.x + x[0], cells.z + z[0], x[1] - x[0] - road, z[1] - z[0] - road};
}

// The lot, grown to the sides of `outer` where it is the district's first or last.
static CellRect grown_to(const District *district, CellRect lot, int column, int row,
                         CellRect outer) {
    int x0 = column == 0 ? outer.x : lot.x, z0 = row == 0 ? outer.z : lot.z;
    int x1 = column + 1 == district->columns ? outer.x + outer.width : lot.x + lot.width;
    int z1 = row + 1 == district->rows ? outer.z + outer.depth : lot.z + lot.depth;
    return (CellRect){x0, z0, x1 - x0, z1 - z0};
}

// What a block and its share of the streets cover. Together these tile the city.
static CellRect catchment(const Metro *metro, const District *district, CellRect lot, int column,
                          int row) {
    CellRect all = district->cells;
    lot.width += district->road;
    lot.depth += district->road;
    all.width += metro->options->avenue;
    all.depth += metro->options->avenue;
    return grown_to(district, lot, column, row, all);
}

static void choose_use(const Metro *metro, const District *district, int column, int row,
                       CityBlock *block) {
    CityCell middle = rect_middle(block->lot);
    block->zone = district->use == DISTRICT_PARK ? ZONE_PARK : metro_zone(metro, middle);
    block->landmark = NO_LANDMARK;
    if (district->use != DISTRICT_TOWN) {
        block->zone = zone_is_open(block->zone) ? block->zone : ZONE_FIELD;
        return;
    }
    Centre centre = metro_centre_of(metro, middle);
    CellRect own = catchment(metro, district, block->lot, column, row);
    bool central =
        rects_overlap(own, rect_grown((CellRect){centre.at.x, centre.at.z, 1, 1}, centre.core));
    for (int i = LANDMARKS; central && i-- > 0;) {
        if (rect_holds(own, centre_landmark(&centre, i).at)) {
            block->landmark = i;
            block->zone = ZONE_DOWNTOWN;
        }
    }
    centre.old_town.z -= centre.core / 4;
    bool in_town = block->zone > ZONE_DOWNTOWN && block->zone <= ZONE_TERRACES;
    block->square = in_town && (rect_holds(own, centre.old_town) ||
                                block->random % (block->zone == ZONE_OLD_TOWN ? 13 : 37) == 0);
}

// Of the two sides of a river, the site keeps the one where it has more room.
static void keep_from_river(const Metro *metro, CityBlock *block) {
    CellRect ground = block->ground, *site = &block->site;
    int near = ground.width + ground.depth + 16;
    CityCell middle = rect_middle(ground);
    Range course = river_course(metro, river_near(metro, middle.z));
    if (middle.z < course.min - near || middle.z > course.max + near ||
        cells_from_river(metro, middle) > near) {
        return;
    }
    int river = river_near(metro, ground.z), corridor = river_corridor_cm(metro);
    Range middles =
        river_middles_cm(metro, river, ground.x * CELL_CM, (ground.x + ground.width) * CELL_CM);
    int north = (middles.min - corridor) / CELL_CM, south = (middles.max + corridor) / CELL_CM + 1;
    block->by_river = ground.z < south && ground.z + ground.depth > north;
    if (block->by_river) {
        int before = min_int(north - 1 - site->z, site->depth);
        int after = min_int(site->z + site->depth - south - 1, site->depth);
        site->z += before >= after ? 0 : site->depth - max_int(after, 0);
        site->depth = max_int(max_int(before, after), 0);
    }
}

// Parks and fields that are side by side have no street between them.
static int street_taken(const Metro *metro, const District *district, int column, int row,
                        Zone zone) {
    if (!zone_is_open(zone) || district->road == 0 || column + 1 == district->columns) {
        return 0;
    }
    CityBlock next = {.lot = district_lot(district, column + 1, row)};
    choose_use(metro, district, column + 1, row, &next);
    return zone_is_open(next.zone) ? district->road : 0;
}

static CellRect block_ground(const Metro *metro, const District *district, CellRect lot, int column,
                             int row) {
    bool has_verges = metro->options->avenue > 0 && metro->options->district > 0;
    return has_verges ? grown_to(district, lot, column, row, district->ground) : lot;
}

CityBlock district_block(const Metro *metro, const District *district, int column, int row) {
    enum { QUARTER_CELLS = 150 };
    CellRect lot = district_lot(district, column, row);
    CityBlock block = {.lot = lot,
                       .ground = block_ground(metro, district, lot, column, row),
                       .random = mix(district->random, corner_id(column, row + 1))};
    choose_use(metro, district, column, row, &block);
    block.ground.width += street_taken(metro, district, column, row, block.zone);
    block.site = rect_grown(block.lot, -1);
    block.sloping = metro->options->hills > 0;
    keep_from_river(metro, &block);
    CityCell middle = rect_middle(block.lot);
    block.palette = (uint8_t)mix(metro->stream + STREAM_QUARTER,
                                 corner_id(middle.x / QUARTER_CELLS, middle.z / QUARTER_CELLS));
    return block;
}

// The lots along one axis whose ground may reach cells `from` to `to`, counted from the district.
static Range lots_reaching(int from, int to, int count, int cells) {
    return (Range){clamp_int(from * count / cells - 1, 0, count - 1),
                   clamp_int(to * count / cells + 1, 0, count - 1)};
}

static bool visit_district(const Metro *metro, const District *district, CellRect cells,
                           BlockVisitor visit, void *context) {
    int x = cells.x - district->cells.x, z = cells.z - district->cells.z;
    Range columns = lots_reaching(x, x + cells.width, district->columns, district->cells.width);
    Range rows = lots_reaching(z, z + cells.depth, district->rows, district->cells.depth);
    for (int row = rows.min; district->rows > 0 && row <= rows.max; row++) {
        for (int column = columns.min; column <= columns.max; column++) {
            CellRect ground =
                block_ground(metro, district, district_lot(district, column, row), column, row);
            ground.width += district->road;
            if (!rects_overlap(ground, cells)) {
                continue;
            }
            CityBlock block = district_block(metro, district, column, row);
            if (!visit(context, district, &block)) {
                return false;
            }
        }
    }
    return true;
}

bool metro_visit_blocks(const Metro *metro, CellRect cells, BlockVisitor visit, void *context) {
    const CityOptions *options = metro->options;
    Metro nearby = *metro;
    metro_focus(&nearby, rect_middle(cells));
    int pitch = district_grid(options).pitch;
    int last_x = min_int(cells.x + cells.width + options->avenue / 2, options->width) - 1;
    int last_z = min_int(cells.z + cells.depth, options->depth) - 1;
    for (int j = max_int(cells.z, 0) / pitch; j <= last_z / pitch; j++) {
        for (int i = max_int(cells.x, 0) / pitch; i <= last_x / pitch; i++) {
            District district = metro_district(&nearby, i, j);
            if (!visit_district(&nearby, &district, cells, visit, context)) {
                return false;
            }
        }
    }
    return true;
}

CellRect rect_from_front(CellRect rect, Facing front, FrontSpan span) {
    int length = span.u1 - span.u0, depth = span.v1 - span.v0;
    bool from_high_side = front == FACING_POS_X || front == FACING_POS_Z;
    int away = from_high_side ? front_depth(rect, front) - span.v1 : span.v0;
    return front >= FACING_POS_Z ? (CellRect){rect.x + span.u0, rect.z + away, length, depth}
                                 : (CellRect){rect.x + away, rect.z + span.u0, depth, length};
}
