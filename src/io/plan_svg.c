#include "io/plan_text.h"

#include "base/numbers.h"
#include "building/rooms.h"
#include "building/stairs.h"

#include <math.h>

// A unit is a decimetre, and every coordinate is whole, which no locale changes.
enum { UNIT_CM = 10, CELL = CELL_CM / UNIT_CM, GAP = 36, LEAST_PANEL = 70, LEAST_SHEET = 320 };

static const char STYLE[] = "<style>\n"
                            "text{font:14px sans-serif;fill:#222}\n"
                            ".room{shape-rendering:crispEdges}\n"
                            ".wall{stroke:#222;stroke-width:3;stroke-linecap:square}\n"
                            ".window{stroke:#5cb8f0;stroke-width:3}\n"
                            ".door{stroke:#fff;stroke-width:4}\n"
                            ".stairs{stroke:#555;fill:none}\n"
                            "</style>\n";

// Hues a golden angle apart, in three lightnesses, keep neighbours distinct.
static void write_room_colour(FILE *file, size_t number) {
    static const int channel_hues[] = {0, 120, 240};
    int hue = (int)((number * 137 + 35) % 360), base = 150 + (int)(number % 3) * 14;
    fputc('#', file);
    for (int i = 0; i < 3; i++) {
        int away = abs((hue - channel_hues[i] + 540) % 360 - 180);
        fprintf(file, "%02x", (unsigned)(base + clamp_int(120 - away, 0, 60) * 5 / 4));
    }
}

static void write_room(FILE *file, const Rooms *rooms, const Room *room, size_t number) {
    fputs("<path class=\"room\" fill=\"", file);
    write_room_colour(file, number);
    fputs("\" d=\"", file);
    for (int z = room->z0; z < room->z1; z++) {
        for (int x = room->x0; x < room->x1; x++) {
            int start = x;
            while (x < room->x1 && room_at(rooms, room->storey, x, z) == room) {
                x++;
            }
            if (x > start) {
                fprintf(file, "M%d %dH%dv%dH%dz", start * CELL, z * CELL, x * CELL, CELL,
                        start * CELL);
            }
        }
    }
    fprintf(file, "\"><title>Room %zu: %d square metres%s</title></path>\n", number + 1,
            room->cells * CELL_METRES * CELL_METRES, room->reachable ? "" : ", unreachable");
}

// One path along the middle `length` of every edge of this kind; EDGE_PLAIN takes all kinds.
static void write_edges(FILE *file, const Plan *plan, int storey, Edge kind, const char *name,
                        int length) {
    fprintf(file, "<path class=\"%s\" d=\"", name);
    for (int row = 0; row <= 2 * plan->depth; row++) {
        bool along_z = row % 2;
        for (int column = !along_z; column <= 2 * plan->width; column += 2) {
            Edge edge = *plan_at(plan, storey, column, row);
            if (edge == kind || (edge != EDGE_NONE && kind == EDGE_PLAIN)) {
                fprintf(file, "M%d %d%c%d", (column * CELL - (along_z ? 0 : length)) / 2,
                        (row * CELL - (along_z ? length : 0)) / 2, along_z ? 'v' : 'h', length);
            }
        }
    }
    fputs("\"/>\n", file);
}

// Drawn with the landing at low z, then turned.
static void write_stairs(FILE *file, const Plan *plan, int storey, int x, int z) {
    static const int turns[] = {
        [FACING_NEG_Z] = 0, [FACING_POS_X] = 90, [FACING_POS_Z] = 180, [FACING_NEG_X] = 270};
    enum { FIRST = STAIRS_LANDING_CM / UNIT_CM, RUN = STAIRS_RUN_CM / UNIT_CM, TREAD = 3 };
    fprintf(file, "<path class=\"stairs\" transform=\"translate(%d %d) rotate(%d %d %d)\" d=\"",
            x * CELL, z * CELL, turns[stairs_landing_side(plan, storey, x, z)], CELL / 2, CELL / 2);
    fprintf(file, "M0 %dV%dH%dV%dM%d %dv%d", FIRST, CELL, CELL, FIRST, CELL / 2, FIRST, RUN);
    for (int tread = FIRST; tread <= FIRST + RUN; tread += TREAD) {
        fprintf(file, "M0 %dh%d", tread, CELL);
    }
    fputs("\"/>\n", file);
}

static void write_fittings(FILE *file, const Plan *plan, int storey) {
    for (int z = 0; z < plan->depth; z++) {
        for (int x = 0; x < plan->width; x++) {
            if (in_stairwell(plan, storey, x, z)) {
                write_stairs(file, plan, storey, x, z);
            }
        }
    }
    write_edges(file, plan, storey, EDGE_PLAIN, "wall", CELL);
    write_edges(file, plan, storey, EDGE_WINDOW, "window", CELL * 3 / 5);
    write_edges(file, plan, storey, EDGE_DOOR, "door", CELL * 2 / 5);
}

static void write_title(FILE *file, const Plan *plan, const Building *building) {
    fprintf(file, "<text x=\"%d\" y=\"%d\">Building %d,%d: %d by %d cells</text>\n", GAP, GAP,
            building->lot.x, building->lot.z, plan->width, plan->depth);
    long tenths = lround(building->angle * 10);
    if (tenths != 0 || building->look.roof_shape != ROOF_FLAT) {
        fprintf(file, "<text x=\"%d\" y=\"%d\">Turned %ld.%ld degrees; %s roof</text>\n", GAP,
                GAP / 2, tenths / 10, tenths % 10, ROOF_SHAPE_NAMES[building->look.roof_shape]);
    }
}

bool plan_svg_write(FILE *file, const Plan *plan, const Building *building, Error *error) {
    Rooms rooms = {0};
    if (!rooms_find(&rooms, plan)) {
        rooms_free(&rooms);
        return fail_memory(error);
    }
    int across = max_int(plan->width * CELL, LEAST_PANEL) + GAP, down = plan->depth * CELL + GAP;
    int columns = 1;
    while (columns < plan->floors && columns * columns * across < plan->floors * down) {
        columns++;
    }
    int width = max_int(columns * across + GAP, LEAST_SHEET);
    int height = (plan->floors + columns - 1) / columns * down + 2 * GAP;
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\">\n%s<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            width, height, width, height, STYLE);
    write_title(file, plan, building);
    size_t room = 0;
    for (int storey = 0; storey < plan->floors; storey++) {
        fprintf(file, "<g transform=\"translate(%d %d)\">\n<text y=\"-8\">Storey %d</text>\n",
                GAP + storey % columns * across, 2 * GAP + storey / columns * down, storey);
        for (size_t first = room;
             room < rooms.list.count && rooms.list.items[room].storey == storey; room++) {
            write_room(file, &rooms, &rooms.list.items[room], room - first);
        }
        write_fittings(file, plan, storey);
        fputs("</g>\n", file);
    }
    fputs("</svg>\n", file);
    rooms_free(&rooms);
    return true;
}
