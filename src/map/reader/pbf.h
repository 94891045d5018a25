// OpenStreetMap's objects one at a time, and the PBF reader that gives them. This is all that the
// C++ file sees.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct OsmStore OsmStore;
typedef enum OsmType { OSM_NODE, OSM_WAY, OSM_RELATION } OsmType;

// An object is its tags and references, then osm_end. False stops the read: the store knows why.
void osm_tag(OsmStore *store, const char *key, const char *value);
bool osm_reference(OsmStore *store, int64_t id); // a node of a way, or a way of a relation
bool osm_place(OsmStore *store, int64_t node, int32_t lon, int32_t lat); // in 1e-7 degrees
bool osm_end(OsmStore *store, OsmType type, int64_t id, uint32_t version, bool deleted);
bool osm_progress(OsmStore *store, double share);

typedef enum PbfResult { PBF_READ, PBF_STOPPED, PBF_NO_MEMORY, PBF_DAMAGED } PbfResult;

// For a damaged file, `cause` gets libosmium's words. Its threads end before it returns.
PbfResult pbf_read(const char *absolute_path, OsmStore *store, char *cause, size_t cause_size);

#ifdef __cplusplus
}
#endif
