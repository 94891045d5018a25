// What stands about on roofs, placed by the proxy's boxes. Each thing has a placement at its
// middle, into which it folds away, so it reaches less than half a cell from there.
#include "base/hash.h"
#include "mesh/parts.h"
#include "mesh/trim.h"

enum { REACH_CM = CELL_CM / 2 - 1, TANK_SIDES = 8, LEAST_TANK_FLOORS = 6 };

typedef struct RoofSite {
    Placement origin;
    const ProxyBox *boxes, *box;
    int count;
} RoofSite;

static PointXZ box_point(const ProxyBox *box, PointXZ own) {
    PointXZ step = rotated((Rotation){box->cos, box->sin}, own);
    return (PointXZ){box->x + step.x, box->z + step.z};
}

// Whether no higher box, nor an earlier one as high, comes near a point of this one.
static bool is_clear(const RoofSite *site, PointXZ own, double margin) {
    PointXZ point = box_point(site->box, own);
    for (const ProxyBox *other = site->boxes; other < site->boxes + site->count; other++) {
        PointXZ at = unrotated((Rotation){other->cos, other->sin},
                               (PointXZ){point.x - other->x, point.z - other->z});
        bool above =
            other->top > site->box->top || (other->top == site->box->top && other < site->box);
        if (above && at.x > -margin && at.x < other->width + margin && at.z > -margin &&
            at.z < other->depth + margin) {
            return false;
        }
    }
    return true;
}

static void place_at(Builder *builder, const RoofSite *site, PointXZ own, double y,
                     const uint8_t tint[3]) {
    Placement placement = placement_on_box(site->origin, site->box, own, y, tint);
    placement.fade = FADE_FOLD;
    builder_place(builder, placement);
    builder->starts_wall = true;
}

static void add_chimney(Builder *builder) {
    Material stack = builder->style->wall == MATERIAL_STONE || builder->style->wall == MATERIAL_BUFF
                         ? builder->style->wall
                         : MATERIAL_BRICK;
    add_block(builder, (LocalPoint){-32, -REACH_CM, -32}, (LocalPoint){32, 72, 32}, false, stack);
    add_block(builder, (LocalPoint){-38, 72, -38}, (LocalPoint){38, 82, 38}, true,
              MATERIAL_CONCRETE);
    add_block(builder, (LocalPoint){-11, 82, -11}, (LocalPoint){11, 108, 11}, false,
              MATERIAL_GRANITE);
}

// Just off the ridge, one for about every ten metres of it.
static void add_chimneys(Builder *builder, const RoofSite *site, uint64_t bits) {
    const ProxyBox *box = site->box;
    double length = box->ridge_along_z ? box->depth : box->width;
    double span = box->ridge_along_z ? box->width : box->depth;
    double hip = box->roof_shape == ROOF_HIPPED ? min_real(span, length) / 2 : 1;
    int count = span < 4 || box->rise > span ? 0 : clamp_int((int)(length / 10), 1, 6);
    for (int i = 0; i < count; i++) {
        bits = mix(bits, 0);
        double along = lerp(hip, length - hip, (i + pick(bits, 5, 95) / 100.0) / count);
        double across = span / 2 + (bits >> 63 ? 0.55 : -0.55);
        PointXZ own = box->ridge_along_z ? (PointXZ){across, along} : (PointXZ){along, across};
        if (is_clear(site, own, 0.6)) {
            place_at(builder, site, own, box->top + box->rise - 0.1, box->tint);
            add_chimney(builder);
        }
    }
}

// A wooden tank under a cone, on four legs.
static void add_tank(Builder *builder) {
    enum { RADIUS = 105, FOOT = -70, RIM = 105, LEG = 62 };
    for (int side = 0; side < TANK_SIDES; side++) {
        Rotation from = rotation_of(360.0 * side / TANK_SIDES),
                 to = rotation_of(360.0 * (side + 1) / TANK_SIDES);
        LocalPoint left = {(int)(RADIUS * from.cos), FOOT, (int)(-RADIUS * from.sin)};
        LocalPoint right = {(int)(RADIUS * to.cos), FOOT, (int)(-RADIUS * to.sin)};
        const LocalPoint stave[] = {left, right, {right.x, RIM, right.z}, {left.x, RIM, left.z}};
        add_polygon(builder, stave, 4, MATERIAL_BOARDS);
        add_polygon(builder, (LocalPoint[]){stave[3], stave[2], {0, REACH_CM, 0}}, 3,
                    MATERIAL_ZINC);
        add_polygon(builder, (LocalPoint[]){right, left, {0, FOOT, 0}}, 3, MATERIAL_BOARDS);
    }
    for (int leg = 0; leg < 4; leg++) {
        int x = leg & 1 ? LEG : -LEG, z = leg & 2 ? LEG : -LEG;
        add_block(builder, (LocalPoint){x - 6, -REACH_CM, z - 6}, (LocalPoint){x + 6, FOOT, z + 6},
                  false, MATERIAL_GRANITE);
    }
}

static void add_vent(Builder *builder, uint64_t bits) {
    int x = pick(bits, 30, 110), z = pick(bits >> 21, 30, 60), top = pick(bits >> 42, 70, 120);
    add_block(builder, (LocalPoint){-x, 0, -z}, (LocalPoint){x, top, z}, false,
              MATERIAL_CORRUGATED);
    add_block(builder, (LocalPoint){-z * 2 / 3, top, -z * 2 / 3},
              (LocalPoint){z * 2 / 3, top + 14, z * 2 / 3}, false, MATERIAL_GRANITE);
}

// One thing in each of a few strips of the roof, so that no two meet.
static void add_plant(Builder *builder, const RoofSite *site, uint64_t bits) {
    const ProxyBox *box = site->box;
    const double margin = 1.8;
    int count = box->depth < 3 * margin ? 0 : min_int((int)(box->width / 5.5), 5);
    for (int i = 0; i < count; i++) {
        bits = mix(bits, 0);
        double strip = (double)box->width / count;
        PointXZ own = {strip * i + lerp(margin, strip - margin, pick(bits, 0, 99) / 99.0),
                       lerp(margin, box->depth - margin, pick(bits >> 21, 0, 99) / 99.0)};
        bool tank = builder->style->trim & TRIM_TANKS && i == 0 && box == site->boxes &&
                    builder->floors >= LEAST_TANK_FLOORS;
        if (!is_clear(site, own, margin) || (!tank && bits >> 62 == 0)) {
            continue;
        }
        place_at(builder, site, own, box->solid_top + (tank ? REACH_CM / 100.0 : 0),
                 COLOURS[tank ? COLOUR_BRONZE : COLOUR_SILVER].rgb);
        if (tank) {
            add_tank(builder);
        } else {
            add_vent(builder, mix(bits, 1));
        }
    }
}

void add_roof_trim(Builder *builder, const Building *building, Placement origin, int storey_limit) {
    ProxyBox boxes[MAX_PROXY_BOXES];
    RoofSite site = {origin, boxes, boxes, building_proxy(building, storey_limit, boxes)};
    uint32_t own = builder->placement;
    for (int i = 0; i < site.count; i++) {
        const ProxyBox *box = site.box = &boxes[i];
        uint64_t bits = mix(builder->seed, (uint64_t)i);
        bool cut = box->top >= (float)storey_limit * box->storey_height;
        if (box->on_roof || cut || box->solid_top <= box->bottom) {
            continue;
        }
        if (box->roof_shape == ROOF_GABLED || box->roof_shape == ROOF_HIPPED) {
            if (builder->style->trim & TRIM_CHIMNEYS) {
                add_chimneys(builder, &site, bits);
            }
        } else if (boxes->roof_shape == ROOF_FLAT && builder->floors > 1) {
            add_plant(builder, &site, bits);
        }
    }
    builder->placement = own;
}
