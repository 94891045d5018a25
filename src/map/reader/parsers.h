// From a map's text to a draft of it.
#pragma once

#include "map/reader/draft.h"
#include "map/reader/input.h"
#include "map/reader/osm_store.h"

// Streams a FeatureCollection, or any number of features one after another.
bool geojson_read(MapDraft *draft, MapInput *input, Error *error);

// OpenStreetMap's XML. libosmium's reader is not used, as it keeps what JOSM has deleted.
bool osm_xml_read(OsmStore *store, MapInput *input, Error *error);

// Makes features of the stored ways and relations, and adds them to the draft.
bool osm_assemble(OsmStore *store, Error *error);
