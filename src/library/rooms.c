// Any building's rooms, as polygons in the city.
#include "building/interior.h"
#include "library/library.h"

typedef struct RoomVisit {
    citymark_room_shape_visitor visit;
    void *context;
    bool stopped;
    Interior interior;
    Floor floor;
    ARRAY(PointXZ) corners;
    ARRAY(size_t) ring_ends;
} RoomVisit;

static_assert(sizeof(PointXZ) == 2 * sizeof(double), "corners are handed over as they are");

// These two are false when memory runs out.
static bool visit_room(RoomVisit *visit, const FloorRoom *room, int part) {
    const Floor *floor = &visit->floor;
    BuildingSpace space = building_space(&visit->interior.building);
    visit->corners.count = visit->ring_ends.count = 0;
    for (int i = room->first_wall; i < room->first_wall + room->wall_count; i++) {
        const FloorWall *wall = &floor->walls.items[i];
        Vec3 corner = point_to_world(&space, (Vec3){wall->from.x, 0, wall->from.z});
        if (!array_push(&visit->corners, (PointXZ){corner.x, corner.z}) ||
            (wall->next <= i && !array_push(&visit->ring_ends, visit->corners.count))) {
            return false;
        }
    }
    Vec3 middle = point_to_world(&space, (Vec3){room->middle.x, floor->level, room->middle.z});
    citymark_room_shape shape = {.part = part,
                                 .storey = floor->storey,
                                 .inside = {middle.x, middle.y, middle.z},
                                 .height = floor->ceiling,
                                 .area = room->area,
                                 .corners = (const double(*)[2])visit->corners.items,
                                 .ring_ends = visit->ring_ends.items,
                                 .ring_count = visit->ring_ends.count};
    visit->stopped = !visit->visit(visit->context, &shape);
    return true;
}

static bool visit_part(RoomVisit *visit, const City *city, const Building *building, int part) {
    bool made = city_interior(city, building, &visit->interior);
    for (int storey = 0; made && !visit->stopped && storey < visit->interior.storeys; storey++) {
        made = interior_floor(&visit->interior, storey, &visit->floor);
        for (size_t i = 0; made && !visit->stopped && i < visit->floor.rooms.count; i++) {
            made = visit_room(visit, &visit->floor.rooms.items[i], part);
        }
    }
    return made;
}

bool citymark_city_visit_rooms(const citymark_city *city, const char *id,
                               citymark_room_shape_visitor visit, void *context,
                               citymark_error *error) {
    Error cause = {0};
    BuildingList pieces = {0};
    RoomVisit state = {visit, context, .stopped = false};
    bool visited = find_pieces(city, id, &pieces, &cause);
    for (size_t i = 0; visited && !state.stopped && i < pieces.count; i++) {
        visited =
            visit_part(&state, city_of(city), &pieces.items[i], (int)i) || fail_memory(&cause);
    }
    interior_free(&state.interior);
    floor_free(&state.floor);
    array_free(&state.corners);
    array_free(&state.ring_ends);
    array_free(&pieces);
    return report(visited, &cause, error);
}
