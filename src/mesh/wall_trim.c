// Frames, sills, cornices, balconies, awnings and porches. In a wall's placement x runs along it
// and z out of it. What folds away must keep within half a cell of one grid line in y: see
// FADE_FOLD.
#include "base/hash.h"
#include "base/numbers.h"
#include "mesh/trim.h"

#include <string.h>

enum {
    ROOTED_CM = -2, // trim starts this far out, which is inside the wall
    FRAME_CM = 14,
    FRAME_DEPTH_CM = 5,
    SILL_DEPTH_CM = 11,
    BALCONY_DEPTH_CM = 85,
    AWNING_DEPTH_CM = TRIM_REACH_CM - 5,
};

static const uint8_t PAINTWORK[] = {COLOUR_FOREST, COLOUR_RED,   COLOUR_NAVY,     COLOUR_MUSTARD,
                                    COLOUR_BROWN,  COLOUR_OLIVE, COLOUR_CHARCOAL, COLOUR_TEAL};

static void place_trim(Builder *builder, const TrimmedWall *wall, unsigned fade,
                       const uint8_t tint[3]) {
    Placement placement = wall->placement;
    placement.fade = fade & 3U;
    memcpy(placement.tint, tint, sizeof placement.tint);
    builder_place(builder, placement);
}

static void place_painted(Builder *builder, const TrimmedWall *wall, unsigned fade, int colour) {
    place_trim(builder, wall, fade, COLOURS[colour].rgb);
}

static PieceAxes face_axes(void) {
    return wall_frame((WallPlace){.facing = FACING_POS_Z});
}

static Rect opening_at(const Builder *builder, int bay, int storey) {
    Stops shape = {0};
    shape_window(&shape, bay * CELL_CM, storey * CELL_CM, window_opening(builder, storey), 0);
    return (Rect){shape.u[U_JAMB_LEFT], shape.u[U_JAMB_RIGHT], shape.v[V_SILL], shape.v[V_HEAD]};
}

static void add_surround(Builder *builder, Rect opening, int width, Material material) {
    PieceAxes axes = face_axes();
    add_surround_at(builder, &axes, opening, width, FRAME_DEPTH_CM, material);
}

// `edge` is its front, and its underside slopes back to the wall `drop` lower.
static void add_ledge(Builder *builder, Rect edge, int depth, int drop, const int overruns[2],
                      Material material) {
    PieceAxes axes = face_axes();
    Stops shape = {
        .u = {edge.left - overruns[END_LEFT], edge.right + overruns[END_RIGHT], edge.left,
              edge.right},
        .v = {edge.bottom, edge.top, edge.bottom - drop, edge.top},
        .w = {-depth, -ROOTED_CM},
        .skins = {material},
    };
    add_shape(builder, PIECE_LEDGE, &axes, &shape);
}

static void add_sill(Builder *builder, Rect edge, int depth, Material material) {
    PieceAxes axes = face_axes();
    Stops shape = {.u = {edge.left, edge.right},
                   .v = {edge.bottom, edge.top},
                   .w = {-depth, -ROOTED_CM},
                   .skins = {material}};
    add_shape(builder, PIECE_SILL, &axes, &shape);
}

static void add_window_trim(Builder *builder, unsigned trim, Rect opening, int storey) {
    static const int SQUARE_ENDS[2] = {0, 0};
    int margin = trim & TRIM_FRAMES ? FRAME_CM + 2 : 8;
    if (trim & TRIM_FRAMES) {
        add_surround(builder, opening, FRAME_CM, MATERIAL_PLASTER);
    }
    if (trim & TRIM_SILLS) {
        add_sill(builder,
                 (Rect){opening.left - margin, opening.right + margin, opening.bottom - 9,
                        opening.bottom - 1},
                 SILL_DEPTH_CM, MATERIAL_PLASTER);
    }
    if (trim & TRIM_HOODS && storey > 0 && storey <= 3) {
        Rect hood = {opening.left - margin - 4, opening.right + margin + 4, opening.top + 22,
                     opening.top + 28};
        add_ledge(builder, hood, 16, 10, SQUARE_ENDS, MATERIAL_PLASTER);
    }
}

// They stand a little open, so they thin away as they sink.
static void add_shutters(Builder *builder, Rect opening) {
    int width = min_int((opening.right - opening.left) / 2, opening.left % CELL_CM - 22);
    int left = opening.left - 2, right = opening.right + 2;
    const LocalPoint leaves[2][4] = {{{left - width, opening.bottom, 1},
                                      {left, opening.bottom, 8},
                                      {left, opening.top, 8},
                                      {left - width, opening.top, 1}},
                                     {{right, opening.bottom, 8},
                                      {right + width, opening.bottom, 1},
                                      {right + width, opening.top, 1},
                                      {right, opening.top, 8}}};
    for (int i = 0; i < 2; i++) {
        add_polygon(builder, leaves[i], 4, MATERIAL_SIDING);
    }
}

static void add_windows(Builder *builder, const TrimmedWall *wall, unsigned trim, bool shutters) {
    bool shop = builder->style->trim & TRIM_AWNINGS;
    for (int storey = max_int(wall->storeys.first, shop); storey < wall->storeys.end; storey++) {
        builder->starts_wall = true;
        for (uint64_t bays = wall->windows; bays;) {
            Rect opening = opening_at(builder, take_bit(&bays), storey);
            if (shutters) {
                add_shutters(builder, opening);
            } else {
                add_window_trim(builder, trim, opening, storey);
            }
        }
    }
}

// A tower's sills run the length of its wall, and its fins the height.
static void add_tower_trim(Builder *builder, const TrimmedWall *wall, unsigned trim) {
    PieceAxes axes = face_axes();
    Material material = trim & TRIM_METAL ? MATERIAL_METAL : builder->style->wall;
    builder->starts_wall = true;
    for (int storey = wall->storeys.first; trim & TRIM_BANDS && storey < wall->storeys.end;
         storey++) {
        int sill = opening_at(builder, 0, storey).bottom;
        add_sill(builder, (Rect){0, wall->bays * CELL_CM, sill - 9, sill - 1}, 14, material);
    }
    for (int line = 1; trim & TRIM_FINS && line < wall->bays; line++) {
        int half = trim & TRIM_METAL ? 7 : 32;
        Stops fin = {.u = {line * CELL_CM - half, line * CELL_CM + half, line * CELL_CM - half / 2,
                           line * CELL_CM + half / 2},
                     .v = {wall->storeys.first * CELL_CM, wall->storeys.end * CELL_CM},
                     .w = {-ROOTED_CM, -22},
                     .skins = {material}};
        add_shape(builder, PIECE_FIN, &axes, &fin);
    }
}

// Seen from both sides.
static void add_panel(Builder *builder, const LocalPoint *corners, int count, Material material) {
    LocalPoint reversed[4];
    for (int i = 0; i < count; i++) {
        reversed[i] = corners[count - 1 - i];
    }
    add_polygon(builder, corners, count, material);
    add_polygon(builder, reversed, count, material);
}

static void add_upright(Builder *builder, LocalPoint low, LocalPoint high, Material material) {
    const LocalPoint corners[] = {low, {high.x, low.y, high.z}, high, {low.x, high.y, low.z}};
    add_panel(builder, corners, 4, material);
}

// Bars round an old balcony, and plain panels round a new one.
static void add_railing(Builder *builder, int left, int right, int floor, bool bars) {
    enum { FRONT = BALCONY_DEPTH_CM - 3, TOP = 104, BAR_CM = 3, BARS = 10 };
    int low = floor + (bars ? TOP - 6 : 10), top = floor + TOP;
    add_upright(builder, (LocalPoint){left, low, FRONT}, (LocalPoint){right, top, FRONT},
                MATERIAL_METAL);
    for (int x = left; x <= right; x += right - left) {
        add_upright(builder, (LocalPoint){x, low, 0}, (LocalPoint){x, top, FRONT}, MATERIAL_METAL);
        for (int z = FRONT / 3; bars && z < FRONT; z += FRONT / 3) {
            add_upright(builder, (LocalPoint){x, floor, z - BAR_CM}, (LocalPoint){x, low, z},
                        MATERIAL_METAL);
        }
    }
    for (int bar = 0; bars && bar <= BARS; bar++) {
        int x = left + (right - left - BAR_CM) * bar / BARS;
        add_upright(builder, (LocalPoint){x, floor, FRONT}, (LocalPoint){x + BAR_CM, low, FRONT},
                    MATERIAL_METAL);
    }
}

// Columns of them, mirrored about the wall's middle. Old buildings have them on a few storeys only.
static void add_balconies(Builder *builder, const TrimmedWall *wall, bool railings) {
    bool old = builder->style->trim & TRIM_CORNICE;
    uint64_t columns = 0;
    for (int bay = 1; 2 * bay < wall->bays; bay += old ? 4 : 3) {
        columns |= UINT64_C(1) << bay | UINT64_C(1) << (wall->bays - 1 - bay);
    }
    int end = old ? min_int(wall->storeys.end, 3) : wall->storeys.end;
    for (int storey = max_int(wall->storeys.first, 1); storey < end; storey++) {
        builder->starts_wall = true;
        for (uint64_t bays = columns & wall->windows; bays;) {
            Rect opening = opening_at(builder, take_bit(&bays), storey);
            int left = opening.left - 18, right = opening.right + 18, floor = storey * CELL_CM + 22;
            if (railings) {
                add_railing(builder, left + 3, right - 3, floor, old);
            } else {
                add_block(builder, (LocalPoint){left, floor - 13, ROOTED_CM},
                          (LocalPoint){right, floor, BALCONY_DEPTH_CM}, true, MATERIAL_PLASTER);
            }
        }
    }
}

static void add_course(Builder *builder, const TrimmedWall *wall, int level, int depth, int drop) {
    int overruns[2];
    for (End end = END_LEFT; end <= END_RIGHT; end++) {
        overruns[end] = (int)clamp_real(wall->mitres[end] * depth / wall->placement.stretch[0],
                                        -CELL_CM / 2.0 + 1, CELL_CM / 2.0 - 1);
    }
    Rect edge = {0, wall->bays * CELL_CM, level * CELL_CM - 3, level * CELL_CM + 8};
    add_ledge(builder, edge, depth, drop, overruns, MATERIAL_PLASTER);
}

static void add_awning(Builder *builder, Rect opening) {
    enum { OUT = AWNING_DEPTH_CM, FALL = 34, VALANCE = 14 };
    int top = opening.top + 4, edge = top - FALL;
    const LocalPoint cloth[] = {{opening.left, edge, OUT},
                                {opening.right, edge, OUT},
                                {opening.right, top, 0},
                                {opening.left, top, 0}};
    add_panel(builder, cloth, 4, MATERIAL_CANVAS);
    add_upright(builder, (LocalPoint){opening.left, edge - VALANCE, OUT}, cloth[1],
                MATERIAL_CANVAS);
    for (int x = opening.left; x <= opening.right; x += opening.right - opening.left) {
        add_panel(builder, (LocalPoint[]){{x, edge, 0}, {x, edge, OUT}, {x, top, 0}}, 3,
                  MATERIAL_CANVAS);
    }
}

// A shop is a few bays wide, and has a colour of its own: on awnings, or on a sign that hangs out.
static void add_shops(Builder *builder, const TrimmedWall *wall) {
    enum { SHOP_BAYS = 3 };
    uint64_t street =
        mix(mix(builder->seed, (uint64_t)wall->placement.x), (uint64_t)wall->placement.z);
    for (int first = 0; first < wall->bays; first += SHOP_BAYS) {
        uint64_t bits = mix(street, (uint64_t)first);
        uint64_t bays =
            wall->windows & span_mask((Span){first, min_int(first + SHOP_BAYS, wall->bays)});
        if (!bays) {
            continue;
        }
        place_painted(builder, wall, FADE_FOLD, PAINTWORK[bits % COUNT_OF(PAINTWORK)]);
        builder->starts_wall = true;
        int x = __builtin_ctzll(bays) * CELL_CM + 12;
        if (bits >> 8 & 1) {
            add_block(builder, (LocalPoint){x - 4, 225, 18}, (LocalPoint){x + 4, 278, 80}, true,
                      MATERIAL_PLASTER);
            add_block(builder, (LocalPoint){x - 5, 237, 28}, (LocalPoint){x + 5, 266, 70}, true,
                      MATERIAL_LAMP);
            add_block(builder, (LocalPoint){x - 2, 278, 0}, (LocalPoint){x + 2, 283, 84}, true,
                      MATERIAL_GRANITE);
        }
        while (bays && (bits >> 9 & 3) != 0) {
            add_awning(builder, opening_at(builder, take_bit(&bays), 0));
        }
    }
}

// A hood, a step and a lamp.
static void add_porch(Builder *builder, int bay, unsigned trim) {
    static const int SQUARE_ENDS[2] = {0, 0};
    int middle = bay * CELL_CM + CELL_CM / 2,
        half = DOOR_WIDTH_CM / 2 + (trim & TRIM_METAL ? 70 : 32);
    bool modern = trim & TRIM_METAL;
    Rect hood = {middle - half, middle + half, DOOR_HEIGHT_CM + 26, DOOR_HEIGHT_CM + 35};
    if (!(trim & TRIM_AWNINGS)) {
        add_ledge(builder, hood, modern ? 90 : 55, modern ? 2 : 14, SQUARE_ENDS,
                  modern ? MATERIAL_METAL : MATERIAL_PLASTER);
    }
    add_block(builder, (LocalPoint){hood.left + 8, 0, ROOTED_CM},
              (LocalPoint){hood.right - 8, 5, 50}, false, MATERIAL_GRANITE);
    int lamp = middle + DOOR_WIDTH_CM / 2 + 36;
    add_block(builder, (LocalPoint){lamp, 190, ROOTED_CM}, (LocalPoint){lamp + 12, 212, 12}, true,
              MATERIAL_LAMP);
}

static void add_sinking_trim(Builder *builder, const TrimmedWall *wall, unsigned trim) {
    bool entrance = wall->doors && wall->storeys.first == 0;
    if (trim & (TRIM_FRAMES | TRIM_SILLS) || entrance) {
        place_painted(builder, wall, FADE_SINK, trim & TRIM_METAL ? COLOUR_GREY : COLOUR_WHITE);
        add_windows(builder, wall, trim, false);
    }
    for (uint64_t doors = entrance ? wall->doors : 0; doors;) {
        int left = take_bit(&doors) * CELL_CM + (CELL_CM - DOOR_WIDTH_CM) / 2;
        add_surround(builder, (Rect){left, left + DOOR_WIDTH_CM, 0, DOOR_HEIGHT_CM}, FRAME_CM + 6,
                     MATERIAL_PLASTER);
    }
    if (trim & TRIM_SHUTTERS && wall->windows) {
        place_painted(builder, wall, FADE_SINK, PAINTWORK[builder->seed % COUNT_OF(PAINTWORK)]);
        add_windows(builder, wall, trim, true);
    }
    if (trim & (TRIM_BANDS | TRIM_FINS) && wall->windows && wall->storeys.first > 0) {
        place_trim(builder, wall, FADE_SINK,
                   trim & TRIM_METAL ? COLOURS[COLOUR_SILVER].rgb : wall->placement.tint);
        add_tower_trim(builder, wall, trim);
    }
}

static void add_folding_trim(Builder *builder, const TrimmedWall *wall, unsigned trim) {
    bool ground = wall->storeys.first == 0;
    bool balconies = trim & TRIM_BALCONIES && wall->storeys.end > 1 && wall->bays >= 3;
    place_painted(builder, wall, FADE_FOLD, COLOUR_WHITE);
    builder->starts_wall = true;
    if (trim & TRIM_CORNICE && wall->under_parapet) {
        add_course(builder, wall, wall->storeys.end, 34, 19);
    } else if (trim & TRIM_CORNICE && ground && builder->floors > 1) {
        add_course(builder, wall, 1, 12, 6);
    }
    for (uint64_t doors = ground ? wall->doors : 0; doors;) {
        add_porch(builder, take_bit(&doors), trim);
    }
    if (balconies) {
        add_balconies(builder, wall, false);
        place_painted(builder, wall, FADE_FOLD,
                      trim & TRIM_CORNICE ? COLOUR_CHARCOAL : COLOUR_STEEL);
        add_balconies(builder, wall, true);
    }
    if (trim & TRIM_AWNINGS && ground) {
        add_shops(builder, wall);
    }
}

// Half of the buildings that could have balconies or shutters do.
static unsigned building_trim(const Builder *builder) {
    unsigned trim = builder->style->trim,
             by_window = TRIM_FRAMES | TRIM_SILLS | TRIM_HOODS | TRIM_SHUTTERS;
    trim &= ~(unsigned)(builder->seed >> 32 & (TRIM_BALCONIES | TRIM_SHUTTERS));
    if (builder->floors > MOST_ORNATE_FLOORS) {
        trim = (trim & ~(by_window | TRIM_BALCONIES)) | (trim & by_window ? TRIM_BANDS : 0);
    }
    return trim & TRIM_SHUTTERS ? trim & ~(unsigned)(TRIM_FRAMES | TRIM_HOODS) : trim;
}

void add_wall_trim(Builder *builder, const TrimmedWall *wall) {
    uint32_t own = builder->placement;
    add_sinking_trim(builder, wall, building_trim(builder));
    add_folding_trim(builder, wall, building_trim(builder));
    builder->placement = own;
}
