#include "io/city_file_tags.h"

#include "map/module.h"

#include <inttypes.h>

enum { HEIGHT, LEVELS, COLOUR, MATERIAL, SHAPE, ROOF_HEIGHT, ROOF_COLOUR, ROOF_MATERIAL, TAGS };

static const char *const KEYS[TAGS] = {
    "height",     "building:levels", "building:colour", "building:material",
    "roof:shape", "roof:height",     "roof:colour",     "roof:material"};

static const char *const EXPECTED[TAGS] = {
    "a height of up to 1000 m, such as 24 or \"80 ft\"",
    "a number of storeys",
    "a colour, such as \"white\" or \"#c08060\"",
    "a material, such as \"brick\", \"stone\" or \"glass\"",
    "a shape, such as \"flat\", \"gabled\" or \"hipped\"",
    "a height in metres",
    "a colour, such as \"red\" or \"#c08060\"",
    "a material, such as \"tiles\", \"slate\" or \"copper\""};

// A tag says one thing at most. False if this one says nothing.
static bool take_traits(Correction *fix, const BuildingTraits *read) {
    Entry alone = {.correction = {read->height, read->levels, read->roof_height, read->colour,
                                  read->roof_colour, read->roof, read->fabric, read->roof_fabric}};
    *fix = (Correction){fix->height + read->height,           fix->levels + read->levels,
                        fix->roof_height + read->roof_height, fix->colour | read->colour,
                        fix->roof_colour | read->roof_colour, fix->roof | read->roof,
                        fix->fabric | read->fabric,           fix->roof_fabric | read->roof_fabric};
    return entry_corrects(&alone);
}

static bool read_tags(const JsonNode *tags, Correction *fix, Error *error) {
    const MapModule *module = json_read_object(tags, KEYS, TAGS, error) ? map_module(error) : NULL;
    for (int i = 0; module && i < TAGS; i++) {
        JsonNode tag = json_member(tags, KEYS[i]);
        if (!tag.json) {
            continue;
        }
        char number[32] = "";
        if (json_is_number(tag.json)) {
            json_dumpb(tag.json, number, sizeof number - 1,
                       JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
        }
        BuildingTraits read = module->read_building_tag(
            KEYS[i], json_is_string(tag.json) ? json_string_value(tag.json) : number);
        if (!take_traits(fix, &read)) {
            return json_expected(&tag, EXPECTED[i], error);
        }
    }
    return module != NULL;
}

bool corrections_read(const JsonNode *member, NamedCorrections *corrections, Error *error) {
    if (!json_is_object(member->json)) {
        return json_expected(member, "tags by id, such as {\"way/123\": {\"height\": 24}}", error);
    }
    const char *id;
    json_t *value;
    json_object_foreach(member->json, id, value) {
        JsonNode tags = json_member(member, id);
        Entry entry = {0};
        NamedCorrection named = {0};
        if (strlen(id) >= sizeof named.id.text) {
            return json_fail(member, error, "has an id that is too long");
        }
        if (!read_tags(&tags, &entry.correction, error)) {
            return false;
        }
        memcpy(named.id.text, id, strlen(id));
        named.correction = entry.correction;
        if (entry_corrects(&entry) && !array_push(corrections, named)) {
            return fail_memory(error);
        }
    }
    return true;
}

// These three are NULL for what is as mapped.
static json_t *number_json(float value) {
    double hundredths = round((double)value * 100);
    return value <= 0 ? NULL
           : fmod(hundredths, 100) == 0 && hundredths > 0
               ? json_integer((json_int_t)hundredths / 100)
               : json_real(max_real(hundredths, 1) / 100);
}

static json_t *colour_json(uint32_t colour) {
    return colour ? json_sprintf("#%06" PRIx32, colour & ~(uint32_t)COLOUR_GIVEN) : NULL;
}

static const char *fabric_name(uint8_t fabric) {
    return fabric ? FABRIC_NAMES[fabric] : NULL;
}

static bool add_correction(void *context, const char *id, const Correction *fix) {
    return json_object_set_new(
               context, id,
               json_pack(
                   "{so* so* so* ss* ss* so* so* ss*}", KEYS[HEIGHT], number_json(fix->height),
                   KEYS[LEVELS], number_json(fix->levels), KEYS[COLOUR], colour_json(fix->colour),
                   KEYS[MATERIAL], fabric_name(fix->fabric), KEYS[SHAPE],
                   fix->roof ? ROOF_SHAPE_NAMES[fix->roof - 1] : NULL, KEYS[ROOF_HEIGHT],
                   number_json(fix->roof_height), KEYS[ROOF_COLOUR], colour_json(fix->roof_colour),
                   KEYS[ROOF_MATERIAL], fabric_name(fix->roof_fabric))) == 0;
}

json_t *corrections_json(const City *city) {
    json_t *all = json_object();
    if (all && !city_corrections(city, add_correction, all)) {
        json_decref(all);
        return NULL;
    }
    return all;
}
