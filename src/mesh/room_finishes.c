// The floors, walls and ceilings of rooms, each in the finish that suits its purpose.
#include "furniture/purposes.h"
#include "mesh/floor_faces.h"

static const double LINING = 0.01; // metres

// The rooms of a storey share their few tints, and a plan's storeys do too.
static Material take_finish(Builder *builder, uint32_t plain, TintedMaterial finish) {
    enum { RECENT = 24 };
    builder->placement = plain;
    if (!MATERIALS[finish.material].tinted || builder->out_of_memory) {
        return finish.material;
    }
    Placement tinted = builder_placement(builder);
    memcpy(tinted.tint, finish.tint, sizeof tinted.tint);
    const PlacementList *known = builder->placements;
    for (size_t i = known->count; i > plain && i + RECENT > known->count; i--) {
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only like bits need to match
        if (memcmp(&known->items[i - 1], &tinted, sizeof tinted) == 0) {
            builder->placement = (uint32_t)i - 1;
            return finish.material;
        }
    }
    builder_place(builder, tinted);
    return finish.material;
}

static void add_room_surfaces(const FloorMesher *mesher, double proud) {
    Builder *builder = mesher->builder;
    const RoomFinish bare = {untinted(MATERIAL_FLOOR), untinted(MATERIAL_PAINT),
                             untinted(MATERIAL_CEILING)};
    RoomRoles roles = {0};
    builder->out_of_memory |= mesher->interior->building.look.furnished &&
                              !assign_purposes(mesher->interior, mesher->floor, &roles);
    uint32_t plain = builder->placement;
    for (int room = 0; room < (int)mesher->floor->rooms.count; room++) {
        RoomFinish finish = roles.count > 0 ? room_finish(roles.items[room]) : bare;
        add_room_walls(mesher, room, take_finish(builder, plain, finish.walls));
        add_room_floor(mesher, room, proud, take_finish(builder, plain, finish.floor));
        add_room_ceiling(mesher, room, proud, take_finish(builder, plain, finish.ceiling));
    }
    builder->placement = plain;
    array_free(&roles);
}

void add_rooms(const FloorMesher *mesher) {
    const Floor *floor = mesher->floor;
    add_room_surfaces(mesher, 0);
    for (size_t i = 0; i < floor->stairs.count; i++) {
        add_floor_stairs(mesher, &floor->stairs.items[i]);
    }
    if (mesher->builder->trim || mesher->interior->building.look.furnished) {
        add_room_trim(mesher);
    }
}

// Its walls grow into the rooms and into their own openings.
static void thicken_walls(Floor *floor) {
    for (FloorWall *wall = floor->walls.items; wall < floor->walls.items + floor->walls.count;
         wall++) {
        if (wall->depth == 0) {
            continue;
        }
        wall->depth += LINING;
        for (int i = 0; i < wall->opening_count; i++) {
            WallOpening *opening = &floor->openings.items[wall->first_opening + i];
            opening->from += LINING;
            opening->to -= LINING;
            opening->sill += opening->kind == OPENING_DOOR ? 0 : LINING;
            opening->head -= LINING;
        }
    }
    for (size_t r = 0; r < floor->rooms.count; r++) {
        const FloorRoom *room = &floor->rooms.items[r];
        for (int i = room->first_wall; i < room->first_wall + room->wall_count; i++) {
            FloorWall *wall = &floor->walls.items[i], *next = &floor->walls.items[wall->next];
            Mitre mitre = wall_mitre(wall, wall->depth, next, next->depth);
            wall->end = wall->length + mitre.past_end;
            next->start = mitre.past_start;
        }
    }
}

void add_room_linings(const FloorMesher *mesher, Floor *floor) {
    thicken_walls(floor);
    mesher->builder->finishing = true;
    add_room_surfaces(mesher, LINING);
    mesher->builder->finishing = false;
}
