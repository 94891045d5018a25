#include "map/form.h"

#include "base/hash.h"
#include "base/numbers.h"

#include <math.h>

enum {
    SHED_AREA = 30,   // square metres, up to which a building of no stated use is a shed
    HOUSE_AREA = 280, // and up to which, in a suburb, it is a house
    TOWN_DENSITY = 22,
};

static const double CANOPY_DEPTH = 0.4;

bool in_town(const MapBuilding *building) {
    return building->density >= TOWN_DENSITY || building->usual_height > 14;
}

bool is_old(const MapBuilding *building, double height) {
    enum { CENTRE_DENSITY = 34, HIGHEST_OLD = 27 };
    const BuildingTraits *traits = &building->traits;
    if (traits->year > 0) {
        return traits->year < FIRST_MODERN_YEAR;
    }
    if (traits->kind != LANDMARK_NONE && traits->kind != LANDMARK_STADIUM) {
        return true;
    }
    // The old town thins out into the new.
    return !building->new_quarter && height <= HIGHEST_OLD &&
           building->breadth <= (VERNACULARS[building->region].narrow_plots ? 15.0F : 30.0F) &&
           building->density >= pick(mix(building->hash, 0), TOWN_DENSITY - 8, CENTRE_DENSITY);
}

static BuildingUse likely_use(const MapBuilding *building) {
    const BuildingTraits *traits = &building->traits;
    if (is_unmanned(traits)) {
        return USE_TOWER;
    }
    if (traits->use != USE_UNKNOWN && traits->use != USE_RESIDENTIAL) {
        return traits->use;
    }
    double height = traits->height > 0 ? traits->height : traits->levels * CELL_METRES;
    if (height > 11) {
        return height > 45 && traits->use == USE_UNKNOWN ? USE_OFFICE : USE_FLATS;
    }
    if (building->area < SHED_AREA && height < 5 && traits->use == USE_UNKNOWN) {
        return USE_SHED;
    }
    if (in_town(building)) {
        return USE_FLATS;
    }
    if (building->area < HOUSE_AREA ||
        (building->area < 2 * HOUSE_AREA && building->breadth < 11)) {
        return USE_HOUSE;
    }
    return building->breadth > 24 && traits->use == USE_UNKNOWN ? USE_INDUSTRY : USE_FLATS;
}

// Streets of one town keep to one cornice line, but for the odd storey.
static double town_height(const MapBuilding *building, uint64_t bits) {
    double usual = building->usual_height;
    if (usual == 0) { // small plots are built low, large ones to six storeys
        usual = CELL_METRES * round(clamp_real(1.5 + building->usual_area / 130, 2, 6));
        usual = in_town(building) ? usual : min_real(usual, 9);
    }
    static const int ODD_STOREY[] = {-1, 0, 0, 0, 0, 1};
    usual = min_real(usual, 36) + CELL_METRES * ODD_STOREY[pick(bits, 0, 5)];
    double slender = 1.1 * sqrtf(building->area); // a small footprint cannot carry a tall building
    return max_real(min_real(usual, CELL_METRES * round(slender / CELL_METRES)), CELL_METRES) +
           pick(bits >> 21, 0, 8) / 10.0;
}

// To the eaves.
static double guess_height(const MapBuilding *building, BuildingUse use, uint64_t bits) {
    double share = pick(bits >> 42, 0, 10) / 10.0;
    switch (building->traits.structure) {
    case STRUCTURE_CHIMNEY:
        return clamp_real(12 * building->breadth, 12, 70) + 3 * share;
    case STRUCTURE_MAST:
        return lerp(20, 28, share);
    case STRUCTURE_TANK:
        return clamp_real(building->breadth, 5, 16);
    case STRUCTURE_WALL:
        return 7;
    case STRUCTURE_TOWER:
        use = USE_TOWER;
        break;
    default:
        break;
    }
    switch (use) {
    case USE_SHED:
        return lerp(2.4, 3, share);
    case USE_CANOPY:
        return lerp(3.6, 4.6, share);
    case USE_HOUSE:
        return (building->area > 60 && pick(bits, 0, 99) < VERNACULARS[building->region].two_storeys
                    ? 5.4
                    : 3) +
               0.5 * share;
    case USE_INDUSTRY:
        return lerp(5, 7, share) + min_real(building->area / 2000, 3);
    case USE_WORSHIP:
        return clamp_real(0.8 * building->breadth, 5, 20) + share;
    case USE_TOWER:
        return clamp_real(3 * building->breadth, 9, 36) + 3 * share;
    case USE_SHOP:
        return in_town(building) ? town_height(building, bits) : lerp(4, 6.5, share);
    default:
        return town_height(building, bits);
    }
}

// In percent. `height` is as tagged, or to the guessed eaves.
static int chance_of_pitch(const MapBuilding *building, BuildingUse use, double height) {
    enum { HIGHEST_PITCHED = 34, HIGHEST_MODERN = 14, BROADEST_MODERN = 17, BROADEST_OLD = 48 };
    const Vernacular *custom = &VERNACULARS[building->region];
    const BuildingTraits *traits = &building->traits;
    if (use == USE_HOUSE) {
        return traits->use != USE_UNKNOWN || !height_known(traits) ? custom->pitched.houses : 0;
    }
    if (use == USE_SHED) {
        return !in_town(building) && !height_known(traits) ? custom->pitched.houses : 0;
    }
    if (use == USE_CANOPY || use == USE_TOWER || traits->structure ||
        traits->kind == LANDMARK_STADIUM || building->parts_top > 0 || height > HIGHEST_PITCHED ||
        building->breadth > BROADEST_OLD) {
        return 0;
    }
    if (is_old(building, height)) {
        return custom->pitched.old;
    }
    // What has been measured is left as a prism, unless it is old.
    bool slight = height <= HIGHEST_MODERN && building->breadth <= BROADEST_MODERN;
    return slight && !height_known(traits) ? custom->pitched.modern : 0;
}

// Whether it is pitched takes no seed, so that a measured building keeps its shape.
static RoofShape guess_roof(const MapBuilding *building, BuildingUse use, double height,
                            uint64_t bits) {
    const Vernacular *custom = &VERNACULARS[building->region];
    if (building->part) {
        return ROOF_FLAT;
    }
    if (pick(mix(building->hash, 1), 0, 99) >= chance_of_pitch(building, use, height)) {
        return building->traits.roof_height > 0 ? ROOF_GABLED : ROOF_FLAT;
    }
    if (use == USE_SHED) {
        return ROOF_GABLED;
    }
    if (use != USE_HOUSE && is_old(building, height)) {
        return custom->terrace_roof;
    }
    return pick(bits, 0, 99) < custom->hipped ? ROOF_HIPPED : ROOF_GABLED;
}

static double usual_rise(const MapBuilding *building, RoofShape roof) {
    const Vernacular *custom = &VERNACULARS[building->region];
    double half = building->breadth / 2, angle = building->traits.roof_angle;
    switch (roof) {
    case ROOF_FLAT:
        return 0;
    case ROOF_DOME:
        return half;
    case ROOF_ONION:
        return 2 * half;
    case ROOF_ROUND:
        return min_real(0.6 * half, 9);
    case ROOF_GAMBREL:
        return min_real(0.9 * half, 6);
    case ROOF_MANSARD:
        return min_real(0.8 * half, 4.5);
    case ROOF_SKILLION:
        return angle > 0 ? 2 * half * tan(radians(angle)) : min_real(0.4 * half, 3);
    default:
        return angle > 0 ? half * tan(radians(angle))
                         : min_real(custom->pitch * half, custom->most_rise);
    }
}

static double to_cm(double metres) {
    return round(metres * 100) / 100;
}

BuildingForm building_form(const MapBuilding *building, uint32_t seed) {
    const BuildingTraits *traits = &building->traits;
    uint64_t bits = mix(seed, building->hash);
    BuildingForm form = {.use = likely_use(building),
                         .guessed = !height_known(traits) || building->guessed_form};
    double eaves = traits->height > 0   ? traits->height
                   : traits->levels > 0 ? traits->levels * CELL_METRES
                                        : guess_height(building, form.use, bits);
    form.roof =
        traits->roof ? traits->roof - 1U : guess_roof(building, form.use, eaves, mix(bits, 1));
    form.min_height = traits->min_height > 0 ? traits->min_height : traits->min_level * CELL_METRES;

    double stated =
        traits->roof_height > 0 ? traits->roof_height : traits->roof_levels * CELL_METRES;
    double rise = stated > 0 ? stated : usual_rise(building, form.roof);
    if (traits->height > 0) {
        form.height = traits->height;
    } else if (traits->levels > 0) {
        form.height = eaves + rise;
    } else {
        form.height = max_real(eaves, form.min_height + (form.min_height > 0 ? 3 : 0)) + rise;
    }
    form.height = min_real(form.height, building->remainder ? building->ceiling : MAX_MAP_HEIGHT);
    if (form.min_height >= form.height) { // the tags disagree, and the height is the surer
        form.min_height = max_real(form.height - CELL_METRES, 0);
    }

    double room = form.height - form.min_height;
    bool cap = building->part || stated > 0; // may be all roof
    form.roof_height = form.roof == ROOF_FLAT ? 0 : min_real(rise, cap ? room : room / 2);
    if (form.use == USE_CANOPY && form.min_height == 0) {
        form.min_height = max_real(form.height - form.roof_height - CANOPY_DEPTH, 0);
    }
    form.height = max_real(to_cm(form.height), 0.01);
    form.min_height = min_real(to_cm(form.min_height), form.height - 0.01);
    form.roof_height = min_real(to_cm(form.roof_height), form.height - form.min_height);

    // Levels are believed where they make storeys that people could use.
    double walls = form.height - form.roof_height - form.min_height;
    double levels = roundf(traits->levels - traits->min_level);
    bool believed = levels >= 1 && walls / levels >= 2.2 && walls / levels <= 6;
    double storey = form.use == USE_WORSHIP ? 6.5 : 3.3;
    form.storeys = max_int((int)(believed ? levels : round(walls / storey)), 1);
    return form;
}
