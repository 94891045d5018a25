#include "traffic/street_life.h"

#include "traffic/occupants.h"

// The squares wrap round a table that is wider than the usual ranges, so those in view are kept.
enum { SQUARE_CELLS = TILE_CELLS / 2, TABLE_SIDE = 32, TABLE = TABLE_SIDE * TABLE_SIDE };

struct HauntedSquare {
    CellRect cells;
    uint64_t revision; // of the haunts
    uint32_t seed;     // of who is in them
    ARRAY(Occupant) occupants;
};

typedef struct LifeSearch {
    StreetLife *life;
    const TrafficView *view;
    Frame *frame;
    HauntKind kind;
    double range;
    int planned;
    uint64_t *pending;
} LifeSearch;

static bool find_occupants(HauntedSquare *square, const City *city, HauntKind kind) {
    HauntList haunts = {0};
    array_free(&square->occupants);
    square->seed = city_options(city)->seed;
    bool found = city_haunts(city, kind, square->cells, &haunts);
    for (size_t i = 0; found && i < haunts.count; i++) {
        found = array_push(&square->occupants,
                           occupant_of(&haunts.items[i], kind, city_terrain(city), square->seed));
    }
    array_free(&haunts);
    return found;
}

// Where the haunts have outlived a reseed.
static void change_occupants(HauntedSquare *square, const City *city, HauntKind kind) {
    square->seed = city_options(city)->seed;
    for (size_t i = 0; i < square->occupants.count; i++) {
        Occupant *occupant = &square->occupants.items[i];
        *occupant = occupant_of(&occupant->haunt, kind, city_terrain(city), square->seed);
    }
}

static bool show_occupants(const LifeSearch *search, const HauntedSquare *square) {
    static const double SHADOW_REACH = 2;
    Frame *frame = search->frame;
    for (size_t i = 0; i < square->occupants.count; i++) {
        const Occupant *occupant = &square->occupants.items[i];
        Vec3 margin = {SHADOW_REACH, 0, SHADOW_REACH};
        Bounds bounds = {vec3_sub(occupant->bounds.min, margin),
                         vec3_add(occupant->bounds.max, margin)};
        int count = occupant_count(occupant, search->kind, frame->settings.traffic);
        if (count > 0 && is_in_sight(search->view, frame, &bounds, search->range)) {
            search->life->moving += search->kind == HAUNT_PARKING ? 0 : (size_t)count;
            if (!show_occupant(frame, occupant, search->kind, count)) {
                return false;
            }
        }
    }
    return true;
}

static bool show_square(LifeSearch *search, int x, int z) {
    enum { MOST_LIVE_PLANS = 2, TALLEST_MAST = 20 };
    const City *city = search->view->city;
    const CityOptions *options = city_options(city);
    CellRect cells = {x * SQUARE_CELLS, z * SQUARE_CELLS,
                      min_int(SQUARE_CELLS, options->width - x * SQUARE_CELLS),
                      min_int(SQUARE_CELLS, options->depth - z * SQUARE_CELLS)};
    Bounds bounds = {{cells.x * CELL_METRES, -2, cells.z * CELL_METRES},
                     {(cells.x + cells.width) * CELL_METRES,
                      search->kind == HAUNT_MOORING ? TALLEST_MAST : 0,
                      (cells.z + cells.depth) * CELL_METRES}};
    if (!may_show(search->view, search->frame, bounds, LONGEST_WALK / 2 + 3, search->range)) {
        return true;
    }
    HauntedSquare *square =
        &search->life
             ->squares[(int)search->kind * TABLE + z % TABLE_SIDE * TABLE_SIDE + x % TABLE_SIDE];
    uint64_t revision = traffic_revision(city, city_ground_epoch(city), cells);
    if (square->revision != revision || square->cells.x != cells.x || square->cells.z != cells.z) {
        if (search->view->live && search->planned++ >= MOST_LIVE_PLANS) {
            ++*search->pending;
            return true;
        }
        square->cells = cells;
        square->revision = 0;
        if (!find_occupants(square, city, search->kind)) {
            return false;
        }
        square->revision = revision;
    } else if (square->seed != options->seed) {
        change_occupants(square, city, search->kind);
    }
    return show_occupants(search, square);
}

bool street_life_select(StreetLife *life, const TrafficView *view, Frame *frame,
                        uint64_t *pending) {
    life->moving = 0;
    if (!shows_traffic(frame) || !city_has_haunts(view->city)) {
        return true;
    }
    life->squares =
        life->squares ? life->squares : calloc((size_t)HAUNT_KINDS * TABLE, sizeof *life->squares);
    const CityOptions *options = city_options(view->city);
    LifeSearch search = {life, view, frame, .pending = pending};
    bool shown = life->squares != NULL;
    for (; shown && search.kind < HAUNT_KINDS; search.kind++) {
        search.range = occupant_range(frame, search.kind);
        Range across = cells_within(frame->lens.eye.x, search.range + LONGEST_WALK, options->width);
        Range down = cells_within(frame->lens.eye.z, search.range + LONGEST_WALK, options->depth);
        for (int z = down.min / SQUARE_CELLS; down.min <= down.max && z <= down.max / SQUARE_CELLS;
             z++) {
            for (int x = across.min / SQUARE_CELLS;
                 shown && across.min <= across.max && x <= across.max / SQUARE_CELLS; x++) {
                shown = show_square(&search, x, z);
            }
        }
    }
    return shown;
}

void street_life_free(StreetLife *life) {
    for (int i = 0; life->squares && i < HAUNT_KINDS * TABLE; i++) {
        array_free(&life->squares[i].occupants);
    }
    free(life->squares);
    *life = (StreetLife){0};
}
