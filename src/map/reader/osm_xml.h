// OpenStreetMap's XML. libosmium's reader is not used, as it keeps what JOSM has deleted.
#pragma once

#include "map/reader/input.h"
#include "map/reader/osm_store.h"

bool osm_xml_read(OsmStore *store, MapInput *input, Error *error);
