// Everything here is a loft: a skin over a few level outlines, one above another.
#include "kit/life_models.h"

#include "kit/model_builder.h"

#include <pthread.h>

enum { TINTED, HULL, WHITE, TEAK, PORTS, DARK, SKIN, ALLOY };

static const ModelMaterial FINISHES[] = {
    [TINTED] = {"cloth", {255, 255, 255, 255}, .tinted = true},
    [HULL] = {"hull", {255, 255, 255, 255}, .finish = FINISH_GLOSS, .tinted = true},
    [WHITE] = {"gelcoat", {236, 236, 232, 255}, .finish = FINISH_GLOSS},
    [TEAK] = {"teak", {176, 140, 100, 255}, .finish = FINISH_MATT},
    [PORTS] = {"cabin glass", {29, 33, 40, 255}, .finish = FINISH_CABIN},
    [DARK] = {"dark", {52, 48, 50, 255}, .finish = FINISH_MATT},
    [SKIN] = {"skin", {196, 150, 120, 255}, .finish = FINISH_MATT},
    [ALLOY] = {"alloy", {200, 202, 206, 255}, .finish = FINISH_GLOSS},
};

// An outline within a square of side 2: x, then z.
typedef struct LoftProfile {
    int count;
    double corners[8][2];
} LoftProfile;

static const LoftProfile TRIANGLE = {3, {{1, 0}, {-0.8, 1}, {-0.8, -1}}};
static const LoftProfile BOX = {4, {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
static const LoftProfile OVAL = {6, {{1, 0.5}, {0, 1}, {-1, 0.5}, {-1, -0.5}, {0, -1}, {1, -0.5}}};
static const LoftProfile WEDGE = {5, {{1, 0}, {0.3, 1}, {-1, 0.9}, {-1, -0.9}, {0.3, -1}}};
static const LoftProfile BOW = {
    7, {{1, 0}, {0.62, 0.66}, {0.05, 1}, {-1, 0.86}, {-1, -0.86}, {0.05, -1}, {0.62, -0.66}}};

// The material is that of the skin above it or, for the last, of the lid.
typedef struct LoftRing {
    double y, back, front, half_width;
    uint32_t material;
} LoftRing;

enum { MOST_RINGS = 4, MOST_LOFTS = 6 };

typedef struct Loft {
    const LoftProfile *profile, *distant; // the latter is NULL for a detail that is then left out
    LoftRing rings[MOST_RINGS];           // until one with no width
} Loft;

// clang-format off
static const struct {
    const char *name;
    double distant_error; // 0 if it has no distant form
    Loft lofts[MOST_LOFTS];
} MODELS[LIFE_MESHES] = {
    [BOAT_LAUNCH] = {"launch", 0.04, {
        {&BOW, &WEDGE, {{-0.02, -0.48, 0.4, 0.13, HULL}, {0.1, -0.5, 0.5, 0.16, WHITE}}},
        {&BOX, NULL, {{0.1, -0.46, -0.12, 0.11, TEAK}, {0.105, -0.46, -0.12, 0.11, TEAK}}},
        {&BOX, &BOX, {{0.1, -0.12, 0.24, 0.115, WHITE}, {0.14, -0.12, 0.2, 0.11, PORTS}, {0.2, -0.14, 0.1, 0.1, WHITE}}}}},
    [BOAT_SAILING] = {"sailing boat", 0.03, {
        {&BOW, &WEDGE, {{-0.02, -0.44, 0.42, 0.11, HULL}, {0.085, -0.5, 0.5, 0.145, TEAK}}},
        {&WEDGE, &TRIANGLE, {{0.085, -0.18, 0.28, 0.09, PORTS}, {0.11, -0.18, 0.24, 0.085, WHITE}, {0.13, -0.18, 0.18, 0.075, WHITE}}},
        {&BOX, NULL, {{0.2, -0.3, 0.08, 0.012, DARK}, {0.225, -0.3, 0.08, 0.008, DARK}}},
        {&TRIANGLE, &TRIANGLE, {{0.12, 0.08, 0.1, 0.01, ALLOY}, {1.2, 0.08, 0.092, 0.006, ALLOY}}}}},
    [BOAT_YACHT] = {"yacht", 0.012, {
        {&BOW, &WEDGE, {{-0.01, -0.5, 0.42, 0.095, HULL}, {0.075, -0.46, 0.5, 0.11, TEAK}}},
        {&BOW, &WEDGE, {{0.075, -0.32, 0.32, 0.09, WHITE}, {0.095, -0.32, 0.3, 0.09, PORTS}, {0.125, -0.32, 0.24, 0.087, WHITE}, {0.14, -0.4, 0.25, 0.095, WHITE}}},
        {&BOW, &WEDGE, {{0.14, -0.22, 0.17, 0.072, PORTS}, {0.175, -0.22, 0.11, 0.068, WHITE}, {0.19, -0.3, 0.13, 0.076, WHITE}}},
        {&BOX, NULL, {{0.19, -0.13, -0.02, 0.04, WHITE}, {0.235, -0.15, -0.08, 0.03, WHITE}}},
        {&TRIANGLE, NULL, {{0.235, -0.13, -0.11, 0.006, WHITE}, {0.3, -0.14, -0.135, 0.002, WHITE}}}}},
    [BOAT_BARGE] = {"barge", 0.03, {
        {&BOW, &WEDGE, {{-0.02, -0.47, 0.45, 0.1, DARK}, {0.04, -0.49, 0.49, 0.12, HULL}, {0.07, -0.5, 0.5, 0.125, TEAK}}},
        {&BOX, &BOX, {{0.07, -0.36, 0.18, 0.09, WHITE}, {0.1, -0.36, 0.18, 0.09, PORTS}, {0.145, -0.36, 0.17, 0.088, HULL}, {0.16, -0.38, 0.19, 0.095, WHITE}}},
        {&BOX, NULL, {{0.16, -0.34, -0.22, 0.055, PORTS}, {0.21, -0.34, -0.23, 0.052, WHITE}}}}},
    [PERSON_HEAD] = {"head", 0, {
        {&OVAL, NULL, {{1.45, -0.04, 0.05, 0.05, TINTED}, {1.56, -0.08, 0.11, 0.08, TINTED}, {1.67, -0.09, 0.1, 0.085, DARK}, {1.75, -0.07, 0.06, 0.06, DARK}}},
        {&BOX, NULL, {{1.53, -0.1, -0.03, 0.065, DARK}, {1.69, -0.11, 0.01, 0.085, DARK}}}}},
    [PERSON_TORSO] = {"torso", 0, {
        {&OVAL, NULL, {{0.84, -0.12, 0.12, 0.19, TINTED}, {1.08, -0.1, 0.11, 0.17, TINTED}, {1.38, -0.11, 0.12, 0.22, TINTED}, {1.48, -0.07, 0.06, 0.12, TINTED}}}}},
    [PERSON_ARM] = {"arm", 0, {
        {&BOX, NULL, {{0.78, 0.01, 0.07, 0.02, SKIN}, {0.88, -0.01, 0.06, 0.03, TINTED}, {1.42, -0.06, 0.05, 0.045, TINTED}}}}},
    [PERSON_LEG] = {"leg", 0, {
        {&BOX, NULL, {{0, -0.08, 0.17, 0.045, DARK}, {0.09, -0.06, 0.05, 0.045, TINTED}, {0.5, -0.045, 0.075, 0.055, TINTED}, {0.9, -0.09, 0.08, 0.08, TINTED}}}}},
    [PERSON_DISTANT] = {"person", 0.25, {
        {&BOX, &TRIANGLE, {{0, -0.1, 0.1, 0.12, DARK}, {0.85, -0.1, 0.1, 0.2, TINTED}, {1.46, -0.1, 0.1, 0.25, TINTED}}},
        {&TRIANGLE, NULL, {{1.46, -0.08, 0.1, 0.08, SKIN}, {1.74, -0.1, 0.11, 0.1, DARK}}}}},
};
// clang-format on

static Vec3 ring_corner(const LoftProfile *profile, const LoftRing *ring, int corner) {
    const double *own = profile->corners[corner % profile->count];
    return (Vec3){lerp(ring->back, ring->front, (own[0] + 1) / 2), ring->y,
                  own[1] * ring->half_width};
}

static Vec3 ring_middle(const LoftRing *ring) {
    return (Vec3){(ring->back + ring->front) / 2, ring->y, 0};
}

static void add_loft(ModelBuilder *model, const LoftProfile *profile, const LoftRing *rings) {
    const LoftRing *low = rings;
    for (; low + 1 < rings + MOST_RINGS && low[1].half_width > 0; low++) {
        for (int i = 0; i < profile->count; i++) {
            const Vec3 corners[] = {ring_corner(profile, low, i), ring_corner(profile, low, i + 1),
                                    ring_corner(profile, low + 1, i + 1),
                                    ring_corner(profile, low + 1, i)};
            model_add_face(model, low->material, corners, 4, ring_middle(low));
        }
    }
    Vec3 lid[COUNT_OF(profile->corners)];
    for (int i = 0; i < profile->count; i++) {
        lid[i] = ring_corner(profile, low, i);
    }
    model_add_face(model, low->material, lid, profile->count, ring_middle(rings));
}

static ModelSet models;

static void build_models(void) {
    ModelBuilder model = {.set = &models};
    for (size_t i = 0; i < COUNT_OF(FINISHES); i++) {
        model_add_material(&model, &FINISHES[i]);
    }
    for (LifeMesh mesh = 0; mesh < LIFE_MESHES; mesh++) {
        for (int distant = 0; distant <= (MODELS[mesh].distant_error > 0); distant++) {
            for (const Loft *loft = MODELS[mesh].lofts; loft->profile; loft++) {
                if (!distant || loft->distant) {
                    add_loft(&model, distant ? loft->distant : loft->profile, loft->rings);
                }
            }
            model_end_level(&model, distant * MODELS[mesh].distant_error);
        }
        model_end_mesh(&model, MODELS[mesh].name);
    }
    model_builder_finish(&model);
}

const ModelSet *life_models(void) {
    static pthread_once_t built = PTHREAD_ONCE_INIT;
    pthread_once(&built, build_models);
    return models.serial ? &models : NULL;
}
