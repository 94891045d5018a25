#include "far/far_build.h"

#include "base/convex.h"
#include "far/roof_tiers.h"

static int32_t centimetres(float metres) {
    return (int32_t)(metres * 100 + (metres < 0 ? -0.5F : 0.5F));
}

static uint16_t turn_of(const ProxyBox *box) {
    bool unturned = box->sin == 0 && box->cos > 0;
    return unturned ? 0
                    : (uint16_t)lround(atan2((double)box->sin, (double)box->cos) * (32768 / PI));
}

// Lays the record over x0, z0, x1, z1 in the box's own axes.
static void place(FarBox *record, const Lot *lot, const ProxyBox *box, const float area[4]) {
    record->x = lot->x * CELL_CM + centimetres(box->x + area[0] * box->cos + area[1] * box->sin);
    record->z = lot->z * CELL_CM + centimetres(box->z + area[1] * box->cos - area[0] * box->sin);
    record->width = far_steps(area[2] - area[0]);
    record->depth = far_steps(area[3] - area[1]);
}

static bool add_roof(FarMesh *mesh, const Lot *lot, const ProxyBox *box, float below,
                     FarBox record) {
    RoofTier tiers[MAX_ROOF_TIERS];
    int count = roof_tiers(box, tiers);
    for (const RoofTier *tier = tiers; tier < tiers + count; tier++) {
        place(&record, lot, box, tier->lower);
        record.bottom = far_steps(tier->bottom + below);
        record.top = far_steps(tier->top + below);
        for (int i = 0; i < 4; i++) {
            float start = tier->lower[i % 2], length = tier->lower[i % 2 + 2] - start;
            record.ridge[i] = (uint8_t)((tier->upper[i] - start) / (length + 1e-6F) * 255 + 0.5F);
        }
        if (!array_push(&mesh->parts[FAR_ROOFS], record)) {
            return false;
        }
    }
    return true;
}

bool far_boxes_add_building(FarMesh *mesh, const FarPalette *palette, const Building *building,
                            int storey_limit) {
    ProxyBox boxes[MAX_PROXY_BOXES];
    int count = building_proxy(building, storey_limit, boxes);
    float sunk = (float)building_foundation(building);

    for (const ProxyBox *box = boxes; box < boxes + count; box++) {
        FarBoxes *part = &mesh->parts[box_part(box)];
        // A foundation counts as whole storeys, so that the windows keep their heights.
        float below = sunk > 0 ? ceilf(sunk / box->storey_height) * box->storey_height : 0;
        FarBox *record = array_reserve(part, 1) ? &part->items[part->count++] : NULL;
        if (!record) {
            return false;
        }
        *record = (FarBox){
            .bottom = far_steps(box->bottom > 0 ? box->bottom + below : 0),
            .top = far_steps(box->top + below),
            .turn = turn_of(box),
            .base =
                far_base(max_int(building_base_cm(building) - (int)(below * 100), -HEIGHT_BIAS_CM)),
            .floors = building->lot.floors,
            .wall = far_tinted(palette, box->wall, box->tint),
            .order = building->order,
            .roof = far_tinted(palette, box->roof, box->roof_tint),
            .windows = {.storey_height = (uint8_t)min_int(far_steps(box->storey_height / 2), 255)},
        };
        if (box->style != NO_STYLE) {
            record->windows.rhythm[0] = box->windows_x;
            record->windows.rhythm[1] = box->windows_z;
            record->windows.style = box->style;
        }
        place(record, &building->lot, box, (float[]){0, 0, box->width, box->depth});
        if (box->rise > 0 && !add_roof(mesh, &building->lot, box, below, *record)) {
            return false;
        }
    }
    mesh->buildings += count > 0;
    return true;
}

// It lies a little over the rectangles, so that the two do not flicker.
static FarBox strip_record(const FarPalette *palette, PointCm origin, const CoverStrip *strip) {
    PointXZ step = xz_sub(xz_of(strip->to), xz_of(strip->from));
    PointCm corner =
        nearest_cm(xz_step(xz_of(strip->from), xz_left(xz_unit(step)), strip->half_width));
    return (FarBox){
        .x = origin.x + corner.x,
        .z = origin.z + corner.z,
        .width = (uint16_t)(xz_length(step) / FAR_STEP_CM),
        .depth = (uint16_t)(2 * strip->half_width / FAR_STEP_CM),
        .bottom = KERB_CM / FAR_STEP_CM,
        .top = KERB_CM / FAR_STEP_CM,
        .turn = (uint16_t)lround(atan2(-step.z, step.x) * (32768 / PI)),
        .roof = far_painted(palette, strip->tinted),
    };
}

// A place on a record, in shares of its sides and in centimetres in the city.
static PointXZ record_point(const FarBox *record, Rotation turn, double along, double across) {
    PointXZ own = {along * record->width * FAR_STEP_CM, across * record->depth * FAR_STEP_CM};
    return xz_step((PointXZ){record->x, record->z}, rotated(turn, own), 1);
}

// How far the terrain strays from a sheet that is stretched between a record's corners.
static double sag(const Terrain *terrain, const FarBox *record, Rotation turn) {
    double heights[3][3], most = 0;
    for (int i = 0; i < 9; i++) {
        int column = i % 3, row = i / 3;
        PointXZ at = record_point(record, turn, column / 2.0, row / 2.0);
        heights[row][column] = terrain_height(terrain, (PointXZ){at.x / 100, at.z / 100});
    }
    for (int i = 0; i < 3; i++) {
        most = max_real(most, fabs(heights[i][0] + heights[i][2] - 2 * heights[i][1]));
        most = max_real(most, fabs(heights[0][i] + heights[2][i] - 2 * heights[1][i]));
        most = max_real(most, fabs(heights[0][i] + heights[2][2 - i] - 2 * heights[1][1]));
    }
    return most / 2;
}

// The shader lays each corner on the terrain.
static bool add_cover(FarMesh *mesh, FarBox record, FarDraping draping) {
    enum { LEAST_STEPS = 4 * CELL_CM / FAR_STEP_CM };
    record.base = far_base(0);
    if (!draping.terrain->hilly || max_int(record.width, record.depth) <= LEAST_STEPS) {
        return array_push(&mesh->parts[FAR_COVER], record);
    }
    Rotation turn = record.turn ? rotation_of(record.turn * (360.0 / 65536)) : (Rotation){1, 0};
    if (sag(draping.terrain, &record, turn) <= draping.tolerance) {
        return array_push(&mesh->parts[FAR_COVER], record);
    }
    FarBox rest = record;
    bool wide = record.width > record.depth;
    *(wide ? &record.width : &record.depth) /= 2;
    rest.width = wide ? (uint16_t)(rest.width - record.width) : rest.width;
    rest.depth = wide ? rest.depth : (uint16_t)(rest.depth - record.depth);
    PointCm middle = nearest_cm(record_point(&record, turn, wide, !wide));
    rest.x = middle.x;
    rest.z = middle.z;
    return add_cover(mesh, record, draping) && add_cover(mesh, rest, draping);
}

bool far_boxes_add_cover(FarMesh *mesh, const FarPalette *palette, int tile_x, int tile_z,
                         const LandCover *cover, FarDraping draping) {
    PointCm origin = {tile_x * TILE_CM, tile_z * TILE_CM};
    for (size_t i = 0; i < cover->strips.count; i++) {
        FarBox record = strip_record(palette, origin, &cover->strips.items[i]);
        record.top = draping.terrain->hilly ? far_steps((float)draping.tolerance / 2) : record.top;
        if (!add_cover(mesh, record, draping)) {
            return false;
        }
    }
    for (size_t i = 0; i < cover->rects.count; i++) {
        const CoverRect *rect = &cover->rects.items[i];
        FarBox record = {
            .x = (tile_x * TILE_CELLS + rect->x0) * CELL_CM,
            .z = (tile_z * TILE_CELLS + rect->z0) * CELL_CM,
            .width = (uint16_t)((rect->x1 - rect->x0) * (CELL_CM / FAR_STEP_CM)),
            .depth = (uint16_t)((rect->z1 - rect->z0) * (CELL_CM / FAR_STEP_CM)),
            .roof = far_painted(palette, rect->tinted),
            .floors = is_water(rect->tinted.material) ? FAR_WATER : 0,
        };
        if (!add_cover(mesh, record, draping)) {
            return false;
        }
    }
    return true;
}
