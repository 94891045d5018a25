// GPX 1.0 and 1.1: https://www.topografix.com/gpx.asp
#include "map/reader/gpx.h"

#include "map/reader/xml.h"

#include <string.h>

enum { MAX_TRACK_POINTS = 2000000 };

typedef struct GpxReader {
    XmlVisitor xml;
    LonLatList track, route;
    Error *error;
} GpxReader;

static bool start_element(void *context, int depth, const char *name, const char **attributes) {
    GpxReader *reader = context;
    const char *prefix_end = strchr(name, ':');
    name = prefix_end ? prefix_end + 1 : name;
    if (depth == 1) {
        return strcmp(name, "gpx") == 0 ||
               fail(reader->error, STATUS_BAD_INPUT,
                    "this XML is <%.30s>, not <gpx>; convert it, as gpsbabel does", name);
    }
    LonLatList *list = strcmp(name, "trkpt") == 0   ? &reader->track
                       : strcmp(name, "rtept") == 0 ? &reader->route
                                                    : NULL;
    if (!list) {
        return true;
    }
    if (list->count == MAX_TRACK_POINTS) {
        return fail(reader->error, STATUS_BAD_INPUT, "a track may have up to %d points; thin it",
                    MAX_TRACK_POINTS);
    }
    LonLat place;
    return read_xml_place(&reader->xml, attributes, &place, reader->error) &&
           (array_push(list, place) || fail_memory(reader->error));
}

bool gpx_read(const char *path, LonLatList *points, Error *error) {
    GpxReader reader = {.xml = {start_element, .context = &reader}, .error = error};
    MapOptions unwatched = {0};
    MapInput input;
    bool read =
        input_open(&input, &unwatched, (InputSource){path, .too_large = "thin it"}, error) &&
        (input.size > 0 || fail(error, STATUS_BAD_INPUT, "the file is empty")) &&
        xml_read(&input, &reader.xml, error) &&
        (reader.track.count + reader.route.count > 0 ||
         fail(error, STATUS_BAD_INPUT, "it has no track (<trkpt>) and no route (<rtept>)"));
    input_close(&input);
    LonLatList *chosen = reader.track.count > 0 ? &reader.track : &reader.route;
    if (read) {
        *points = *chosen;
        *chosen = (LonLatList){0};
    }
    array_free(&reader.track);
    array_free(&reader.route);
    return read;
}
