// A town whose things have names, as small.osm. Places are metres about the site.
#pragma once

#include "map/small_maps.h"

#define TAG(key, value) "<tag k='" key "' v='" value "'/>"

static inline const char *osm_point(int id, double x, double z, const char *tags) {
    LonLat place = site_place(x, z);
    return textf("<node id='%d' lat='%.7f' lon='%.7f'>%s</node>", id, place.lat, place.lon, tags);
}

static inline const char *osm_square(int id, double x, double z, double side, const char *tags) {
    int first = 10 * id;
    return textf(
        "%s%s",
        osm_nodes(first, textf("%g,%g %g,%g %g,%g %g,%g", x, z, x + side, z, x + side, z + side, x,
                               z + side)),
        osm_way(id, textf("%d %d %d %d %d", first, first + 1, first + 2, first + 3, first), tags));
}

#define BUILDING(height) TAG("building", "yes") TAG("height", #height)
#define STREET TAG("highway", "residential") TAG("name", "Rua Nova")

// The cathedral has a lake to its south and a tower close by, and a wall of 150 m stands between it
// and the museum.
static inline Map *read_named_town(void) {
    const char *const things[] = {
        osm_square(1, 0, 0, 40,
                   BUILDING(30) TAG("name", "Cathédrale du Sacré-Cœur")
                       TAG("name:en", "Sacred Heart") TAG("name:ru", "Собор")
                           TAG("name:etymology", "Nobody") TAG("wikidata", "Q1")
                               TAG("wikipedia", "de:Herz-Jesu-Kirche") TAG("heritage", "2")),
        osm_square(2, 60, -20, 30, BUILDING(90) TAG("name", "Große &quot;Turm&quot; %s")),
        osm_square(3, 800, 0, 30, BUILDING(12)),
        osm_square(4, 360, -150, 100, BUILDING(150)),
        osm_square(5, 100, -300, 10,
                   BUILDING(6) TAG("addr:street", "Rua Nova") TAG("addr:housenumber", "12")),
        osm_square(6, 120, -300, 10,
                   BUILDING(6) TAG("addr:street", "Rua Nova") TAG("addr:housenumber", "1;2a")),
        osm_square(7, 600, -300, 10, BUILDING(6) TAG("name", "Twin Hall")),
        osm_square(8, 620, -300, 10, BUILDING(6) TAG("name", "Twin Hall")),
        osm_square(9, 600, 100, 80, TAG("leisure", "park") TAG("name", "Łazienki")),
        osm_square(10, -200, 120, 330, TAG("natural", "water")),
        osm_square(11, 700, -200, 50, TAG("amenity", "school") TAG("name", "東京学校")),
        osm_nodes(200, "0,-280 100,-280 200,-280 300,-280"),
        osm_way(20, "200 201", STREET),
        osm_way(21, "202 203", STREET),
        osm_way(22, "201 202", STREET),
        osm_point(300, 815, 15, TAG("name", "Museum") TAG("tourism", "attraction")),
        osm_point(301, 300, 200, TAG("name", "Museum") TAG("highway", "bus_stop")),
        osm_point(302, 105, -295, TAG("addr:street", "Rua Nova") TAG("addr:housenumber", "12")),
        osm_point(304, -50, 0, TAG("name", "Cathédrale") TAG("highway", "bus_stop")),
        osm_point(305, 500, 0, TAG("name", "Sacré-Cœur") TAG("shop", "bakery")),
        osm_point(303, 9000, 0, TAG("name", "Elsewhere") TAG("place", "town")),
    };
    const char *all = "";
    for (size_t i = 0; i < COUNT_OF(things); i++) {
        all = textf("%s%s", all, things[i]);
    }
    return read_osm(all);
}
