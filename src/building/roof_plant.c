#include "building/roof_plant.h"

#include "base/hash.h"

#include <string.h>

enum { LARGE_ROOF = 200, LEAST_TERRACE = 35 }; // square metres
static const float RIM = 0.7F;                 // that is kept clear, in metres

typedef enum PlantKind {
    PLANT_LIFT,
    PLANT_STAIR_HEAD,
    PLANT_AIR_HANDLER,
    PLANT_SKYLIGHT,
    PLANT_TANK,
    PLANT_KINDS
} PlantKind;

enum { OWN_WALLS = -1 };

// Each side is a share of its bay's, up to a limit. Heights are metres above the eaves.
static const struct {
    float share[2], most[2], height;
    int wall, roof, colour;
} PLANT[PLANT_KINDS] = {
    [PLANT_LIFT] =
        {{0.6F, 0.5F}, {11, 8}, PLANT_CM / 100.0F, OWN_WALLS, MATERIAL_ROOFING, OWN_WALLS},
    [PLANT_STAIR_HEAD] =
        {{0.8F, 0.6F}, {3.8F, 2.8F}, 1.9F, OWN_WALLS, MATERIAL_CONCRETE, OWN_WALLS},
    [PLANT_AIR_HANDLER] =
        {{0.5F, 0.3F}, {6, 2.8F}, 1.2F, MATERIAL_CORRUGATED, MATERIAL_METAL, COLOUR_SILVER},
    [PLANT_SKYLIGHT] =
        {{0.22F, 0.8F}, {3.2F, 30}, 0.25F, MATERIAL_METAL, MATERIAL_SPANDREL, COLOUR_SKY},
    [PLANT_TANK] =
        {{0.5F, 0.5F}, {1.3F, 1.3F}, 1.1F, MATERIAL_METAL, MATERIAL_METAL, COLOUR_CHARCOAL},
};

// A roof is cut into equal bays, and each holds one thing.
typedef struct RoofBay {
    const ProxyBox *roof;
    float corner[2], size[2]; // in the roof's own axes
} RoofBay;

static ProxyBox plant_in_bay(const RoofBay *bay, PlantKind kind, float deck, uint64_t bits) {
    float size[2], at[2];
    for (int axis = 0; axis < 2; axis++) {
        bool in_rows = kind == PLANT_SKYLIGHT;
        float scale = in_rows ? 1 : (float)pick(mix(bits, (uint64_t)axis), 70, 100) / 100;
        float slide = in_rows ? 0.5F : (float)pick(bits >> 21 * axis, 10, 90) / 100;
        size[axis] =
            scale * fminf(PLANT[kind].share[axis] * bay->size[axis], PLANT[kind].most[axis]);
        at[axis] = bay->corner[axis] + slide * (bay->size[axis] - size[axis]);
    }
    ProxyBox box = *bay->roof;
    box.x += at[0] * box.cos + at[1] * box.sin;
    box.z += at[1] * box.cos - at[0] * box.sin;
    box.width = size[0];
    box.depth = size[1];
    box.bottom = box.solid_top = deck;
    box.top += PLANT[kind].height;
    box.on_roof = true;
    box.style = NO_STYLE;
    box.windows_x = box.windows_z = 0;
    box.roof = (uint16_t)PLANT[kind].roof;
    if (PLANT[kind].wall != OWN_WALLS) {
        box.wall = (uint16_t)PLANT[kind].wall;
        memcpy(box.tint, COLOURS[PLANT[kind].colour].rgb, sizeof box.tint);
    }
    memcpy(box.roof_tint, box.tint, sizeof box.roof_tint);
    return box;
}

static PointXZ middle_of(const ProxyBox *box) {
    return xz_step((PointXZ){box->x, box->z},
                   rotated((Rotation){box->cos, box->sin}, (PointXZ){box->width, box->depth}), 0.5);
}

// Wings overlap, and the first has the roof that they share.
static bool meets_any(const ProxyBox *thing, const ProxyBox *roofs, int count) {
    double reach = hypotf(thing->width, thing->depth) / 2;
    for (const ProxyBox *roof = roofs; roof < roofs + count; roof++) {
        PointXZ away =
            unrotated((Rotation){roof->cos, roof->sin}, xz_sub(middle_of(thing), middle_of(roof)));
        if (fabs(away.x) < roof->width / 2 + reach && fabs(away.z) < roof->depth / 2 + reach) {
            return true;
        }
    }
    return false;
}

// PLANT_KINDS for an empty bay. Deep, low buildings are lit from above.
static PlantKind choose_plant(const Footprint *footprint, const ProxyBox *roof, bool core,
                              bool large, uint64_t bits) {
    bool top_lit = footprint->storeys <= 3 && fminf(roof->width, roof->depth) > 18;
    int chance = pick(bits, 0, 99);
    if (core && footprint->storeys > 1) {
        return large && footprint->eaves > 4 * CELL_CM ? PLANT_LIFT : PLANT_STAIR_HEAD;
    }
    if (!large) {
        return chance < 65 ? PLANT_TANK : PLANT_KINDS;
    }
    return chance < (top_lit ? 70 : 12)   ? PLANT_SKYLIGHT
           : chance < (top_lit ? 90 : 72) ? PLANT_AIR_HANDLER
                                          : PLANT_KINDS;
}

int roof_plant(const Footprint *footprint, const ProxyBox *boxes, int count, bool terrace,
               uint64_t random, ProxyBox plant[MAX_PLANT_BOXES]) {
    double area = polygon_area(&footprint->polygon) / (100 * 100);
    bool large = area >= LARGE_ROOF;
    if (footprint->canopy || footprint_roof_shape(footprint) != ROOF_FLAT ||
        !(large || (terrace && area >= LEAST_TERRACE))) {
        return 0;
    }
    float pitch = large ? fmaxf(9, (float)sqrt(area / MAX_PLANT_BOXES)) : 4.5F;
    int made = 0;
    for (int i = 0; i < (large ? count : min_int(count, 1)); i++) {
        const ProxyBox *roof = &boxes[i];
        float width = roof->width - 2 * RIM, depth = roof->depth - 2 * RIM;
        int columns = clamp_int((int)(width / pitch + 0.5F), 1, large ? MAX_PLANT_BOXES : 2);
        int rows = clamp_int((int)(depth / pitch + 0.5F), 1, large ? MAX_PLANT_BOXES / columns : 1);
        RoofBay bay = {roof, .size = {width / (float)columns, depth / (float)rows}};
        float deck = fmaxf(roof->top - 1, roof->bottom); // below any parapet's foot
        for (int n = 0; depth > 2.5F && n < columns * rows && made < MAX_PLANT_BOXES; n++) {
            int column = n % columns, row = n / columns;
            random = mix(random, 0);
            bay.corner[0] = RIM + (float)column * bay.size[0];
            bay.corner[1] = RIM + (float)row * bay.size[1];
            bool core = i == 0 && column == columns / 2 && row == rows / 2;
            PlantKind kind = choose_plant(footprint, roof, core, large, random);
            if (kind != PLANT_KINDS) {
                plant[made] = plant_in_bay(&bay, kind, deck, mix(random, 1));
                made += !meets_any(&plant[made], boxes, i);
            }
        }
    }
    return made;
}
