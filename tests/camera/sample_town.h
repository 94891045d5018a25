// A small real map, written as a file: blocks between two streets that cross, a tower in two parts,
// and a gatehouse that stands across the northern street.
#pragma once

#include <criterion/criterion.h>
#include <stdbool.h>
#include <stdio.h>

// It lies at latitude and longitude 0, where this many metres make a degree, near enough.
#define TOWN_DEGREE 111000.0
enum { TOWN_BUILDINGS = 8 * 8 + 2 };

// Corners in metres east and north. The nodes take their ids from the way's.
static inline void write_town_way(FILE *file, int id, const int (*corners)[2], int count,
                                  const char *tags) {
    for (int i = 0; i < count; i++) {
        fprintf(file, "<node id='%d' lon='%.7f' lat='%.7f'/>\n", 10 * id + i,
                corners[i][0] / TOWN_DEGREE, corners[i][1] / TOWN_DEGREE);
    }
    fprintf(file, "<way id='%d'>", id);
    for (int i = 0; i < count + (count > 2); i++) {
        fprintf(file, "<nd ref='%d'/>", 10 * id + i % count);
    }
    fprintf(file, "%s</way>\n", tags);
}

static inline void write_town_box(FILE *file, int id, int x, int y, int width, int depth,
                                  const char *tags) {
    const int corners[4][2] = {{x, y}, {x + width, y}, {x + width, y + depth}, {x, y + depth}};
    write_town_way(file, id, corners, 4, tags);
}

#define TOWN_TAG(key, value) "<tag k='" key "' v='" value "'/>"

static inline void write_sample_town(const char *path, bool with_streets) {
    FILE *file = fopen(path, "w");
    cr_assert_not_null(file);
    fputs("<osm version='0.6'>\n", file);
    for (int i = 0; i < 8 * 8; i++) {
        write_town_box(file, 100 + i, i % 8 * 60 - 230, i / 8 * 60 - 230, 40, 40,
                       TOWN_TAG("building", "yes") TOWN_TAG("height", "24"));
    }
    write_town_box(file, 1, 260, 20, 40, 40,
                   TOWN_TAG("building", "yes") TOWN_TAG("name", "The \"Tower\""));
    write_town_box(file, 2, 260, 20, 20, 40,
                   TOWN_TAG("building:part", "yes") TOWN_TAG("height", "150"));
    write_town_box(file, 3, 280, 20, 20, 40,
                   TOWN_TAG("building:part", "yes") TOWN_TAG("height", "30"));
    write_town_box(file, 4, -9, 140, 18, 10, TOWN_TAG("building", "yes") TOWN_TAG("height", "40"));
    if (with_streets) {
        write_town_way(file, 5, (const int[][2]){{0, -260}, {0, 260}}, 2,
                       TOWN_TAG("highway", "primary"));
        write_town_way(file, 6, (const int[][2]){{-260, 0}, {320, 0}}, 2,
                       TOWN_TAG("highway", "primary"));
    }
    fputs("</osm>\n", file);
    fclose(file);
}
