#include "building/proxy.h"

#include "building/crown.h"
#include "building/roof.h"
#include "building/space.h"

#include <string.h>

// Eaves, and walls that an edit has left standing on the lot's edge, reach this far beyond it.
#define LOT_MARGIN 0.5

static float cm_as_metres(int cm) {
    return (float)cm / 100;
}

// Boxes are filled where they stay: copying one that was just written stalls the processor.
void block_proxy(const Building *building, Block block, ProxyBox *box) {
    Rotation rotation = building_space(building).rotation;
    float cosine = (float)rotation.cos, sine = (float)rotation.sin;
    float x = (float)(block.x0 * CELL_METRES), z = (float)(block.z0 * CELL_METRES);
    const uint8_t *rgb = COLOURS[building->look.colour].rgb;
    *box = (ProxyBox){.x = cm_as_metres(building->shift.x) + (x * cosine + z * sine),
                      .z = cm_as_metres(building->shift.z) + (z * cosine - x * sine),
                      .cos = cosine,
                      .sin = sine,
                      .width = (float)((block.x1 - block.x0) * CELL_METRES),
                      .depth = (float)((block.z1 - block.z0) * CELL_METRES),
                      .top = (float)(block.floors * CELL_METRES),
                      .solid_top = (float)(block.floors * CELL_METRES),
                      .storey_height = CELL_METRES,
                      .wall = (uint16_t)STYLES[building->look.style].wall,
                      .roof = MATERIAL_ROOFING,
                      .style = building->look.style,
                      .tint = {rgb[0], rgb[1], rgb[2]},
                      .roof_tint = {rgb[0], rgb[1], rgb[2]},
                      .door_bay = NO_DOOR};
}

void proxy_add_roof(ProxyBox *box, const Look *look, Block block) {
    if (look->roof_shape == ROOF_FLAT) {
        box->top += cm_as_metres(STYLES[look->style].parapet);
        return;
    }
    RoofPitch pitch = roof_pitch(block, look);
    box->top += cm_as_metres(ROOF_KNEE_CM);
    box->roof_shape = look->roof_shape;
    Covering covering = roof_covering(look);
    box->roof = (uint16_t)covering.material;
    memcpy(box->roof_tint, COLOURS[covering.colour].rgb, sizeof box->roof_tint);
    box->ridge_along_z = pitch.ridge_along_z;
    box->rise = cm_as_metres(pitch.rise_cm);
}

int roof_structure_proxy(const Building *building, int floors, ProxyBox boxes[MAX_ROOF_BOXES]) {
    RoofStructure room = building->look.roof;
    if (room.x0 == room.x1 || floors == 0) {
        return 0;
    }
    ProxyBox cells;
    block_proxy(building, (Block){room.x0, room.z0, room.x1, room.z1, (uint8_t)floors}, &cells);
    return crown_boxes(&building->look, &cells, boxes);
}

void proxy_add_door(ProxyBox *box, Block block, int x, int z, Facing facing) {
    const bool on_side[] = {x + 1 == block.x1, x == block.x0, z + 1 == block.z1, z == block.z0};
    if (x >= block.x0 && x < block.x1 && z >= block.z0 && z < block.z1 && on_side[facing]) {
        box->door_facing = (uint8_t)facing;
        box->door_bay = (uint8_t)(facing < FACING_POS_Z ? z - block.z0 : x - block.x0);
    }
}

static int massing_proxy(const Building *building, int storey_limit, ProxyBox *boxes) {
    const Massing *massing = &building->massing;
    const Look *look = &building->look;
    int count = massing->block_count, room_floors = 0;
    for (int i = 0; i < count; i++) {
        Block block = look->roof_shape == ROOF_FLAT ? massing->blocks[i] : massing_roof(massing, i);
        if (block.x0 < look->roof.x1 && look->roof.x0 < block.x1 && block.z0 < look->roof.z1 &&
            look->roof.z0 < block.z1) {
            room_floors = max_int(room_floors, block.floors);
        }
        if (block.floors > storey_limit) {
            block.floors = (uint8_t)storey_limit;
        }
        ProxyBox *box = &boxes[i];
        block_proxy(building, block, box);
        box->windows_x = rhythm_from(massing->windows_x, building->lot.x + block.x0);
        box->windows_z = rhythm_from(massing->windows_z, building->lot.z + block.z0);
        proxy_add_door(box, block, massing->entrance_x, massing->entrance_z,
                       massing->entrance_facing);
        if (block.floors < storey_limit) {
            proxy_add_roof(box, look, block);
        }
    }
    return count + (room_floors < storey_limit
                        ? roof_structure_proxy(building, room_floors, boxes + count)
                        : 0);
}

static int cut_proxy(const Proxy *proxy, int storey_limit, ProxyBox *boxes) {
    int count = 0;
    for (int i = 0; i < proxy->count; i++) {
        ProxyBox box = proxy->boxes[i];
        float cut = (float)storey_limit * box.storey_height;
        if (box.top >= cut) {
            box.top = cut;
            box.solid_top = box.solid_top < cut ? box.solid_top : cut;
            box.roof_shape = ROOF_FLAT;
            box.roof = MATERIAL_ROOFING;
            box.rise = 0;
        }
        if (box.bottom < cut) {
            boxes[count++] = box;
        }
    }
    return count;
}

int building_proxy(const Building *building, int storey_limit, ProxyBox boxes[MAX_PROXY_BOXES]) {
    if (storey_limit <= 0) {
        return 0;
    }
    return building->proxy ? cut_proxy(building->proxy, storey_limit, boxes)
                           : massing_proxy(building, storey_limit, boxes);
}

static Bounds lot_bounds(const Building *building, double bottom, double base) {
    Lot lot = building->lot;
    int roof_cm = building->look.roof_shape == ROOF_FLAT ? ROOF_STRUCTURE_CM
                                                         : ROOF_KNEE_CM + ROOF_MAX_RISE_CM;
    if (building->look.crown != CROWN_PLANT) {
        roof_cm = max_int(roof_cm, crown_height_cm(&building->look));
    }
    BuildingSpace space = building_space(building);
    PointXZ u = rotated(space.rotation, (PointXZ){lot.width * CELL_METRES, 0});
    PointXZ v = rotated(space.rotation, (PointXZ){0, lot.depth * CELL_METRES});
    double margin = building->look.ornate ? TRIM_REACH_CM / 100.0 : LOT_MARGIN;
    margin *= building->angle == 0 ? 1 : 1.5;
    return (Bounds){{space.corner.x + min_real(u.x, 0) + min_real(v.x, 0) - margin, bottom,
                     space.corner.z + min_real(u.z, 0) + min_real(v.z, 0) - margin},
                    {space.corner.x + max_real(u.x, 0) + max_real(v.x, 0) + margin,
                     (lot.floors * CELL_CM + roof_cm) * 0.01 + base,
                     space.corner.z + max_real(u.z, 0) + max_real(v.z, 0) + margin}};
}

Bounds lot_extent(const Building *building) {
    return lot_bounds(building, 0, 0);
}

Bounds building_bounds(const Building *building) {
    double base = building_base(building), bottom = base - building_foundation(building);
    if (!building->proxy) {
        return lot_bounds(building, bottom, base);
    }
    const Bounds *own = &building->proxy->bounds;
    return (Bounds){{own->min.x, own->min.y + bottom, own->min.z},
                    {own->max.x, own->max.y + base, own->max.z}};
}
