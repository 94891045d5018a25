// Streams an XML file through expat.
#pragma once

#include "map/reader/input.h"

// Each stops the read by returning false, having filled the error. The root's depth is 1, and
// attributes are names and values in turn.
typedef struct XmlVisitor {
    bool (*start)(void *context, int depth, const char *name, const char **attributes);
    bool (*end)(void *context, int depth);                   // may be NULL
    bool (*text)(void *context, const char *text, int size); // so may this
    void *context;
    unsigned long line; // of the element in hand
} XmlVisitor;

bool xml_read(MapInput *input, XmlVisitor *visitor, Error *error);

// "" if absent.
const char *xml_attribute(const char **attributes, const char *name);

// Fails, naming the line.
bool fail_xml_value(const XmlVisitor *visitor, const char *name, const char *text, Error *error);

// From `lon` and `lat`.
bool read_xml_place(const XmlVisitor *visitor, const char **attributes, LonLat *place,
                    Error *error);
