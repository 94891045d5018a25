// A body is a skin over a row of cross-sections. Wheels, lamps and bumpers are laid on it.
#include "kit/vehicle.h"

#include "kit/model_builder.h"

#include <pthread.h>

const VehicleSize VEHICLE_SIZES[VEHICLE_KINDS] = {
    [VEHICLE_SALOON] = {4.5, 1.8, 1.42, 0.64, 0.62},
    [VEHICLE_HATCHBACK] = {3.9, 1.74, 1.5, 0.68, 0.6},
    [VEHICLE_VAN] = {5.2, 1.96, 2.25, 0.8, 0.72},
    [VEHICLE_BUS] = {10.5, 2.46, 3.0, 0.75, 0.92},
};

enum { MAX_SECTIONS = 16 };

enum {
    PART_PAINT,
    PART_GLASS,
    PART_CABIN,
    PART_RUBBER,
    PART_METAL,
    PART_HEADLAMP,
    PART_TAIL_LAMP,
    PART_REFLECTOR,
    PART_MARKS
};

static const ModelMaterial PARTS[] = {
    [PART_PAINT] = {"car paint", {255, 255, 255, 255}, .finish = FINISH_GLOSS, .tinted = true},
    [PART_GLASS] = {"car glass", {29, 31, 34, 255}, .finish = FINISH_GLASS},
    [PART_CABIN] = {"bus glass", {29, 31, 34, 255}, .finish = FINISH_CABIN},
    [PART_RUBBER] = {"rubber", {29, 31, 34, 255}, .finish = FINISH_MATT},
    [PART_METAL] = {"chrome", {195, 195, 195, 255}, .finish = FINISH_GLOSS},
    [PART_HEADLAMP] = {"headlamp", {195, 195, 195, 255}, .finish = FINISH_HEADLAMP},
    [PART_TAIL_LAMP] = {"tail lamp", {149, 26, 26, 255}, .finish = FINISH_TAIL_LAMP},
    [PART_REFLECTOR] = {"reflector", {149, 26, 26, 255}, .finish = FINISH_GLOSS},
    [PART_MARKS] = {"road marks", .alpha = ALPHA_ROAD_MARKS},
};

typedef enum VehicleForm {
    FORM_WHOLE,
    FORM_PLAIN, // for a distance at which wheels and pillars are lost
} VehicleForm;

// Parked cars are many, and so are simplified sooner.
static const double PLAIN_ERROR = 0.25, PARKED_PLAIN_ERROR = 0.1, BLOCKS_ERROR = 0.28;

// Centimetres: how far behind the front, and how high the waist, the windows' top and the roof are.
// The parts are those from here to the next section.
typedef struct CrossSection {
    int behind, waist, eaves, roof;
    int side, top;
    bool fine; // the plain form leaves it out
} CrossSection;

typedef struct Coachwork {
    int floor, wheel, axles[2]; // centimetres: a height, a radius, and places behind the front
    double tumblehome;          // the roof's share of the width
    int count;
    CrossSection sections[MAX_SECTIONS];
} Coachwork;

#define P PART_PAINT
#define G PART_GLASS
// clang-format off
static const Coachwork COACHWORK[VEHICLE_KINDS] = {
    [VEHICLE_SALOON] = {20, 32, {85, 358}, 0.76, 9, {
        {0, 72, 72, 72, P, P, false}, {28, 78, 78, 82, P, P, true}, {122, 90, 90, 96, G, G, false},
        {192, 92, 135, 142, G, P, false}, {248, 93, 136, 142, P, P, true}, {258, 93, 136, 142, G, P, true},
        {318, 94, 133, 139, P, G, false}, {378, 96, 96, 101, P, P, false}, {450, 90, 90, 93, P, P, false}}},
    [VEHICLE_HATCHBACK] = {20, 31, {76, 322}, 0.78, 9, {
        {0, 76, 76, 76, P, P, false}, {24, 82, 82, 86, P, P, true}, {92, 92, 92, 98, G, G, false},
        {162, 94, 143, 150, G, P, false}, {222, 96, 144, 150, P, P, true}, {232, 96, 144, 150, G, P, true},
        {318, 99, 141, 147, P, P, true}, {346, 100, 139, 145, P, G, false}, {390, 98, 98, 100, P, P, false}}},
    [VEHICLE_VAN] = {26, 35, {92, 410}, 0.88, 7, {
        {0, 92, 92, 92, P, P, false}, {22, 102, 102, 108, P, P, true}, {76, 118, 118, 124, G, G, false},
        {138, 120, 186, 196, G, P, false}, {204, 120, 188, 225, P, P, false}, {214, 120, 212, 225, P, P, true},
        {520, 120, 212, 225, P, P, false}}},
    [VEHICLE_BUS] = {30, 48, {235, 790}, 0.95, 16, {
        {0, 112, 112, 112, G, G, false}, {14, 125, 250, 268, G, P, false}, {34, 128, 252, 300, G, P, false},
        {160, 128, 252, 300, P, P, true}, {174, 128, 252, 300, G, P, true},
        {320, 128, 252, 300, P, P, true}, {334, 128, 252, 300, G, P, true},
        {480, 128, 252, 300, P, P, true}, {494, 128, 252, 300, G, P, true},
        {640, 128, 252, 300, P, P, true}, {654, 128, 252, 300, G, P, true},
        {800, 128, 252, 300, P, P, true}, {814, 128, 252, 300, G, P, true},
        {960, 128, 252, 300, P, P, false}, {1036, 128, 252, 300, P, P, true}, {1050, 128, 252, 290, P, P, false}}},
};
// clang-format on
#undef P
#undef G

typedef struct Coachbuilder {
    ModelBuilder *model;
    const VehicleSize *size;
    const Coachwork *work;
    int glass, headlamp, tail_lamp;
} Coachbuilder;

static void add_face(Coachbuilder *builder, const Vec3 *corners, int count, Vec3 inside, int part) {
    model_add_face(builder->model, (uint32_t)(part == PART_GLASS ? builder->glass : part), corners,
                   count, inside);
}

enum { SILL, WAIST, EAVES, ROOF, SECTION_POINTS };

// The tyres stand this far out of the body, and lamps this far before it.
static const double PROUD = 0.02;

static Vec3 section_point(const Coachbuilder *builder, const CrossSection *section, int point,
                          int side) {
    const Coachwork *work = builder->work;
    const int heights[] = {work->floor, section->waist, section->eaves, section->roof};
    double upper = section->eaves > section->waist ? work->tumblehome : 1;
    const double shares[] = {1, 1, upper, upper - 0.13};
    double half = builder->size->length / 2;
    return (Vec3){clamp_real(half - section->behind / 100.0, PROUD - half, half - PROUD),
                  heights[point] / 100.0,
                  side * shares[point] * (builder->size->width / 2 - PROUD)};
}

static void add_skin(Coachbuilder *builder, const CrossSection *a, const CrossSection *b,
                     VehicleForm form) {
    Vec3 inside =
        vec3_lerp(section_point(builder, a, SILL, 0), section_point(builder, b, SILL, 0), 0.5);
    int top = form == FORM_WHOLE ? ROOF : EAVES;
    for (int side = -1; side <= 1; side += 2) {
        for (int low = SILL; low < top; low++) {
            int high = low + 1 == top ? ROOF : low + 1;
            add_face(builder,
                     (Vec3[]){section_point(builder, a, low, side),
                              section_point(builder, b, low, side),
                              section_point(builder, b, high, side),
                              section_point(builder, a, high, side)},
                     4, inside, low == WAIST ? a->side : PART_PAINT);
        }
    }
    add_face(builder,
             (Vec3[]){section_point(builder, a, ROOF, -1), section_point(builder, b, ROOF, -1),
                      section_point(builder, b, ROOF, 1), section_point(builder, a, ROOF, 1)},
             4, inside, a->top);
}

static void add_end(Coachbuilder *builder, const CrossSection *section) {
    Vec3 corners[2 * SECTION_POINTS];
    for (int point = 0; point < SECTION_POINTS; point++) {
        corners[point] = section_point(builder, section, point, -1);
        corners[2 * SECTION_POINTS - 1 - point] = section_point(builder, section, point, 1);
    }
    add_face(builder, corners, COUNT_OF(corners), (Vec3){0}, PART_PAINT);
}

// On the front if `middle.x` is 1 and on the back if it is -1.
static void add_panel(Coachbuilder *builder, Vec3 middle, double half_width, double half_height,
                      int part) {
    double x = middle.x * builder->size->length / 2;
    Vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = (Vec3){x, middle.y + (i / 2 ? half_height : -half_height),
                            middle.z + (i == 1 || i == 2 ? half_width : -half_width)};
    }
    add_face(builder, corners, 4, (Vec3){0}, part);
}

static void add_fittings(Coachbuilder *builder, int end) {
    const VehicleSize *size = builder->size;
    double floor = builder->work->floor / 100.0, lamp = size->lamp_height;
    for (int side = -1; side <= 1; side += 2) {
        add_panel(builder, (Vec3){end, lamp, side * size->lamp_offset}, 0.2, 0.07,
                  end > 0 ? builder->headlamp : builder->tail_lamp);
    }
    add_panel(builder, (Vec3){end, floor + 0.07, 0}, size->width / 2 - PROUD, 0.07, PART_RUBBER);
    add_panel(builder, (Vec3){end, floor + 0.22, 0}, 0.25, 0.055, PART_METAL);
    const CrossSection *last = &builder->work->sections[builder->work->count - 1];
    if (end > 0) {
        add_panel(builder, (Vec3){end, lamp, 0}, size->lamp_offset - 0.26, 0.06, PART_RUBBER);
    } else if (last->eaves > last->waist) {
        add_panel(builder, (Vec3){end, last->eaves / 100.0 - 0.38, 0}, 0.36 * size->width, 0.26,
                  PART_GLASS);
    }
}

static void add_wheel(Coachbuilder *builder, int behind, int side) {
    enum { SIDES = 10 };
    static const double TREAD = 0.24, HUB = 0.58;
    double radius = builder->work->wheel / 100.0;
    Vec3 axle = {builder->size->length / 2 - behind / 100.0, radius,
                 side * (builder->size->width / 2 - PROUD / 2)};
    Vec3 inwards = {0, 0, -side * TREAD}, inside = vec3_add(axle, vec3_scale(inwards, 0.5));
    Vec3 rim[SIDES], hub[SIDES], back[SIDES];
    for (int i = 0; i < SIDES; i++) {
        Vec3 spoke = {radius * sin(2 * PI * i / SIDES), -radius * cos(2 * PI * i / SIDES), 0};
        rim[i] = vec3_add(axle, spoke);
        back[i] = vec3_add(rim[i], inwards);
        hub[i] = vec3_add(axle, (Vec3){HUB * spoke.x, HUB * spoke.y, side * PROUD / 2});
    }
    add_face(builder, rim, SIDES, inside, PART_RUBBER);
    add_face(builder, back, SIDES, inside, PART_RUBBER);
    add_face(builder, hub, SIDES, inside, PART_METAL);
    for (int i = 0; i < SIDES; i++) {
        int next = (i + 1) % SIDES;
        if (min_real(rim[i].y, rim[next].y) < radius) { // the body hides the rest
            add_face(builder, (Vec3[]){rim[i], rim[next], back[next], back[i]}, 4, inside,
                     PART_RUBBER);
        }
    }
}

static void add_body(ModelBuilder *model, VehicleKind kind, VehicleForm form, bool parked) {
    const Coachwork *work = &COACHWORK[kind];
    Coachbuilder builder = {model,
                            &VEHICLE_SIZES[kind],
                            work,
                            kind == VEHICLE_BUS ? PART_CABIN : PART_GLASS,
                            parked ? PART_METAL : PART_HEADLAMP,
                            parked ? PART_REFLECTOR : PART_TAIL_LAMP};
    const CrossSection *from = work->sections;
    for (const CrossSection *to = from + 1; to < work->sections + work->count; to++) {
        if (form == FORM_WHOLE || !to->fine) {
            add_skin(&builder, from, to, form);
            from = to;
        }
    }
    add_end(&builder, work->sections);
    add_end(&builder, from);
    for (int side = -1; form == FORM_WHOLE && side <= 1; side += 2) {
        add_fittings(&builder, side);
        add_wheel(&builder, work->axles[0], side);
        add_wheel(&builder, work->axles[1], side);
    }
    model_end_level(model, form == FORM_WHOLE ? 0 : parked ? PARKED_PLAIN_ERROR : PLAIN_ERROR);
}

// A sheet on the road. Its shader takes the UVs as metres, and the normal as the vehicle's size.
static void add_marks(ModelBuilder *model, const VehicleSize *size, bool beams) {
    static const double MARGIN = 0.6, AHEAD = 15, SPREAD = 2.6, BEHIND = 1.5;
    ModelVertex corners[4];
    for (int i = 0; i < 4; i++) {
        bool front = i >= 2, right = i == 1 || i == 2;
        double x = size->length / 2 + MARGIN + beams * (front ? AHEAD : BEHIND);
        double z = size->width / 2 + MARGIN + (beams && front ? SPREAD : 0);
        Vec3 at = {front ? x : -x, 0, right ? z : -z};
        corners[i] = model_vertex(at, (Vec3){size->length / 2, 0, size->width / 2});
        corners[i].uv[0] = (float)at.x;
        corners[i].uv[1] = (float)at.z;
    }
    model_add_vertices(model, PART_MARKS, corners, 4);
    model_end_level(model, 0);
    model_end_mesh(model, "road marks");
}

// A bonnet and a cabin in nine faces, for the rows of parked cars.
static void add_blocks(ModelBuilder *model, VehicleKind kind) {
    const VehicleSize *size = &VEHICLE_SIZES[kind];
    double x = size->length / 2, z = size->width / 2, waist = 0.62 * size->height;
    Vec3 sill[4], belt[4], roof[4];
    for (int i = 0; i < 4; i++) {
        double front = i < 2 ? 1 : -1, right = i == 1 || i == 2 ? 1 : -1;
        sill[i] = (Vec3){front * x, 0.15, right * z};
        belt[i] = (Vec3){front * x, waist, right * z};
        roof[i] = (Vec3){(front * 0.42 - 0.14) * x, size->height, 0.75 * right * z};
    }
    for (int i = 0; i < 4; i++) {
        int next = (i + 1) % 4;
        model_add_face(model, PART_PAINT, (Vec3[]){sill[i], sill[next], belt[next], belt[i]}, 4,
                       (Vec3){0});
        model_add_face(model, i % 2 && kind != VEHICLE_VAN ? PART_GLASS : PART_PAINT,
                       (Vec3[]){belt[i], belt[next], roof[next], roof[i]}, 4, (Vec3){0});
    }
    model_add_face(model, PART_PAINT, roof, 4, (Vec3){0});
    model_end_level(model, BLOCKS_ERROR);
}

static void add_bodies(ModelBuilder *model, bool parked) {
    static const char *const NAMES[VEHICLE_KINDS] = {"saloon", "hatchback", "van", "bus"};
    for (VehicleKind kind = 0; kind < VEHICLE_KINDS; kind++) {
        add_body(model, kind, FORM_WHOLE, parked);
        add_body(model, kind, FORM_PLAIN, parked);
        if (parked) {
            add_blocks(model, kind);
        }
        model_end_mesh(model, NAMES[kind]);
    }
}

static ModelSet models;

static void build_models(void) {
    ModelBuilder model = {.set = &models};
    for (size_t part = 0; part < COUNT_OF(PARTS); part++) {
        model_add_material(&model, &PARTS[part]);
    }
    add_bodies(&model, false);
    for (int i = 0; i < 2 * VEHICLE_KINDS; i++) {
        add_marks(&model, &VEHICLE_SIZES[i % VEHICLE_KINDS], i >= VEHICLE_KINDS);
    }
    add_bodies(&model, true);
    model_builder_finish(&model);
}

const ModelSet *vehicle_models(void) {
    static pthread_once_t built = PTHREAD_ONCE_INIT;
    pthread_once(&built, build_models);
    return models.serial ? &models : NULL;
}
