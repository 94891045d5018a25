#include "map/reader/xml.h"

#include "map/reader/limits.h"
#include "map/reader/values.h"

#include <expat.h>
#include <math.h>
#include <string.h>

typedef struct XmlStream {
    XmlVisitor *visitor;
    XML_Parser parser;
    Error *error;
    int depth;
    bool failed, moved;
} XmlStream;

const char *xml_attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return "";
}

bool fail_xml_value(const XmlVisitor *visitor, const char *name, const char *text, Error *error) {
    return fail(error, STATUS_BAD_INPUT,
                "line %lu: '%.40s' is no valid %s; mend it or download the file again",
                visitor->line, text, name);
}

static bool read_degrees(const XmlVisitor *visitor, const char **attributes, const char *name,
                         double limit, double *degrees, Error *error) {
    const char *text = xml_attribute(attributes, name);
    return (read_decimal(text, strlen(text), degrees) && fabs(*degrees) <= limit) ||
           fail_xml_value(visitor, name, text, error);
}

bool read_xml_place(const XmlVisitor *visitor, const char **attributes, LonLat *place,
                    Error *error) {
    return read_degrees(visitor, attributes, "lon", 180, &place->lon, error) &&
           read_degrees(visitor, attributes, "lat", 90, &place->lat, error);
}

static void go_on(XmlStream *stream, bool going) {
    if (!going) {
        stream->failed = true;
        XML_StopParser(stream->parser, XML_FALSE);
    }
}

static void on_start(void *context, const char *name, const char **attributes) {
    XmlStream *stream = context;
    XmlVisitor *visitor = stream->visitor;
    stream->moved = true;
    visitor->line = XML_GetCurrentLineNumber(stream->parser);
    go_on(stream, !stream->failed &&
                      (++stream->depth <= MAX_NESTING ||
                       fail(stream->error, STATUS_BAD_INPUT,
                            "it is nested more than %d deep, which no map is", MAX_NESTING)) &&
                      visitor->start(visitor->context, stream->depth, name, attributes));
}

static void on_end(void *context, const char *name) {
    (void)name;
    XmlStream *stream = context;
    const XmlVisitor *visitor = stream->visitor;
    stream->moved = true;
    int depth = stream->depth--;
    go_on(stream, !stream->failed && (!visitor->end || visitor->end(visitor->context, depth)));
}

static void on_text(void *context, const char *text, int size) {
    XmlStream *stream = context;
    const XmlVisitor *visitor = stream->visitor;
    go_on(stream, !stream->failed && visitor->text(visitor->context, text, size));
}

static bool parse_all(XmlStream *stream, MapInput *input, Error *error) {
    // People leave blank lines above the declaration, which XML forbids.
    size_t skip = 0, stuck = 0;
    while (skip + 1 < input->size && input->chunk[skip] && strchr(" \t\r\n", input->chunk[skip])) {
        skip++;
    }
    for (;; skip = 0) {
        bool last = input->size == 0;
        stream->moved = false;
        if (XML_Parse(stream->parser, input->chunk + skip, (int)(input->size - skip), last) !=
            XML_STATUS_OK) {
            unsigned long line = XML_GetCurrentLineNumber(stream->parser);
            if (last && !stream->failed) {
                return fail(error, STATUS_BAD_INPUT,
                            "the file is cut short at line %lu; download it again", line);
            }
            return !stream->failed &&
                   fail(error, STATUS_BAD_INPUT,
                        "line %lu is not valid XML (%s); mend it or download it again", line,
                        XML_ErrorString(XML_GetErrorCode(stream->parser)));
        }
        stuck = stream->moved ? 0 : stuck + input->size;
        if (stuck > (size_t)MAX_TOKEN_MIB << 20) {
            return fail(error, STATUS_BAD_INPUT, "it has a value of over %d MiB; remove it",
                        MAX_TOKEN_MIB);
        }
        if (last || !input_next(input, error)) {
            return last;
        }
    }
}

bool xml_read(MapInput *input, XmlVisitor *visitor, Error *error) {
    XmlStream stream = {visitor, XML_ParserCreate(NULL), .error = error};
    if (!stream.parser) {
        return fail_memory(error);
    }
    XML_SetUserData(stream.parser, &stream);
    XML_SetElementHandler(stream.parser, on_start, on_end);
    XML_SetCharacterDataHandler(stream.parser, visitor->text ? on_text : NULL);
    bool read = parse_all(&stream, input, error);
    XML_ParserFree(stream.parser);
    return read;
}
