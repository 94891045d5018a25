#include "far/far_boxes.h"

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

static bool add_roof(FarMesh *mesh, const Lot *lot, const ProxyBox *box, FarBox record) {
    RoofTier tiers[MAX_ROOF_TIERS];
    int count = roof_tiers(box, tiers);
    for (const RoofTier *tier = tiers; tier < tiers + count; tier++) {
        place(&record, lot, box, tier->lower);
        record.bottom = far_steps(tier->bottom);
        record.top = far_steps(tier->top);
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
    uint16_t sink = (uint16_t)(building_top_cm(building->lot.floors) / 10);
    for (const ProxyBox *box = boxes; box < boxes + count; box++) {
        FarBox record = {
            .bottom = far_steps(box->bottom),
            .top = far_steps(box->top),
            .turn = turn_of(box),
            .sink = sink,
            .wall = far_tinted(palette, box->wall, box->tint),
            .order = building->order,
            .roof = far_tinted(palette, box->roof, box->roof_tint),
            .windows = {.storey_height = (uint8_t)min_int(far_steps(box->storey_height / 2), 255)},
        };
        if (box->style != NO_STYLE) {
            record.windows.rhythm[0] = box->windows_x;
            record.windows.rhythm[1] = box->windows_z;
            record.windows.style = box->style;
        }
        place(&record, &building->lot, box, (float[]){0, 0, box->width, box->depth});
        if (!array_push(&mesh->parts[box_part(box)], record) ||
            (box->rise > 0 && !add_roof(mesh, &building->lot, box, record))) {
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
        .top = KERB_CM / FAR_STEP_CM,
        .turn = (uint16_t)lround(atan2(-step.z, step.x) * (32768 / PI)),
        .roof = far_painted(palette, strip->tinted),
    };
}

bool far_boxes_add_cover(FarMesh *mesh, const FarPalette *palette, int tile_x, int tile_z,
                         const LandCover *cover) {
    PointCm origin = {tile_x * TILE_CM, tile_z * TILE_CM};
    for (size_t i = 0; i < cover->strips.count; i++) {
        if (!array_push(&mesh->parts[FAR_COVER],
                        strip_record(palette, origin, &cover->strips.items[i]))) {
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
            .water = is_water(rect->tinted.material),
        };
        if (!array_push(&mesh->parts[FAR_COVER], record)) {
            return false;
        }
    }
    return true;
}
