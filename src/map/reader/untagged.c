#include "map/reader/untagged.h"

#include "base/hash.h"
#include "map/form.h"
#include "map/reader/tag_keys.h"

#include <string.h>

static bool has_height(const Tags *tags) {
    BuildingTraits traits = building_traits(tags);
    return height_known(&traits);
}

// Overture's land, water and divisions, by the subtypes that none of its buildings has.
static bool is_land_use(const Tags *tags, const OvertureColumns *columns) {
    static const char SUBTYPES[] =
        " agriculture aquaculture campground cemetery construction developed golf grass "
        "horticulture landfill managed park pedestrian protected recreation resource_extraction "
        "winter_sports canal human_made lake ocean physical pond reservoir river spring stream "
        "wastewater water crater desert forest glacier land reef rock sand shrub tree wetland "
        "barren crop mangrove moss snow urban aerialway airport barrier bridge communication "
        "emergency manhole pier power quay transit utility waste_management country region county "
        "locality localadmin borough neighborhood macrohood microhood ";
    return !columns->has_parts && *tag(tags, SUBTYPE) && !affirmed(tags, BUILDING) &&
           (columns->source_tags ||
            is(tags, TYPE, " land land_use land_cover water infrastructure division_area ") ||
            (is(tags, SUBTYPE, SUBTYPES) && !has_height(tags)));
}

// Overture has both buildings and grounds of these classes.
static bool is_like_land_use(const Tags *tags, const OvertureColumns *columns) {
    return !columns->has_parts && *tag(tags, SUBTYPE) &&
           is(tags, CLASS,
              " residential garages static_caravan school schoolyard college university "
              "kindergarten "
              "education hospital clinic doctors institutional military barracks base airfield "
              "religious theme_park water_park zoo highway traffic_island ") &&
           !has_height(tags);
}

Meaning feature_meaning(UntaggedPolygons *untagged, Tags *tags, const OvertureColumns *columns) {
    untagged->file_has_tags |= affirmed(tags, BUILDING);
    if (is_land_use(tags, columns)) { // its class is the value of one of these keys
        const char *class = tag(tags, CLASS);
        untagged->file_has_land_use = true;
        tags_put(tags, (TagSlots)1 << NATURAL | (TagSlots)1 << LANDUSE | (TagSlots)1 << LEISURE,
                 class, strlen(class));
    }
    Meaning meaning = tags_meaning(tags);
    if (!meaning.footprint && is(tags, TYPE, " building_part ") && !is_underground(tags)) {
        meaning = (Meaning){building_traits(tags), .part = true};
    }
    return meaning;
}

// Registers of buildings have columns such as LandUse too, but fill them with codes.
static bool names_something_else(const Tags *tags) {
    for (TagKey key = HIGHWAY; key <= OTHER; key++) {
        const char *value = tag(tags, key);
        if (affirmed(tags, key) && !value[strspn(value, "abcdefghijklmnopqrstuvwxyz_;:")]) {
            return true;
        }
    }
    return false;
}

bool may_be_building(const UntaggedPolygons *untagged, const Tags *tags,
                     const OvertureColumns *columns, const Meaning *meaning) {
    if (untagged->file_has_tags || meaning->part || *tag(tags, BUILDING) || is_underground(tags) ||
        is_land_use(tags, columns)) {
        return false;
    }
    return (area_kind(tags) == AREA_NONE && !names_something_else(tags)) || columns->has_parts ||
           has_height(tags);
}

static uint64_t hash_id(const char *id) {
    return *id ? hash_bytes(0, id, strlen(id)) | 1 : 0;
}

bool untagged_add(UntaggedPolygons *untagged, MapDraft *draft, FeatureLabel label,
                  const Meaning *meaning, const OvertureColumns *columns, const Geometry *geometry,
                  Error *error) {
    UntaggedPolygon polygon = {hash_id(columns->building_id), (uint32_t)draft->map->buildings.count,
                               .like_land_use = is_like_land_use(&draft->tags, columns)};
    if (means_polygon(meaning) || meaning->structure) {
        if (!array_push(&untagged->meanings, *meaning)) {
            return fail_memory(error);
        }
        polygon.otherwise = (uint32_t)untagged->meanings.count;
    }
    Meaning building = {building_traits(&draft->tags), meaning->line, .tree = meaning->tree,
                        .footprint = true};
    return draft_add(draft, label, &building, geometry, error) &&
           (array_push(&untagged->drafted, polygon) || fail_memory(error));
}

typedef struct NamedFootprint {
    uint64_t id; // a hash
    uint32_t building;
} NamedFootprint;

static int compare_footprints(const void *first, const void *second) {
    const NamedFootprint *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

static bool overlap(const MapDraft *draft, const MapBuilding *one, const MapBuilding *other) {
    LonLat near =
        draft->geometry.points.items[path_start(&draft->geometry, one->polygon.first_ring)];
    DegreeBox a = draft_box(draft, &one->polygon, near.lon),
              b = draft_box(draft, &other->polygon, near.lon);
    return a.min.lon < b.max.lon && b.min.lon < a.max.lon && a.min.lat < b.max.lat &&
           b.min.lat < a.max.lat;
}

// Registers have a building_id too, for the building itself. A part's names the footprint around
// it.
static bool find_parts(const UntaggedPolygons *untagged, const MapDraft *draft) {
    const UntaggedPolygon *all = untagged->drafted.items;
    MapBuilding *buildings = draft->map->buildings.items;
    size_t count = untagged->drafted.count, parts = 0, named = 0;
    for (size_t i = 0; i < count; i++) {
        parts += all[i].parent != 0;
    }
    NamedFootprint *footprints = parts > 0 ? calloc(count, sizeof *footprints) : NULL;
    if (!footprints) {
        return parts == 0;
    }
    for (size_t i = 0; i < count; i++) {
        const MapBuilding *building = &buildings[all[i].building];
        if (!all[i].parent && building->id_kind != ID_TURN) {
            footprints[named++] =
                (NamedFootprint){hash_id(map_given_id(draft->map, building).text), all[i].building};
        }
    }
    qsort(footprints, named, sizeof *footprints, compare_footprints);
    for (size_t i = 0; i < count; i++) {
        const NamedFootprint *footprint =
            bsearch(&(NamedFootprint){.id = all[i].parent}, footprints, named, sizeof *footprints,
                    compare_footprints);
        MapBuilding *building = &buildings[all[i].building];
        building->part = footprint && overlap(draft, building, &buildings[footprint->building]);
    }
    free(footprints);
    return true;
}

static bool take_back(const UntaggedPolygons *untagged, MapDraft *draft,
                      const UntaggedPolygon *polygon, Error *error) {
    MapBuilding building = draft->map->buildings.items[polygon->building];
    draft->map->buildings.items[polygon->building].polygon.ring_count = 0;
    draft->map->counts.left_out += !polygon->otherwise;
    Geometry rings = {0};
    bool copied = true;
    for (uint32_t i = 0; polygon->otherwise && copied && i < building.polygon.ring_count; i++) {
        copied = geometry_copy_path(&rings, &draft->geometry, building.polygon.first_ring + i);
    }
    bool added = (copied || fail_memory(error)) &&
                 (!polygon->otherwise ||
                  draft_add(draft, (FeatureLabel){building.id, building.id_kind, building.name},
                            &untagged->meanings.items[polygon->otherwise - 1], &rings, error));
    geometry_free(&rings);
    return added;
}

bool untagged_settle(UntaggedPolygons *untagged, MapDraft *draft, Error *error) {
    if (!find_parts(untagged, draft)) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < untagged->drafted.count; i++) {
        const UntaggedPolygon *polygon = &untagged->drafted.items[i];
        if ((untagged->file_has_tags || (untagged->file_has_land_use && polygon->like_land_use)) &&
            !take_back(untagged, draft, polygon, error)) {
            return false;
        }
    }
    Map *map = draft->map;
    size_t count = 0;
    for (size_t i = 0; i < map->buildings.count; i++) {
        if (map->buildings.items[i].polygon.ring_count > 0) {
            map->buildings.items[count++] = map->buildings.items[i];
        }
    }
    map->buildings.count = count;
    return true;
}

void untagged_free(UntaggedPolygons *untagged) {
    array_free(&untagged->drafted);
    array_free(&untagged->meanings);
}
