// A building from its massing alone, and the plant room that every detail level shares.
#include "base/numbers.h"
#include "mesh/facade.h"
#include "mesh/parts.h"

static WallPlace block_side(Block block, Facing facing) {
    Span xs = {block.x0, block.x1};
    Span zs = {block.z0, block.z1};
    Span across = facing_along(facing) == ALONG_X ? zs : xs;
    return (WallPlace){facing, faces_high_side(facing) ? across.end : across.first,
                       facing_along(facing) == ALONG_X ? xs : zs};
}

// Whether a block at least as tall stands right before all of the side.
static bool side_is_buried(const Massing *massing, WallPlace side, int floors) {
    int before = faces_high_side(side.facing) ? side.line : side.line - 1;
    for (int i = 0; i < massing->block_count; i++) {
        Block other = massing->blocks[i];
        Span xs = {other.x0, other.x1};
        Span zs = {other.z0, other.z1};
        Span along = facing_along(side.facing) == ALONG_X ? xs : zs;
        Span across = facing_along(side.facing) == ALONG_X ? zs : xs;
        if (other.floors >= floors && along.first <= side.span.first &&
            side.span.end <= along.end && across.first <= before && before < across.end) {
            return true;
        }
    }
    return false;
}

// Blocks may share the entrance's wall, and then must all draw the door.
static uint8_t entrance_on(const Building *building, WallPlace side) {
    const Massing *massing = &building->massing;
    bool along_x = facing_along(side.facing) == ALONG_X;
    int cell = along_x ? massing->entrance_x : massing->entrance_z;
    int line = (along_x ? massing->entrance_z : massing->entrance_x) + faces_high_side(side.facing);
    if (side.facing != massing->entrance_facing || side.line != line || cell < side.span.first ||
        cell >= side.span.end) {
        return NO_ENTRANCE;
    }
    return (uint8_t)((along_x ? building->lot.x : building->lot.z) % TILE_CELLS + cell);
}

static void add_box(Builder *builder, const Building *building, Block block, int top) {
    const Massing *massing = &building->massing;
    for (Facing facing = 0; facing < FACING_UP; facing++) {
        WallPlace side = block_side(block, facing);
        if (massing->block_count > 1 && side_is_buried(massing, side, block.floors)) {
            continue;
        }
        PieceAxes frame = wall_frame(builder, side);
        Piece *wall =
            add_quad(builder, PIECE_WALL, &frame, (Rect){0, place_length_cm(side), 0, top}, 0,
                     MATERIAL_FACADE + building->look.style);
        wall->extra = facing_along(facing) == ALONG_X ? massing->windows_x : massing->windows_z;
        wall->tag.entrance = entrance_on(building, side);
    }
    // Of the same kind as the walls, so that the list needs no sorting.
    LevelRect roof = {block.x0 * CELL_CM, block.x1 * CELL_CM, block.z0 * CELL_CM,
                      block.z1 * CELL_CM};
    add_patch(builder, PIECE_WALL, FACING_UP, roof, top, MATERIAL_ROOFING);
}

void add_boxes(Builder *builder, const Building *building, int floors) {
    RoofStructure room = building->look.roof;
    int room_level = 0;
    builder->starts_wall = true;
    for (int i = 0; i < building->massing.block_count; i++) {
        Block block = building->massing.blocks[i];
        add_box(builder, building, block,
                min_int(block.floors, floors) * CELL_CM + builder->style->parapet);
        if (block.x0 < room.x1 && room.x0 < block.x1 && block.z0 < room.z1 && room.z0 < block.z1) {
            room_level = max_int(room_level, block.floors);
        }
    }
    if (room.x0 < room.x1 && room_level > 0 && room_level < floors) {
        add_plant_room(builder, room, room_level);
    }
}

static Piece *add_flat_cells(Builder *builder, const Facade *facade, const Level *level, Span cells,
                             Material material) {
    PieceAxes frame = wall_frame(builder, facade->place);
    Rect rect = {cells.first * CELL_CM, cells.end * CELL_CM, facade->first_storey * CELL_CM,
                 level->index * CELL_CM};
    return add_quad(builder, PIECE_WALL, &frame, rect, 0, material);
}

void add_flat_facade(Builder *builder, const Facade *facade, const Level *level) {
    Material painted = MATERIAL_FACADE + (Material)(builder->style - STYLES);
    uint64_t cells = span_mask((Span){0, facade_cells(facade)});
    for (uint64_t plain = cells & ~(facade->windows | facade->doors); plain;) {
        add_flat_cells(builder, facade, level, take_span(&plain),
                       wall_material(builder, facade->first_storey));
    }
    for (uint64_t windows = facade->windows; windows;) {
        add_flat_cells(builder, facade, level, take_span(&windows), painted)->extra = UINT8_MAX;
    }
    for (uint64_t doors = facade->doors; doors;) {
        Piece *door = add_flat_cells(builder, facade, level, take_span(&doors), painted);
        door->tag.entrance =
            (uint8_t)((min_int(door->u[U_LEFT], door->u[U_RIGHT]) - POSITION_BIAS_CM) / CELL_CM);
    }
}

void add_plant_room(Builder *builder, RoofStructure room, int level) {
    WallPlace front = {FACING_POS_Z, room.z1, {room.x0, room.x1}};
    PieceAxes frame = wall_frame(builder, front);
    Stops shape = {
        .u = {ROOF_STRUCTURE_INSET_CM, place_length_cm(front) - ROOF_STRUCTURE_INSET_CM},
        .v = {level * CELL_CM, level * CELL_CM + ROOF_STRUCTURE_CM},
        .w = {ROOF_STRUCTURE_INSET_CM, (room.z1 - room.z0) * CELL_CM - ROOF_STRUCTURE_INSET_CM},
        .skins = {MATERIAL_CONCRETE, MATERIAL_ROOFING},
    };
    builder->starts_wall = true;
    add_shape(builder, PIECE_PLANT_ROOM, &frame, &shape);
}
