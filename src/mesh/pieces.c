#include "mesh/pieces.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "building/space.h"
#include "mesh/facade.h"
#include "mesh/floor_faces.h"
#include "mesh/footprint.h"
#include "mesh/parts.h"
#include "mesh/trim.h"

#include <assert.h>
#include <string.h>

static bool is_box(const Building *building, const MeshOptions *options) {
    return options->detail == DETAIL_BOX &&
           (!building->edited ||
            (building->proxy && !building_has_gaps(building) && !options->unsealed));
}

// Boxes overlap, so unsealed ones are made from the outline instead, with flat walls.
static bool needs_plan(const Building *building, const MeshOptions *options) {
    return !building->footprint && (!is_box(building, options) || options->unsealed);
}

bool interior_for_mesh(const City *city, const Building *building, const MeshOptions *options,
                       Interior *interior) {
    if (options->detail == DETAIL_FULL) {
        return city_interior(city, building, interior);
    }
    if (!needs_plan(building, options)) {
        return true;
    }
    bool made = city_outline(city, building, &interior->plan);
    if (made && building->edited) { // which may show its rooms through a gap
        interior_from_plan(interior, building);
    }
    return made;
}

// The walk up a building, which keeps the two storeys around one level.
typedef struct StoreyMesher {
    Builder *builder;
    const Interior *interior;
    const Plan *plan;
    int floors;
    int pitched_below; // the first level whose roofs are flat
    bool cut;          // the top level is a cutaway's
    bool flat;         // windows are left to the material
    bool edited;       // so that it may have what the generator never makes
    Storey storeys[2];
    FacadeList below, above;
    Floor floor;
    Span finished; // storeys
} StoreyMesher;

static bool repeats_storey_below(const StoreyMesher *mesher, int index) {
    const Plan *plan = mesher->plan;
    return index > 0 && index < mesher->floors &&
           memcmp(plan_at(plan, index, 0, 0), plan_at(plan, index - 1, 0, 0),
                  plan_storey_size(plan)) == 0;
}

// Its floor is NULL when memory runs out.
static FloorMesher floor_mesher(StoreyMesher *mesher, int storey, bool cut) {
    Floor *floor = &mesher->floor;
    bool derived = interior_floor(mesher->interior, storey, floor);
    mesher->builder->out_of_memory |= !derived;
    return (FloorMesher){mesher->builder,
                         mesher->interior,
                         derived ? floor : NULL,
                         .axis = {1, 0},
                         .top = cut ? mesher->floors * CELL_METRES - floor->level : floor->ceiling,
                         .cut = cut};
}

static void add_finishes_and_trim(StoreyMesher *mesher, int storey, bool cut) {
    bool furnished = mesher->interior->building.look.furnished;
    bool wanted = furnished ? storey >= mesher->finished.first && storey < mesher->finished.end
                            : mesher->builder->trim;
    FloorMesher faces = wanted ? floor_mesher(mesher, storey, cut) : (FloorMesher){0};
    if (faces.floor && furnished) {
        add_room_linings(&faces, &mesher->floor);
    }
    if (faces.floor) {
        add_room_trim(&faces);
    }
}

// All that belongs to the storey below the level, but for facades merged over several storeys.
static void add_storey(StoreyMesher *mesher, const Level *level) {
    Builder *builder = mesher->builder;
    for (size_t i = 0; i < mesher->below.count; i++) {
        if (builder->merge != MERGE_FULL) {
            add_segments(builder, &mesher->below.items[i], level);
        }
        if (mesher->edited || level->cut) {
            add_facade_fittings(builder, &mesher->below.items[i], level);
        }
    }
    if (builder->interior) {
        add_partitions(builder, level);
        add_stairs(builder, level, mesher->plan);
        add_finishes_and_trim(mesher, level->index - 1, level->cut);
    }
    if (mesher->edited) {
        add_free_walls(builder, level);
    }
}

// Finishes the facades that end at the level. None goes on from the ground storey, whose material
// and windows are its own.
static void turn_facades(StoreyMesher *mesher, const Level *level) {
    Builder *builder = mesher->builder;
    builder->out_of_memory |= !facades_find(level->above, level->index, &mesher->above);
    if (level->index > 1) {
        facades_continue(&mesher->below, &mesher->above);
    }
    for (size_t i = 0; i < mesher->below.count; i++) {
        if (mesher->flat) {
            add_flat_facade(builder, &mesher->below.items[i], level);
        } else if (builder->merge == MERGE_FULL) {
            add_lattice(builder, &mesher->below.items[i], level);
        } else if (builder->seal) {
            add_backing(builder, &mesher->below.items[i], level);
        }
        if (builder->trim) {
            add_facade_trim(builder, &mesher->below.items[i], level);
        }
    }
    FacadeList spare = mesher->below;
    mesher->below = mesher->above;
    mesher->above = spare;
}

static void add_storeys(StoreyMesher *mesher) {
    Builder *builder = mesher->builder;
    Level level = {.above = &mesher->storeys[0]};
    storey_read(&mesher->storeys[0], mesher->plan, -1);
    for (; level.index <= mesher->floors; level.index++) {
        bool top = level.index == mesher->floors;
        bool repeats = repeats_storey_below(mesher, level.index);
        level.below = level.above;
        level.cut = top && mesher->cut;
        level.pitched = level.index < mesher->pitched_below;
        if (!repeats) {
            Storey *spare = &mesher->storeys[level.below == &mesher->storeys[0]];
            storey_read(spare, mesher->plan, top ? -1 : level.index);
            level.above = spare;
        }
        if (level.index > 0) {
            add_storey(mesher, &level);
        }
        if (!repeats || level.index == 1) {
            turn_facades(mesher, &level);
        }
        if (!level.cut && (!repeats || builder->interior || mesher->edited)) {
            add_slab(builder, &level);
            if (level.index > 0) {
                add_slab_edges(builder, &level);
            }
        }
    }
}

static bool plan_is_open(const Plan *plan) {
    Storey storey;
    for (int index = 0; index < plan->floors; index++) {
        storey_read(&storey, plan, index);
        if (storey_is_open(&storey)) {
            return true;
        }
    }
    return false;
}

// The highest roof over the room's cells, or 0 if an edit has left some of them without it.
static int plant_room_level(const Plan *plan, RoofStructure room) {
    for (int storey = plan->floors - 1; storey >= 0; storey--) {
        int carried = 0;
        for (int z = room.z0; z < room.z1; z++) {
            for (int x = room.x0; x < room.x1; x++) {
                carried += plan_cell(plan, storey, x, z) != CELL_OUTSIDE;
            }
        }
        if (carried > 0) {
            return carried == (room.x1 - room.x0) * (room.z1 - room.z0) ? storey + 1 : 0;
        }
    }
    return 0;
}

// Segments of one wall stay together where walls are drawn one by one. They can, because they only
// ever share edges with each other.
static int layer_of(PieceKind kind, Merge merge) {
    if (merge != MERGE_FULL && kind >= PIECE_PLINTH && kind <= PIECE_DOORWAY) {
        return kind < PIECE_PARTITION ? PIECE_PLINTH : PIECE_PARTITION;
    }
    return (int)kind;
}

// A stable counting sort of the pieces from `first` on, into drawing order.
static bool sort_layers(PieceList *pieces, size_t first, Merge merge) {
    size_t count = pieces->count - first;
    size_t ordered = 1;
    while (ordered < count &&
           pieces->items[first + ordered - 1].kind <= pieces->items[first + ordered].kind) {
        ordered++;
    }
    if (ordered >= count || !array_reserve(pieces, count)) {
        return ordered >= count;
    }
    Piece *sorted = pieces->items + first;
    const Piece *unsorted = memcpy(sorted + count, sorted, count * sizeof *sorted);
    size_t starts[PIECE_KINDS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[layer_of(unsorted[i].kind, merge) + 1]++;
    }
    for (int layer = 1; layer < PIECE_KINDS; layer++) {
        starts[layer] += starts[layer - 1];
    }
    size_t placed[PIECE_KINDS] = {0};
    for (size_t i = 0; i < count; i++) {
        int layer = layer_of(unsorted[i].kind, merge);
        Piece *piece = &sorted[starts[layer] + placed[layer]];
        *piece = unsorted[i];
        piece->starts_wall |= placed[layer]++ == 0;
    }
    return true;
}

static void add_plan(Builder *builder, const Building *building, const Interior *interior,
                     const MeshOptions *options, int limit) {
    const Plan *plan = &interior->plan;
    bool nave = options->detail == DETAIL_FULL && interior->hall;
    // A shell with a wall missing would show that it is hollow.
    builder->interior =
        !nave && (options->detail == DETAIL_FULL || (building->edited && plan_is_open(plan)));
    StoreyMesher mesher; // too large to clear for each building
    mesher.builder = builder;
    mesher.interior = interior;
    mesher.plan = plan;
    mesher.floor = (Floor){0};
    mesher.finished = options->inside.end > 0 ? options->inside : (Span){0, MAX_FLOORS};
    mesher.floors = min_int(plan->floors, limit);
    mesher.pitched_below = building->look.roof_shape == ROOF_FLAT ? 0 : limit;
    mesher.cut = nave ? interior_storeys_kept(interior, limit) == 1
                      : builder->interior && limit <= plan->floors;
    mesher.flat = is_box(building, options);
    mesher.edited = building->edited != NULL;
    mesher.below = mesher.above = (FacadeList){0};
    add_storeys(&mesher);
    FloorMesher hall = nave ? floor_mesher(&mesher, 0, mesher.cut) : (FloorMesher){0};
    if (hall.floor) {
        add_rooms(&hall);
    }
    floor_free(&mesher.floor);
    array_free(&mesher.below);
    array_free(&mesher.above);

    size_t walls_end = builder->pieces->count;
    if (building->look.roof_shape != ROOF_FLAT) {
        add_plan_roofs(builder, &building->look, plan, limit, !mesher.flat);
    }
    int room_level = plant_room_level(plan, building->look.roof);
    if (room_level > 0 && room_level < limit) {
        add_roof_structures(builder, building, room_level);
    }
    mark_roof(builder, walls_end);
}

static Placement building_placement(const Building *building) {
    Lot lot = building->lot;
    Placement placement = placement_at(lot.x % TILE_CELLS * CELL_CM + building->shift.x,
                                       lot.z % TILE_CELLS * CELL_CM + building->shift.z);
    PointXZ along = rotated(building_space(building).rotation, (PointXZ){1, 0});
    placement.direction[0] = (float)along.x;
    placement.direction[1] = (float)along.z;
    memcpy(placement.tint, COLOURS[building->look.colour].rgb, sizeof placement.tint);
    placement.order = building->order;
    placement.sink =
        (unsigned)min_int((int)(building_stature(building) * 100 / SINK_STEP_CM + 0.99), 0x3FF) &
        0x3FF;
    placement_raise(&placement, building_base_cm(building));
    return placement;
}

bool building_pieces(const Building *building, const Interior *interior, const MeshOptions *options,
                     PieceList *pieces, PlacementList *placements) {
    assert(options->detail != DETAIL_AUTO);
    Lot lot = building->lot;
    Builder builder = {
        .pieces = pieces,
        .placements = placements,
        .style = &STYLES[building->look.style],
        .merge = is_box(building, options) ? MERGE_FULL : options->merge,
        .trim = building->look.ornate && !options->bare && !is_box(building, options),
        .open_doors = options->open_doors,
        .own_lamps = options->with_furniture && building->look.furnished,
        .floors = building->footprint ? building->footprint->storeys : lot.floors,
        .seed = mix(building_id(building), 0),
        .seal = options->unsealed ? 0 : 1,
        .tile = {(uint16_t)(lot.x / TILE_CELLS), (uint16_t)(lot.z / TILE_CELLS)},
    };
    size_t first = pieces->count;
    int limit = options->storey_limit > 0 ? options->storey_limit : NO_STOREY_LIMIT;
    if (building->footprint) {
        add_footprint(&builder, building, interior, options, building_placement(building));
    } else {
        builder_place(&builder, building_placement(building));
        if (needs_plan(building, options)) {
            add_plan(&builder, building, interior, options, limit);
        } else {
            add_boxes(&builder, building, limit);
        }
    }
    if (building->foundation_dm > 0) {
        add_foundation(&builder, building, building_placement(building),
                       !is_box(building, options));
    }
    if (builder.trim) {
        Placement corner = building_placement(building);
        corner.x -= building->shift.x;
        corner.z -= building->shift.z;
        size_t before = pieces->count;
        add_roof_trim(&builder, building, corner, limit);
        mark_roof(&builder, before);
    }
    return !builder.out_of_memory && sort_layers(pieces, first, builder.merge);
}
