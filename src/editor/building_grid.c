#include "editor/building_grid.h"

#include "base/numbers.h"
#include "building/seat.h"

BuildingGrid grid_of_entry(const Entry *entry, const Terrain *terrain) {
    Building building = {
        .lot = {entry->x, entry->z, (uint8_t)entry->plan.width, (uint8_t)entry->plan.depth, 0},
        .shift = entry->shift,
        .angle = entry->angle};
    building_seat(&building, terrain);
    return grid_of_building(&building);
}

BuildingSpace grid_space(BuildingGrid grid) {
    BuildingSpace space = space_at(grid.x, grid.z, grid.shift, grid.angle);
    Vec3 origin = point_to_world(&space, vec3_scale((Vec3){-grid.x, 0, -grid.z}, CELL_METRES));
    return (BuildingSpace){{origin.x, origin.z}, space.rotation, grid.base};
}

Lens lens_on_grid(const Lens *lens, BuildingGrid grid) {
    BuildingSpace space = grid_space(grid);
    Lens turned = *lens;
    turned.eye = point_from_world(&space, lens->eye);
    turned.right = direction_from_world(&space, lens->right);
    turned.up = direction_from_world(&space, lens->up);
    turned.forward = direction_from_world(&space, lens->forward);
    return turned;
}

static int nearest_cell(double metres, int city_cells) {
    return (int)clamp_real(round(metres / CELL_METRES), 0, city_cells - 1);
}

static int16_t centimetres_from(int cell, double metres) {
    return (int16_t)clamp_real(round(metres * 100 - (double)cell * CELL_CM), -CELL_CM, CELL_CM);
}

bool seat_draft(BuildingGrid begun, const Entry *draft, const CityOptions *map, Entry *seated) {
    BuildingSpace space = grid_space(grid_of_draft(begun, draft));
    Vec3 corner = point_to_world(&space, vec3_scale((Vec3){draft->x, 0, draft->z}, CELL_METRES));
    *seated = *draft;
    if (draft->x != begun.x || draft->z != begun.z || draft->shift.x != begun.shift.x ||
        draft->shift.z != begun.shift.z) {
        seated->x = nearest_cell(corner.x, map->width);
        seated->z = nearest_cell(corner.z, map->depth);
        seated->shift =
            (Shift){centimetres_from(seated->x, corner.x), centimetres_from(seated->z, corner.z)};
    }
    space.corner = (PointXZ){corner.x, corner.z};
    CellRect cells = turned_rect_cells(turned_cells(space, draft->plan.width, draft->plan.depth));
    return cells.x >= 0 && cells.z >= 0 && cells.x + cells.width <= map->width &&
           cells.z + cells.depth <= map->depth;
}

static int16_t whole_cells(int centimetres) {
    return (int16_t)(CELL_CM * lround((double)centimetres / CELL_CM));
}

void entry_set_angle(Entry *entry, double degrees) {
    double angle = degrees_wrapped(round(degrees_wrapped(degrees) * 1000) / 1000);
    if (angle == 0 && entry->angle != 0) {
        entry->shift = (Shift){whole_cells(entry->shift.x), whole_cells(entry->shift.z)};
    }
    entry->angle = angle;
}

void entry_inner_cell(const Entry *entry, int cell[2]) {
    TurnedRect lot = entry_lot_rect(entry);
    CellRect cells = turned_rect_cells(lot);
    cell[0] = entry->x;
    cell[1] = entry->z;
    for (int i = 0; i < cells.width * cells.depth; i++) {
        int x = cells.x + i % cells.width, z = cells.z + i / cells.width;
        Vec3 own =
            point_from_world(&lot.space, vec3_scale((Vec3){x + 0.5, 0, z + 0.5}, CELL_METRES));
        if (own.x < 0 || own.x >= lot.size.x || own.z < 0 || own.z >= lot.size.z) {
            continue;
        }
        cell[0] = x;
        cell[1] = z;
        if (plan_cell(&entry->plan, 0, (int)own.x / CELL_METRES, (int)own.z / CELL_METRES)) {
            return;
        }
    }
}
