#include "io/plan_text.h"

#include "building/interior.h"
#include "building/rooms.h"

// The sheet counts in decimetres and each panel in centimetres. Every coordinate is whole, which no
// locale changes.
enum { UNIT_CM = 10, GAP = 36, LEAST_PANEL = 70, LEAST_SHEET = 320 };

static const char STYLE[] = "<style>\n"
                            "text{font:14px sans-serif;fill:#222}\n"
                            ".room{fill-rule:evenodd}\n"
                            ".wall{stroke:#222;stroke-width:24;stroke-linecap:square}\n"
                            ".window{stroke:#5cb8f0;stroke-width:26}\n"
                            ".door{stroke:#fff;stroke-width:32}\n"
                            ".stairs{stroke:#555;stroke-width:6;fill:none}\n"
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

static void write_point(FILE *file, char command, PointXZ point) {
    fprintf(file, "%c%ld %ld", command, lround(100 * point.x), lround(100 * point.z));
}

static void write_line(FILE *file, PointXZ from, PointXZ to) {
    write_point(file, 'M', from);
    write_point(file, 'L', to);
}

static void write_room(FILE *file, const Floor *floor, size_t number, bool reachable) {
    const FloorRoom *room = &floor->rooms.items[number];
    fputs("<path class=\"room\" fill=\"", file);
    write_room_colour(file, number);
    fputs("\" d=\"", file);
    for (int i = room->first_wall; i < room->first_wall + room->wall_count; i++) {
        bool starts_ring = i == room->first_wall || floor->walls.items[i - 1].next != i;
        write_point(file, starts_ring ? 'M' : 'L', floor->walls.items[i].from);
    }
    fprintf(file, "\"><title>Room %zu: %ld square metres%s</title></path>\n", number + 1,
            lround(room->area), reachable ? "" : ", unreachable");
}

static void write_walls(FILE *file, const Floor *floor) {
    fputs("<path class=\"wall\" d=\"", file);
    for (size_t i = 0; i < floor->walls.count; i++) {
        const FloorWall *wall = &floor->walls.items[i];
        if (wall->depth > 0) {
            write_line(file, wall->from, wall->to);
        }
    }
    fputs("\"/>\n", file);
}

// One between two rooms is drawn from the later of them.
static void write_openings(FILE *file, const Floor *floor, bool doors) {
    fprintf(file, "<path class=\"%s\" d=\"", doors ? "door" : "window");
    for (size_t w = 0; w < floor->walls.count; w++) {
        const FloorWall *wall = &floor->walls.items[w];
        for (int i = 0; i < wall->opening_count; i++) {
            const WallOpening *opening = wall_opening(floor, wall, i);
            if (opening->kind != OPENING_GAP && (opening->kind == OPENING_DOOR) == doors &&
                opening->beyond <= wall->room) {
                write_line(file, wall_point(wall, opening->from, 0),
                           wall_point(wall, opening->to, 0));
            }
        }
    }
    fputs("\"/>\n", file);
}

static void write_stairs(FILE *file, const FloorStairs *stairs) {
    fputs("<path class=\"stairs\" d=\"", file);
    for (int i = 0; i < 4; i++) {
        write_point(file, i == 0 ? 'M' : 'L',
                    stairs_place(stairs, i == 1 || i == 2 ? stairs->length : stairs->landing,
                                 i < 2 ? 0 : stairs->width));
    }
    for (int step = 0; step <= stairs->steps; step++) {
        double in = stairs->landing + stairs->run * step / stairs->steps;
        write_line(file, stairs_place(stairs, in, 0), stairs_place(stairs, in, stairs->width));
    }
    if (stairs->rise > 0) {
        write_line(file, stairs_place(stairs, stairs->landing, stairs->width / 2),
                   stairs_place(stairs, stairs->landing + stairs->run, stairs->width / 2));
    }
    fputs("\"/>\n", file);
}

typedef struct PlanSheet {
    FILE *file;
    int across, down, columns; // a panel and its gap, and how many make a row
    int panels;                // so far
    Floor floor;
    Rooms rooms; // of a plan, some of which may be out of reach
} PlanSheet;

// In centimetres.
static void interior_extent(const Interior *interior, PointXZ *low, PointXZ *high) {
    *low = (PointXZ){0, 0};
    *high = (PointXZ){interior->plan.width * CELL_CM, interior->plan.depth * CELL_CM};
    if (interior->building.footprint) {
        polygon_extent(&interior->building.footprint->polygon, low, high);
    }
}

static bool write_storeys(PlanSheet *sheet, const Interior *interior, size_t part) {
    FILE *file = sheet->file;
    const Floor *floor = &sheet->floor;
    PointXZ low, high;
    interior_extent(interior, &low, &high);
    if (interior->plan.floors > 0 && !rooms_find(&sheet->rooms, &interior->plan)) {
        return false;
    }
    size_t listed = 0;
    for (int storey = 0; storey < interior->storeys; storey++, sheet->panels++) {
        if (!interior_floor(interior, storey, &sheet->floor)) {
            return false;
        }
        fprintf(file, "<g transform=\"translate(%d %d)\">\n<text y=\"-8\">",
                GAP + sheet->panels % sheet->columns * sheet->across,
                2 * GAP + sheet->panels / sheet->columns * sheet->down);
        if (part > 0) {
            fprintf(file, "Part %zu. ", part);
        }
        fprintf(file, "Storey %d</text>\n<g transform=\"scale(.1) translate(%ld %ld)\">\n", storey,
                -lround(low.x), -lround(low.z));
        for (size_t room = 0; room < floor->rooms.count; room++) {
            write_room(file, floor, room,
                       interior->plan.floors == 0 || sheet->rooms.list.items[listed++].reachable);
        }
        for (size_t i = 0; i < floor->stairs.count; i++) {
            write_stairs(file, &floor->stairs.items[i]);
        }
        write_walls(file, floor);
        write_openings(file, floor, false);
        write_openings(file, floor, true);
        fputs("</g>\n</g>\n", file);
    }
    return true;
}

static void write_title(FILE *file, const Interior *interior, const char *id) {
    const Building *building = &interior->building;
    fprintf(file, "<text x=\"%d\" y=\"%d\">Building ", GAP, GAP);
    for (; *id; id++) {
        if (*id == '<' || *id == '>' || *id == '&') {
            fprintf(file, "&#%d;", *id);
        } else {
            fputc(*id, file);
        }
    }
    if (building->footprint) {
        fputs(": invented rooms</text>\n", file);
        return;
    }
    fprintf(file, ": %d by %d cells</text>\n", interior->plan.width, interior->plan.depth);
    long tenths = lround(building->angle * 10);
    if (tenths != 0 || building->look.roof_shape != ROOF_FLAT) {
        fprintf(file, "<text x=\"%d\" y=\"%d\">Turned %ld.%ld degrees; %s roof</text>\n", GAP,
                GAP / 2, tenths / 10, tenths % 10, ROOF_SHAPE_NAMES[building->look.roof_shape]);
    }
}

bool plan_svg_write(FILE *file, const Interior *parts, size_t count, const char *id, Error *error) {
    PlanSheet sheet = {file, LEAST_PANEL + GAP, GAP, .columns = 1};
    int panels = 0;
    for (const Interior *part = parts; part < parts + count; part++) {
        PointXZ low, high;
        interior_extent(part, &low, &high);
        panels += part->storeys;
        if (part->storeys > 0) {
            sheet.across = max_int(sheet.across, (int)(high.x - low.x) / UNIT_CM + GAP);
            sheet.down = max_int(sheet.down, (int)(high.z - low.z) / UNIT_CM + GAP);
        }
    }
    while (sheet.columns < panels &&
           sheet.columns * sheet.columns * sheet.across < panels * sheet.down) {
        sheet.columns++;
    }
    int width = max_int(sheet.columns * sheet.across + GAP, LEAST_SHEET);
    int height = (panels + sheet.columns - 1) / sheet.columns * sheet.down + 2 * GAP;
    fprintf(file,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\">\n%s<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
            width, height, width, height, STYLE);
    write_title(file, parts, id);
    bool written = true;
    for (size_t i = 0; written && i < count; i++) {
        written = write_storeys(&sheet, &parts[i], count > 1 ? i + 1 : 0);
    }
    fputs("</svg>\n", file);
    floor_free(&sheet.floor);
    rooms_free(&sheet.rooms);
    return written || fail_memory(error);
}
