#include "map/reader/parsers.h"

#include "base/hash.h"
#include "map/reader/xml.h"

#include <math.h>
#include <string.h>

typedef struct XmlReader {
    OsmStore *store;
    XmlVisitor xml;
    Error *error;

    bool in_object, deleted, in_remark;
    OsmType type;
    int64_t id;
    uint32_t version;

    // Overpass's "out geom" gives a relation's ways within it. They are stored as ways of their
    // own, so the members wait here until the relation ends.
    ARRAY(int64_t) members;
    bool member_has_nodes;
} XmlReader;

static bool read_integer(XmlReader *reader, const char **attributes, const char *name,
                         int64_t *id) {
    const char *text = xml_attribute(attributes, name);
    char *end;
    *id = strtoll(text, &end, 10);
    return (end != text && !end[strspn(end, " ")]) ||
           fail_xml_value(&reader->xml, name, text, reader->error);
}

static bool read_place(XmlReader *reader, const char **attributes, int32_t *lon, int32_t *lat) {
    LonLat place = {0};
    bool read = read_xml_place(&reader->xml, attributes, &place, reader->error);
    *lon = (int32_t)lround(place.lon * 1e7);
    *lat = (int32_t)lround(place.lat * 1e7);
    return read;
}

static bool has_place(const char **attributes) {
    return *xml_attribute(attributes, "lat") || *xml_attribute(attributes, "lon");
}

static bool start_object(XmlReader *reader, OsmType type, const char **attributes) {
    reader->in_object = true;
    reader->type = type;
    reader->members.count = 0;
    reader->version = (uint32_t)strtoul(xml_attribute(attributes, "version"), NULL, 10);
    reader->deleted = strcmp(xml_attribute(attributes, "action"), "delete") == 0 ||
                      strcmp(xml_attribute(attributes, "visible"), "false") == 0;
    int32_t lon, lat;
    return read_integer(reader, attributes, "id", &reader->id) &&
           (type != OSM_NODE || !has_place(attributes) ||
            (read_place(reader, attributes, &lon, &lat) &&
             osm_place(reader->store, reader->id, lon, lat)));
}

static bool take_way_node(XmlReader *reader, const char **attributes) {
    int64_t id = INT64_MIN; // names no node
    bool named = *xml_attribute(attributes, "ref");
    if (named && !read_integer(reader, attributes, "ref", &id)) {
        return false;
    }
    if (has_place(attributes)) {
        int32_t lon, lat;
        if (!read_place(reader, attributes, &lon, &lat)) {
            return false;
        }
        if (!named) { // its place names it, far below any id that an editor makes up
            id = INT64_MIN + 1 + (int64_t)(mix((uint32_t)lon, (uint64_t)(uint32_t)lat << 32) >> 2);
        }
        if (!osm_place(reader->store, id, lon, lat)) {
            return false;
        }
    }
    return osm_reference(reader->store, id);
}

static bool start_element(void *context, int depth, const char *name, const char **attributes) {
    static const char *const TYPES[] = {"node", "way", "relation"};
    XmlReader *reader = context;
    if (depth == 1) {
        return strcmp(name, "osm") == 0 ||
               fail(reader->error, STATUS_BAD_INPUT,
                    "this XML is <%.30s>, not OpenStreetMap's <osm>; download the map again, or "
                    "convert it to GeoJSON with ogr2ogr",
                    name);
    }
    if (depth == 2) {
        reader->in_remark = strcmp(name, "remark") == 0;
        for (OsmType type = OSM_NODE; type <= OSM_RELATION; type++) {
            if (strcmp(name, TYPES[type]) == 0) {
                return start_object(reader, type, attributes);
            }
        }
    }
    if (!reader->in_object) {
        return true;
    }
    if (strcmp(name, "tag") == 0) {
        osm_tag(reader->store, xml_attribute(attributes, "k"), xml_attribute(attributes, "v"));
    } else if (strcmp(name, "nd") == 0 &&
               (reader->type == OSM_WAY || (depth == 4 && reader->members.count))) {
        reader->member_has_nodes = depth == 4;
        return take_way_node(reader, attributes);
    } else if (strcmp(name, "member") == 0 &&
               strcmp(xml_attribute(attributes, "type"), "way") == 0) {
        int64_t id;
        return read_integer(reader, attributes, "ref", &id) &&
               (array_push(&reader->members, id) || fail_memory(reader->error));
    }
    return true;
}

static bool end_element(void *context, int depth) {
    XmlReader *reader = context;
    OsmStore *store = reader->store;
    if (depth == 3 && reader->member_has_nodes && reader->members.count) {
        TagSlots relation_tags = store->draft->tags.present;
        store->draft->tags.present = 0;
        bool kept =
            osm_end(store, OSM_WAY, reader->members.items[reader->members.count - 1], 0, false);
        store->draft->tags.present = relation_tags;
        reader->member_has_nodes = false;
        return kept;
    }
    if (depth != 2 || !reader->in_object) {
        return true;
    }
    reader->in_object = false;
    for (size_t i = 0; reader->type == OSM_RELATION && i < reader->members.count; i++) {
        if (!osm_reference(store, reader->members.items[i])) {
            return false;
        }
    }
    return osm_end(store, reader->type, reader->id, reader->version, reader->deleted);
}

// Overpass ends a well-formed file this way when it has given up half way.
static bool take_text(void *context, const char *text, int size) {
    XmlReader *reader = context;
    return !reader->in_remark || !memmem(text, (size_t)size, "runtime error", 13) ||
           fail(reader->error, STATUS_BAD_INPUT,
                "the file is cut short, as Overpass gave up; ask for a smaller area");
}

bool osm_xml_read(OsmStore *store, MapInput *input, Error *error) {
    XmlReader reader = {store, {start_element, end_element, take_text, &reader, 0}, .error = error};
    bool read = xml_read(input, &reader.xml, error);
    array_free(&reader.members);
    return read;
}
