#include "map/dress.h"

#include "base/numbers.h"

static uint8_t one_from(const Choices choices, uint64_t bits) {
    return choices[pick(bits, 0, CHOICES - 1)];
}

// Towers are alike everywhere, and go by their age where that is known.
static uint8_t tall_style(const MapBuilding *whole, double height, uint64_t bits) {
    static const Choices OLD = {STYLE_DECO,  STYLE_DECO,  STYLE_STONE,
                                STYLE_STONE, STYLE_BRICK, STYLE_TOWNHOUSE};
    static const Choices MODERN = {STYLE_CURTAIN, STYLE_CURTAIN, STYLE_CURTAIN,
                                   STYLE_GLASS,   STYLE_RIBBON,  STYLE_CONCRETE};
    const Vernacular *custom = &VERNACULARS[whole->region];
    // Only North America built high before the war.
    bool old = whole->traits.year > 0 ? is_old(whole, height)
                                      : whole->region == REGION_NORTH_AMERICA &&
                                            !whole->new_quarter && pick(bits >> 8, 0, 1);
    bool offices = whole->traits.use == USE_OFFICE || height > (old ? 0 : 80);
    return one_from(old ? OLD : offices ? MODERN : custom->styles.modern, bits);
}

static uint8_t style_by_use(const MapBuilding *whole, const BuildingForm *form, double height,
                            uint64_t bits) {
    static const Choices GRAND = {STYLE_STONE,  STYLE_STONE,  STYLE_STONE,
                                  STYLE_STUCCO, STYLE_STUCCO, STYLE_TOWNHOUSE};
    static const Choices WORKS = {STYLE_SHED,  STYLE_SHED,      STYLE_WORKS,
                                  STYLE_WORKS, STYLE_WAREHOUSE, STYLE_CONCRETE};
    const Vernacular *custom = &VERNACULARS[whole->region];
    bool old = is_old(whole, height - form->roof_height);
    if (whole->traits.kind == LANDMARK_STADIUM) {
        return STYLE_CONCRETE;
    }
    switch (form->use) {
    case USE_HOUSE:
        return one_from(custom->styles.houses, bits);
    case USE_SHED:
        return in_town(whole) || STYLES[custom->styles.houses[0]].wall != MATERIAL_SIDING
                   ? STYLE_PLASTER
                   : STYLE_BOARDS;
    case USE_CANOPY:
        return STYLE_CONCRETE;
    case USE_WORSHIP:
    case USE_TOWER:
        return STYLE_CHURCH;
    case USE_INDUSTRY:
        return old ? custom->styles.old[0] : one_from(WORKS, bits);
    default:
        if (old && (form->use == USE_CIVIC || whole->traits.kind != LANDMARK_NONE)) {
            return one_from(GRAND, bits);
        }
        return height > 34 ? tall_style(whole, height, bits)
                           : one_from(old ? custom->styles.old : custom->styles.modern, bits);
    }
}

static uint8_t style_by_fabric(Fabric fabric, uint8_t otherwise, double height) {
    bool small = height < 10, church = otherwise == STYLE_CHURCH;
    switch (fabric) {
    case FABRIC_BRICK:
        return STYLE_BRICK;
    case FABRIC_CONCRETE:
        return STYLE_CONCRETE;
    case FABRIC_PLASTER:
        return small ? STYLE_COTTAGE : STYLE_PLASTER;
    case FABRIC_STONE:
        return church ? STYLE_CHURCH : height > 40 ? STYLE_DECO : STYLE_STONE;
    case FABRIC_GLASS:
        return STYLE_CURTAIN;
    case FABRIC_METAL:
    case FABRIC_COPPER:
    case FABRIC_GOLD:
        return small ? STYLE_SHED : STYLE_GLASS;
    case FABRIC_WOOD:
        return STYLE_BOARDS;
    case FABRIC_TILES:
        return STYLE_TILE;
    default:
        return otherwise;
    }
}

static uint8_t colour_for(const Vernacular *custom, int style, uint64_t bits) {
    static const Choices PALE = {COLOUR_WHITE, COLOUR_IVORY,  COLOUR_CREAM,
                                 COLOUR_SAND,  COLOUR_SILVER, COLOUR_IVORY};
    static const Choices PAINTED = {COLOUR_WHITE, COLOUR_LEMON,   COLOUR_RED,
                                    COLOUR_SKY,   COLOUR_MUSTARD, COLOUR_SILVER};
    static const Choices COOL = {COLOUR_SILVER, COLOUR_STEEL, COLOUR_SKY,
                                 COLOUR_TEAL,   COLOUR_SLATE, COLOUR_GREY};
    switch (STYLES[style].wall) {
    case MATERIAL_STUCCO:
    case MATERIAL_PLASTER:
        return one_from(custom->washes, bits);
    case MATERIAL_SIDING:
    case MATERIAL_BOARDS:
        return one_from(PAINTED, bits);
    case MATERIAL_METAL:
    case MATERIAL_SPANDREL:
    case MATERIAL_CORRUGATED:
        return one_from(COOL, bits);
    default:
        return one_from(PALE, bits);
    }
}

static TintedMaterial paint_of(Material material, int colour, uint32_t tagged) {
    const uint8_t *rgb = COLOURS[colour].rgb;
    TintedMaterial tinted = {(uint16_t)material, .tint = {rgb[0], rgb[1], rgb[2]}};
    uint8_t given[3] = {tagged >> 16 & 0xFF, tagged >> 8 & 0xFF, tagged & 0xFF};
    int most = max_int(given[0], max_int(given[1], given[2]));
    double purity = (most - min_int(given[0], min_int(given[1], given[2]))) / 255.0;
    for (int i = 0; tagged && i < 3; i++) { // no real paint is as pure as "red" or "black"
        double dulled = lerp(given[i], (given[0] + given[1] + given[2]) / 3.0, 0.35 * purity);
        tinted.tint[i] = (uint8_t)lerp(48, UINT8_MAX, dulled / 255);
    }
    return tinted;
}

// No two roofs have weathered alike.
static TintedMaterial local_roofing(const Roofing choices[CHOICES], uint64_t bits) {
    Roofing roofing = choices[pick(bits, 0, CHOICES - 1)];
    unsigned percent = 100 - 6 * (unsigned)pick(mix(bits, 0), 0, 2);
    TintedMaterial tinted = {.material = roofing.material};
    for (int i = 0; i < 3; i++) {
        tinted.tint[i] = (uint8_t)((roofing.rgb >> (16 - 8 * i) & 0xFF) * percent / 100);
    }
    return tinted;
}

static TintedMaterial roof_paint(const Vernacular *custom, const BuildingTraits *traits,
                                 const BuildingForm *form, uint64_t bits) {
    enum { GOLD = COLOUR_GIVEN | 0xFFC83C };
    static const Covering BY_FABRIC[FABRIC_COUNT] = {
        [FABRIC_BRICK] = {MATERIAL_PANTILE, COLOUR_RUSSET},
        [FABRIC_CONCRETE] = {MATERIAL_CONCRETE, COLOUR_SILVER},
        [FABRIC_PLASTER] = {MATERIAL_PLASTER, COLOUR_IVORY},
        [FABRIC_STONE] = {MATERIAL_STONE, COLOUR_SILVER},
        [FABRIC_GLASS] = {MATERIAL_SPANDREL, COLOUR_SKY},
        [FABRIC_METAL] = {MATERIAL_ZINC, COLOUR_SLATE},
        [FABRIC_WOOD] = {MATERIAL_BOARDS, COLOUR_BROWN},
        [FABRIC_TILES] = {MATERIAL_PANTILE, COLOUR_CLAY},
        [FABRIC_SLATE] = {MATERIAL_SLATE, COLOUR_GRAPHITE},
        [FABRIC_COPPER] = {MATERIAL_ZINC, COLOUR_COPPER},
        [FABRIC_GOLD] = {MATERIAL_ZINC, COLOUR_MUSTARD},
        [FABRIC_FELT] = {MATERIAL_ROOFING, COLOUR_GREY},
        [FABRIC_GRASS] = {MATERIAL_STUCCO, COLOUR_FOREST},
    };
    bool round = form->roof == ROOF_DOME || form->roof == ROOF_ONION;
    if (!traits->roof_fabric && !traits->roof_colour && !round) {
        return local_roofing(form->roof == ROOF_FLAT ? custom->flat_roofing : custom->roofing,
                             bits);
    }
    Covering covering = BY_FABRIC[traits->roof_fabric ? traits->roof_fabric : FABRIC_COPPER];
    uint32_t tagged =
        traits->roof_colour || traits->roof_fabric != FABRIC_GOLD ? traits->roof_colour : GOLD;
    return paint_of(covering.material, covering.colour, tagged);
}

Dress building_dress(const Map *map, const MapBuilding *building, const BuildingForm *form,
                     uint32_t seed) {
    const MapBuilding *whole = &map->buildings.items[building->owner];
    const BuildingTraits *traits = &building->traits;
    BuildingForm whole_form = whole == building ? *form : building_form(whole, seed);
    uint64_t bits = mix(mix(seed, whole->hash), 2);
    double height = max_real(whole_form.height, whole->parts_top);
    static const uint8_t BY_STRUCTURE[STRUCTURE_COUNT] = {
        [STRUCTURE_CHIMNEY] = STYLE_BRICK,   [STRUCTURE_TOWER] = STYLE_CHURCH,
        [STRUCTURE_MAST] = STYLE_SHED,       [STRUCTURE_TANK] = STYLE_SHED,
        [STRUCTURE_WALL] = STYLE_CHURCH,     [STRUCTURE_SKYBRIDGE] = STYLE_RIBBON,
        [STRUCTURE_STADIUM] = STYLE_CONCRETE};
    uint8_t usual = whole->traits.structure ? BY_STRUCTURE[whole->traits.structure]
                                            : style_by_use(whole, &whole_form, height, bits);
    uint8_t style = style_by_fabric(traits->fabric, usual, height);
    if (traits->colour && STYLES[style].wall == MATERIAL_BRICK) { // whose image is red already
        style = STYLE_TOWNHOUSE;
    }
    const Vernacular *custom = &VERNACULARS[building->region];
    Dress dress = {
        .style = style, .colour = colour_for(custom, style, bits >> 21), .windows = 0xFF};
    dress.walls = paint_of(STYLES[style].wall, dress.colour, traits->colour);
    bool solid = traits->structure == STRUCTURE_WALL && !traits->roof;
    dress.roof = solid ? dress.walls : roof_paint(custom, traits, form, bits >> 42);
    double walls = form->height - form->roof_height - form->min_height;
    if (whole_form.use == USE_SHED || is_unmanned(traits) || traits->blind ||
        (traits->wall_less && form->min_height > 0) || walls < 2.2 || building->breadth < 1.5) {
        dress.windows = 0;
    } else if (whole_form.use == USE_INDUSTRY || whole_form.use == USE_WORSHIP ||
               whole_form.use == USE_TOWER) {
        dress.windows = building->shaped && building->breadth < 7 ? 0xFF : 0xAA;
    }
    return dress;
}
