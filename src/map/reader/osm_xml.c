#include "map/reader/parsers.h"

#include "base/hash.h"
#include "map/reader/limits.h"
#include "map/reader/values.h"

#include <expat.h>
#include <math.h>
#include <string.h>

typedef struct XmlReader {
    OsmStore *store;
    XML_Parser parser;
    Error *error;
    int depth;
    bool failed, moved;

    bool in_object, deleted, in_remark;
    OsmType type;
    int64_t id;
    uint32_t version;

    // Overpass's "out geom" gives a relation's ways within it. They are stored as ways of their
    // own, so the members wait here until the relation ends.
    ARRAY(int64_t) members;
    bool member_has_nodes;
} XmlReader;

static const char *attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return "";
}

static bool fail_value(XmlReader *reader, const char *name, const char *text) {
    return fail(reader->error, STATUS_BAD_INPUT,
                "line %lu: '%.40s' is no valid %s; mend it or download the file again",
                XML_GetCurrentLineNumber(reader->parser), text, name);
}

static bool read_integer(XmlReader *reader, const char **attributes, const char *name,
                         int64_t *id) {
    const char *text = attribute(attributes, name);
    char *end;
    *id = strtoll(text, &end, 10);
    return (end != text && !end[strspn(end, " ")]) || fail_value(reader, name, text);
}

static bool read_degrees(XmlReader *reader, const char **attributes, const char *name, double limit,
                         int32_t *value) {
    const char *text = attribute(attributes, name);
    double degrees;
    if (!read_decimal(text, strlen(text), &degrees) || fabs(degrees) > limit) {
        return fail_value(reader, name, text);
    }
    *value = (int32_t)lround(degrees * 1e7);
    return true;
}

static bool read_place(XmlReader *reader, const char **attributes, int32_t *lon, int32_t *lat) {
    return read_degrees(reader, attributes, "lon", 180, lon) &&
           read_degrees(reader, attributes, "lat", 90, lat);
}

static bool has_place(const char **attributes) {
    return *attribute(attributes, "lat") || *attribute(attributes, "lon");
}

static bool start_object(XmlReader *reader, OsmType type, const char **attributes) {
    reader->in_object = true;
    reader->type = type;
    reader->members.count = 0;
    reader->version = (uint32_t)strtoul(attribute(attributes, "version"), NULL, 10);
    reader->deleted = strcmp(attribute(attributes, "action"), "delete") == 0 ||
                      strcmp(attribute(attributes, "visible"), "false") == 0;
    int32_t lon, lat;
    return read_integer(reader, attributes, "id", &reader->id) &&
           (type != OSM_NODE || !has_place(attributes) ||
            (read_place(reader, attributes, &lon, &lat) &&
             osm_place(reader->store, reader->id, lon, lat)));
}

static bool take_way_node(XmlReader *reader, const char **attributes) {
    int64_t id = INT64_MIN; // names no node
    bool named = *attribute(attributes, "ref");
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

static bool start_element(XmlReader *reader, const char *name, const char **attributes) {
    static const char *const TYPES[] = {"node", "way", "relation"};
    int depth = ++reader->depth;
    if (depth > MAX_NESTING) {
        return fail(reader->error, STATUS_BAD_INPUT,
                    "it is nested more than %d deep, which no map is", MAX_NESTING);
    }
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
        osm_tag(reader->store, attribute(attributes, "k"), attribute(attributes, "v"));
    } else if (strcmp(name, "nd") == 0 &&
               (reader->type == OSM_WAY || (depth == 4 && reader->members.count))) {
        reader->member_has_nodes = depth == 4;
        return take_way_node(reader, attributes);
    } else if (strcmp(name, "member") == 0 && strcmp(attribute(attributes, "type"), "way") == 0) {
        int64_t id;
        return read_integer(reader, attributes, "ref", &id) &&
               (array_push(&reader->members, id) || fail_memory(reader->error));
    }
    return true;
}

static bool end_element(XmlReader *reader) {
    OsmStore *store = reader->store;
    int depth = reader->depth--;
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

static void go_on(XmlReader *reader, bool going) {
    reader->moved = true;
    if (!going) {
        reader->failed = true;
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

static void on_start(void *context, const char *name, const char **attributes) {
    XmlReader *reader = context;
    go_on(reader, !reader->failed && start_element(reader, name, attributes));
}

static void on_end(void *context, const char *name) {
    (void)name;
    XmlReader *reader = context;
    go_on(reader, !reader->failed && end_element(reader));
}

// Overpass ends a well-formed file this way when it has given up half way.
static void on_text(void *context, const char *text, int length) {
    XmlReader *reader = context;
    if (reader->in_remark && memmem(text, (size_t)length, "runtime error", 13)) {
        go_on(reader, fail(reader->error, STATUS_BAD_INPUT,
                           "the file is cut short, as Overpass gave up; ask for a smaller area"));
    }
}

static bool parse_all(XmlReader *reader, MapInput *input, Error *error) {
    // People leave blank lines above the declaration, which XML forbids.
    size_t skip = 0, stuck = 0;
    while (skip + 1 < input->size && input->chunk[skip] && strchr(" \t\r\n", input->chunk[skip])) {
        skip++;
    }
    for (;; skip = 0) {
        bool last = input->size == 0;
        reader->moved = false;
        if (XML_Parse(reader->parser, input->chunk + skip, (int)(input->size - skip), last) !=
            XML_STATUS_OK) {
            unsigned long line = XML_GetCurrentLineNumber(reader->parser);
            if (last && !reader->failed) {
                return fail(error, STATUS_BAD_INPUT,
                            "the file is cut short at line %lu; download it again", line);
            }
            return !reader->failed &&
                   fail(error, STATUS_BAD_INPUT,
                        "line %lu is not valid XML (%s); mend it or download it again", line,
                        XML_ErrorString(XML_GetErrorCode(reader->parser)));
        }
        stuck = reader->moved ? 0 : stuck + input->size;
        if (stuck > (size_t)MAX_TOKEN_MIB << 20) {
            return fail(error, STATUS_BAD_INPUT, "it has a value of over %d MiB; remove it",
                        MAX_TOKEN_MIB);
        }
        if (last || !input_next(input, error)) {
            return last;
        }
    }
}

bool osm_xml_read(OsmStore *store, MapInput *input, Error *error) {
    XmlReader reader = {.store = store, .parser = XML_ParserCreate(NULL), .error = error};
    if (!reader.parser) {
        return fail_memory(error);
    }
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_start, on_end);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    bool read = parse_all(&reader, input, error);
    XML_ParserFree(reader.parser);
    array_free(&reader.members);
    return read;
}
