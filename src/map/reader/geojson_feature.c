#include "map/reader/geojson_feature.h"

#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static uint64_t *find_slot(uint64_t *slots, size_t capacity, uint64_t key) {
    size_t at = key & (capacity - 1);
    while (slots[at] && slots[at] != key) {
        at = (at + 1) & (capacity - 1);
    }
    return &slots[at];
}

// False when memory runs out.
static bool note_seen(GeoFeature *feature, const char *id, bool *before) {
    if (2 * feature->seen_count >= feature->seen_capacity) {
        size_t capacity = feature->seen_capacity ? 2 * feature->seen_capacity : 1024;
        uint64_t *slots = calloc(capacity, sizeof *slots);
        if (!slots) {
            return false;
        }
        for (size_t i = 0; i < feature->seen_capacity; i++) {
            *find_slot(slots, capacity, feature->seen[i]) = feature->seen[i];
        }
        free(feature->seen);
        feature->seen = slots;
        feature->seen_capacity = capacity;
    }
    // Ids alone will not do: files that were merged repeat them.
    const Geometry *geometry = &feature->geometry;
    uint64_t key = mix(hash_bytes(0, id, strlen(id)), geometry->paths.items[0].role);
    key = hash_bytes(key, geometry->points.items, geometry->points.count * sizeof(LonLat)) | 1;
    uint64_t *slot = find_slot(feature->seen, feature->seen_capacity, key);
    *before = *slot != 0;
    feature->seen_count += !*before;
    *slot = key;
    return true;
}

// Whether the text is the prefix and an integer, which would be written back the same.
static bool read_id(const char *text, const char *prefix, int64_t *id) {
    size_t length = strlen(prefix);
    if (strncmp(text, prefix, length) != 0) {
        return false;
    }
    char again[24];
    *id = strtoll(text + length, NULL, 10);
    snprintf(again, sizeof again, "%" PRId64, *id);
    return strcmp(again, text + length) == 0;
}

static bool make_label(const GeoFeature *feature, MapDraft *draft, const char *id,
                       FeatureLabel *label) {
    *label = (FeatureLabel){feature->number, *id ? ID_NUMBER : ID_TURN, 0};
    if (read_id(id, "way/", &label->id)) {
        label->id_kind = ID_WAY;
    } else if (read_id(id, "relation/", &label->id)) {
        label->id_kind = ID_RELATION;
    } else if (*id && !(feature->id_is_number && read_id(id, "", &label->id))) {
        uint32_t place;
        if (!draft_text(draft, id, &place)) {
            return false;
        }
        *label = (FeatureLabel){place, ID_TEXT, 0};
    }
    return draft_text(draft, tags_name(&draft->tags), &label->name);
}

// What cannot be degrees is kept, as its crs may be named at the end of the file.
static bool is_sifted_out(const Geometry *geometry, MapDraft *draft) {
    DegreeBox box = NOWHERE;
    for (size_t i = 0; i < geometry->points.count; i++) {
        degree_box_extend(&box, geometry->points.items[i]);
    }
    LonLat corners[] = {box.min, box.max, {box.min.lon, box.max.lat}, {box.max.lon, box.min.lat}};
    crs_convert(&draft->crs, PJ_FWD, corners, COUNT_OF(corners));
    unsigned shared = ALL_SIDES;
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        bool degrees = fabs(corners[i].lon) <= 360 && fabs(corners[i].lat) <= 90;
        shared &= degrees ? sieve_outcode(&draft->sieve, corners[i]) : 0;
    }
    return shared != 0;
}

static bool has_polygon(const Geometry *geometry) {
    for (size_t i = 0; i < geometry->paths.count; i++) {
        if (geometry->paths.items[i].role == PATH_OUTER) {
            return true;
        }
    }
    return false;
}

static bool add_feature(GeoFeature *feature, MapDraft *draft, Error *error) {
    const Geometry *geometry = &feature->geometry;
    Meaning meaning = feature_meaning(&feature->untagged, &draft->tags, &feature->columns);
    draft->regions_driving[meaning.region_driving] += meaning.region_driving > 0;
    bool polygon = has_polygon(geometry);
    bool untagged = (polygon || feature->damaged) &&
                    may_be_building(&feature->untagged, &draft->tags, &feature->columns, &meaning);
    if (feature->damaged) {
        draft->map->counts.skipped += meaning.footprint || untagged;
        return true;
    }
    if (geometry->paths.count == 0 || (draft->sieve.on && is_sifted_out(geometry, draft))) {
        return true;
    }
    const char *id = *feature->id ? feature->id : tags_id(&draft->tags);
    FeatureLabel label = {0};
    bool repeated = false;
    bool built = untagged || (polygon && means_building(&meaning));
    if ((*id && !note_seen(feature, id, &repeated)) ||
        !describe_place(&draft->tags, built, &draft->map->text, &meaning.place) ||
        ((built || meaning.structure || meaning.place.text) &&
         !make_label(feature, draft, id, &label)) ||
        (!repeated && !draft_place(draft, label, meaning.place, geometry))) {
        return fail_memory(error);
    }
    if (repeated) {
        return true;
    }
    draft->map->credited |= meaning.footprint || meaning.part;
    draft->map->counts.left_out +=
        polygon && !untagged && !means_polygon(&meaning) && !meaning.structure;
    return untagged ? untagged_add(&feature->untagged, draft, label, &meaning, &feature->columns,
                                   geometry, error)
                    : draft_add(draft, label, &meaning, geometry, error);
}

bool feature_finish(GeoFeature *feature, MapDraft *draft, Error *error) {
    feature->number++;
    bool added = add_feature(feature, draft, error);
    feature->geometry.points.count = feature->geometry.paths.count = 0;
    feature->id[0] = '\0';
    feature->id_is_number = feature->damaged = false;
    feature->columns = (OvertureColumns){0};
    draft->tags.present = 0;
    return added;
}

void feature_free(GeoFeature *feature) {
    geometry_free(&feature->geometry);
    untagged_free(&feature->untagged);
    free(feature->seen);
}
