// Doors shut behind the eye and glass is opaque from outside, so from within a building portal
// culling leaves a room or two. From without, furniture shows only where walls are cut away.
#include "view/furnished.h"

#include "base/clock.h"
#include "base/hash.h"

#include <string.h>

static const double LEAST_CELL_PIXELS = 12; // a chair is two pixels wide
static const double STAIRS_SIGHT = 6;       // metres, within which other storeys show by the well
static const double LIVE_MS = 4;
enum { SPARE_BUILDINGS = 16 };

typedef struct FurnitureSearch {
    FurnishedView *view;
    const City *city;
    const Viewpoint *viewpoint;
    Frame *frame;
    double range; // of the furniture of buildings that are open to view
    double deadline_ms;
    uint64_t pending;
    bool failed;

    // The building in hand.
    FurnishedBuilding *kept;
    BuildingSpace space;
    Vec3 eye; // in its own space
    bool eye_indoors;
} FurnitureSearch;

static void free_building(FurnishedBuilding *kept) {
    interior_free(&kept->interior);
    for (int i = 0; i < KEPT_STOREYS; i++) {
        furnished_floor_free(&kept->storeys[i]);
    }
}

static void drop_unused(FurnishedView *view) {
    size_t kept = 0;
    for (size_t i = 0; i < view->buildings.count; i++) {
        FurnishedBuilding *building = &view->buildings.items[i];
        if (building->last_frame == view->frames || view->buildings.count <= SPARE_BUILDINGS) {
            view->buildings.items[kept++] = *building;
        } else {
            free_building(building);
        }
    }
    view->buildings.count = kept;
}

// False if there is no time for it, or no memory.
static bool take_building(FurnitureSearch *search, const Building *building, bool urgent) {
    FurnishedView *view = search->view;
    uint64_t key = mix(mix(city_epoch(search->city), building_id(building)), building->revision);
    key = mix(key, corner_id(building->lot.x, building->lot.z));
    size_t i = 0;
    while (i < view->buildings.count && view->buildings.items[i].key != key) {
        i++;
    }
    if (i == view->buildings.count) {
        if (!urgent && clock_ms() > search->deadline_ms) {
            return false;
        }
        FurnishedBuilding made = {.key = key};
        if (!city_interior(search->city, building, &made.interior) ||
            !array_push(&view->buildings, made)) {
            free_building(&made);
            search->failed = true;
            return false;
        }
    }
    search->kept = &view->buildings.items[i];
    search->kept->last_frame = view->frames;
    search->kept->interior.building = *building; // whose tile may have been laid out again
    search->space = building_space(building);
    search->eye_indoors = false;
    search->eye = point_from_world(&search->space, search->viewpoint->cull_lens.eye);
    return true;
}

static const FurnishedFloor *take_storey(FurnitureSearch *search, int index) {
    static const FurnishedFloor NONE;
    FurnishedBuilding *kept = search->kept;
    if (index < 0 || index >= kept->interior.storeys) {
        return &NONE;
    }
    FurnishedFloor *storey = &kept->storeys[index % KEPT_STOREYS];
    bool *made = &kept->made[index % KEPT_STOREYS];
    if (!*made || storey->floor.storey != index) {
        *made = furnished_floor_make(&kept->interior, index, storey);
        search->failed |= !*made;
    }
    return *made ? storey : &NONE;
}

static PointXZ eye_place(const FurnitureSearch *search) {
    return (PointXZ){search->eye.x, search->eye.z};
}

static bool start_rooms(FurnitureSearch *search, const Floor *floor, bool all) {
    FurnishedView *view = search->view;
    view->seen_rooms.count = 0;
    search->failed |= !array_reserve(&view->seen_rooms, floor->rooms.count + 1) ||
                      !array_reserve(&view->is_seen, floor->rooms.count + 1);
    if (!search->failed) {
        memset(view->is_seen.items, all, floor->rooms.count + 1);
    }
    return !search->failed;
}

// The open air counts as a room too, before the first.
static bool *seen_flag(const FurnishedView *view, int room) {
    return &view->is_seen.items[room - NO_ROOM];
}

static void see_room(FurnishedView *view, int room) {
    if (!*seen_flag(view, room)) {
        *seen_flag(view, room) = true;
        view->seen_rooms.items[view->seen_rooms.count++] = room;
    }
}

// From the rooms that are seen so far, and through every door that is ajar.
static void look_through_openings(FurnitureSearch *search, const FurnishedFloor *storey,
                                  bool doors) {
    FurnishedView *view = search->view;
    const Floor *floor = &storey->floor;
    for (size_t i = 0; doors && i < storey->furnishing.pieces.count; i++) {
        const Furniture *door = &storey->furnishing.pieces.items[i];
        if (door->kind == FURNITURE_DOOR &&
            door_openness(&storey->furnishing, door, eye_place(search)) > 0) {
            see_room(view, door->room);
            see_room(view, door->beyond);
        }
    }
    for (size_t next = 0; next < view->seen_rooms.count; next++) {
        int room = view->seen_rooms.items[next];
        for (int w = 0; room != NO_ROOM && w < floor->rooms.items[room].wall_count; w++) {
            const FloorWall *wall = &floor->walls.items[floor->rooms.items[room].first_wall + w];
            for (int i = 0; !wall->external && i < wall->opening_count; i++) {
                const WallOpening *opening = wall_opening(floor, wall, i);
                if (opening->kind != OPENING_DOOR) {
                    see_room(view, opening->beyond);
                }
            }
        }
    }
}

// `visited` is whether the eye is on this storey, and `cut` whether its ceiling is gone.
static void show_rooms(FurnitureSearch *search, const FurnishedFloor *storey, bool visited,
                       bool cut) {
    const FurnishedView *view = search->view;
    for (size_t i = 0; i < storey->furnishing.pieces.count && !search->failed; i++) {
        const Furniture *piece = &storey->furnishing.pieces.items[i];
        bool is_door = piece->kind == FURNITURE_DOOR;
        if ((!*seen_flag(view, piece->room) && !(is_door && *seen_flag(view, piece->beyond))) ||
            (cut && FURNITURE[piece->kind].mount == MOUNT_CEILING)) {
            continue;
        }
        double openness =
            visited ? door_openness(&storey->furnishing, piece, eye_place(search)) : 0;
        ModelInstance instance =
            furniture_instance(piece, openness, &search->space, storey->floor.level);
        instance.indoors = !is_door || piece->beyond != NO_ROOM || search->eye_indoors;
        search->failed = !frame_add_model(search->frame, &instance, SHADOW_NONE);
    }
}

static void light_storey(FurnitureSearch *search, const FurnishedFloor *storey) {
    FurnishedView *view = search->view;
    Frame *frame = search->frame;
    uint64_t key = mix(search->kept->key, (uint64_t)storey->floor.storey) | 1;
    if (view->light_key != key) {
        search->failed |= !bake_room_light(storey, &view->light);
        view->light_key = search->failed ? 0 : key;
    }
    bool sunny = frame->cascades.count > 0;
    search->failed |= sunny && !update_sun_map(storey, &search->space, key, frame, &view->sun);
    Vec3 corner = {view->light.corner.x, storey->floor.level, view->light.corner.z};
    frame->indoors = (Indoors){&view->light,
                               key,
                               point_to_world(&search->space, corner),
                               search->space.rotation,
                               storey->floor.height,
                               sunny ? &view->sun : NULL};
}

static int storey_of_eye(const FurnitureSearch *search) {
    const Interior *interior = &search->kept->interior;
    double storey = floor((search->eye.y - interior->bottom) / interior->storey_height);
    return (int)clamp_real(storey, -2, MAX_FLOORS + 1);
}

// The storey below or above the eye's shows only by a stairwell, or by its entrances.
static void show_storey_beside(FurnitureSearch *search, int index, bool by_stairs) {
    if (!by_stairs && (index != search->kept->interior.entrance_storey || search->eye_indoors)) {
        return;
    }
    const FurnishedFloor *storey = take_storey(search, index);
    const FloorStairs *stairs = floor_stairs_at(&storey->floor, eye_place(search), STAIRS_SIGHT);
    if (start_rooms(search, &storey->floor, false)) {
        see_room(search->view, stairs ? stairs->room : NO_ROOM);
        see_room(search->view, NO_ROOM);
        look_through_openings(search, storey, false);
        show_rooms(search, storey, false, false);
    }
}

// Of the storeys under `end`. An entrance may lie lower than the first floor.
static void show_from_near(FurnitureSearch *search, int end) {
    FurnishedView *view = search->view;
    int own = storey_of_eye(search);
    own = own < 0 && search->kept->interior.building.footprint ? 0 : own;
    const FurnishedFloor *storey = take_storey(search, own < end ? own : -1);
    const Floor *floor = &storey->floor;
    if (!start_rooms(search, floor, false)) {
        return;
    }
    int room = floor_room_at(floor, eye_place(search));
    search->eye_indoors = room != NO_ROOM;
    see_room(view, room);
    see_room(view, NO_ROOM); // for the entrances' leaves
    look_through_openings(search, storey, true);
    show_rooms(search, storey, true, false);
    if (view->seen_rooms.count > 1 && end == search->kept->interior.storeys && !search->failed) {
        light_storey(search, storey);
    }
    const FloorStairs *stairs = floor_stairs_at(floor, eye_place(search), STAIRS_SIGHT);
    bool by_stairs = stairs && *seen_flag(view, stairs->room);
    for (int index = own - 1; index <= own + 1 && index < end; index += 2) {
        show_storey_beside(search, index, by_stairs);
    }
}

static void show_whole_storey(FurnitureSearch *search, int index, bool cut) {
    const FurnishedFloor *storey = take_storey(search, index);
    if (start_rooms(search, &storey->floor, true)) {
        show_rooms(search, storey, index == storey_of_eye(search), cut);
    }
}

static void show_building(FurnitureSearch *search, const VisibleBuilding *seen) {
    const Interior *interior = &search->kept->interior;
    int storeys = interior->storeys, kept = interior_storeys_kept(interior, seen->storey_limit);
    if (kept <= storeys) {
        storeys = kept - 1;
        show_whole_storey(search, storeys, true);
    }
    if (seen->visited) {
        show_from_near(search, storeys);
    } else if (building_has_gaps(seen->building)) {
        int lowest =
            clamp_int(storey_of_eye(search) - 1, 0, max_int(storeys - KEPT_STOREYS + 1, 0));
        for (int index = lowest; index < min_int(lowest + KEPT_STOREYS - 1, storeys); index++) {
            show_whole_storey(search, index, false);
        }
    }
}

static void consider_building(FurnitureSearch *search, const VisibleBuilding *seen) {
    const Building *building = seen->building;
    if (seen->detail != DETAIL_FULL || !building->look.furnished || search->failed) {
        return;
    }
    bool open = seen->storey_limit > 0 || building_has_gaps(building);
    if (seen->visited || (open && seen->visible && seen->distance < search->range)) {
        search->failed = !furniture_models();
        if (!search->failed && take_building(search, building, seen->visited)) {
            show_building(search, seen);
        } else {
            search->pending++;
        }
    }
}

// The selection lists no buildings of a tile that is drawn whole.
static void consider_whole_tile(FurnitureSearch *search, const Tile *tile) {
    const Viewpoint *viewpoint = search->viewpoint;
    DetailRanges ranges = detail_ranges(viewpoint);
    for (const Building *at = tile->buildings; at < tile->buildings + tile->count; at++) {
        if (at->look.furnished) {
            VisibleBuilding seen = {at, building_bounds(at), .at_rest = true};
            seen.distance = bounds_distance(&seen.bounds, viewpoint->cull_lens.eye);
            seen.visible = frustum_touches(&search->frame->cull_frustum, &seen.bounds);
            choose_detail(&seen, viewpoint, &ranges);
            consider_building(search, &seen);
        }
    }
}

bool select_furniture(FurnishedView *view, const City *city, const Selection *selection,
                      const Viewpoint *viewpoint, Frame *frame, uint64_t *pending) {
    FurnitureSearch search = {view,
                              city,
                              viewpoint,
                              frame,
                              .range = CELL_METRES * viewpoint->cull_lens.focal / LEAST_CELL_PIXELS,
                              .deadline_ms = viewpoint->live ? clock_ms() + LIVE_MS : INFINITY};
    frame->indoors = (Indoors){0};
    view->frames++;
    for (size_t t = 0; frame->appearing.animate == ANIMATE_NONE && t < selection->tiles.count;
         t++) {
        const SeenTile *tile = &selection->tiles.items[t];
        if (!tile->tile ||
            bounds_distance(&tile->bounds, viewpoint->cull_lens.eye) > search.range) {
            continue;
        }
        if (tile->whole && viewpoint->settings->strategy.detail == DETAIL_FULL) {
            consider_whole_tile(&search, tile->tile);
        }
        for (size_t i = 0; i < tile->building_count; i++) {
            consider_building(&search, &selection->buildings.items[tile->first_building + i]);
        }
    }
    drop_unused(view);
    *pending += search.pending;
    return !search.failed;
}

void furnished_view_free(FurnishedView *view) {
    for (size_t i = 0; i < view->buildings.count; i++) {
        free_building(&view->buildings.items[i]);
    }
    array_free(&view->buildings);
    array_free(&view->light.texels);
    model_list_free(&view->sun.casters);
    array_free(&view->seen_rooms);
    array_free(&view->is_seen);
}
