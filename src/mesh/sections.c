#include "mesh/sections.h"

#include "base/clip.h"
#include "building/footprint.h"

#include <string.h>

// In metres. What passes a floor by less than the first is not cut there.
static const double SLACK = 0.02, CEILING_DEPTH = SLAB_CM / 100.0 + 0.03, LEAF_THICKNESS = 0.04;

static const SectionSpan IN_NO_SECTION = {1, 0};

static ModelVertex corner_at(const Model *whole, size_t index) {
    return whole->vertices.items[whole->moved_to.items[whole->mesh.indices.items[index]]];
}

// What is above the storeys is the roof, and counts as one more.
static int storey_at(const Sections *sections, double y) {
    return (int)clamp_real((y - sections->bottom) / sections->storey_height, 0, sections->storeys);
}

static int section_of(const Sections *sections, int storey) {
    return storey < sections->storeys ? storey : ROOF_SECTION;
}

static SectionSpan span_of(const Sections *sections, const Piece *piece, size_t index) {
    TintedMaterial tinted = model_material(sections->whole, index);
    if (piece->on_roof || piece->kind == PIECE_PARAPET || tinted.material == MATERIAL_ROOFING) {
        return (SectionSpan){(uint8_t)sections->storeys, (uint8_t)sections->storeys};
    }
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < 3; i++) {
        double y = corner_at(sections->whole, index + i).position[1];
        low = min_real(low, y);
        high = max_real(high, y);
    }
    bool overhead =
        corner_at(sections->whole, index).normal[1] < -0.99 &&
        (piece->kind == PIECE_SLAB || piece->kind == PIECE_WELL ||
         (tinted.material < MATERIAL_COUNT && MATERIALS[tinted.material].role == ROLE_INDOORS));
    bool slab = overhead || piece->kind == PIECE_WELL;
    int first = storey_at(sections, low + (slab ? CEILING_DEPTH : SLACK));
    return (SectionSpan){(uint8_t)first,
                         (uint8_t)max_int(storey_at(sections, high - SLACK), first)};
}

// A leaf is a quad that starts at its bottom left corner.
static bool add_door(Sections *sections, size_t index) {
    ModelVertex corner = corner_at(sections->whole, index);
    Vec3 hinge = model_position(&corner);
    return array_push(&sections->doors,
                      (DoorLeaf){storey_at(sections, hinge.y + SLACK), hinge, index});
}

static int compare_doors(const void *first, const void *second) {
    const DoorLeaf *a = first, *b = second;
    return a->storey != b->storey ? a->storey - b->storey
                                  : (a->index > b->index) - (a->index < b->index);
}

static void measure_storeys(Sections *sections, const Building *building) {
    const Footprint *footprint = building->footprint;
    sections->bottom = building_base(building) + (footprint ? footprint->underside / 100.0 : 0);
    sections->storey_height =
        footprint ? footprint_storey_height(footprint, &STYLES[building->look.style]) / 100
                  : CELL_METRES;
    sections->storeys = !footprint          ? building->lot.floors
                        : footprint->canopy ? 0
                                            : footprint->storeys;
}

bool sections_find(Sections *sections, const Building *building, const Model *whole) {
    sections->whole = whole;
    sections->spans.count = sections->doors.count = 0;
    memset(sections->used, 0, sizeof sections->used);
    measure_storeys(sections, building);
    bool found = array_reserve(&sections->spans, whole->mesh.indices.count / 3);
    size_t index = 0, leaf_triangles = 0;
    for (size_t i = 0; found && i < whole->pieces.count; i++) {
        const Piece *piece = &whole->pieces.items[i];
        size_t end = index + (size_t)PIECE_TEMPLATES[piece->kind].index_count;
        for (; found && index < end; index += 3) {
            bool leaf = model_material(whole, index).material == MATERIAL_DOOR;
            SectionSpan span = leaf ? IN_NO_SECTION : span_of(sections, piece, index);
            sections->spans.items[sections->spans.count++] = span;
            for (int storey = span.first; storey <= span.last; storey++) {
                sections->used[section_of(sections, storey)] = true;
            }
            found = !leaf || leaf_triangles++ % 2 == 1 || add_door(sections, index);
        }
    }
    if (sections->doors.count > 0) {
        qsort(sections->doors.items, sections->doors.count, sizeof(DoorLeaf), compare_doors);
    }
    return found;
}

// Keeps what is above a height if `sign` is 1, or below it if -1. Returns the number of corners.
static int clip(ModelVertex corners[5], int count, double y, double sign) {
    ModelVertex given[5];
    memcpy(given, corners, (size_t)count * sizeof *given);
    double inside[5];
    for (int i = 0; i < count; i++) {
        inside[i] = sign * (given[i].position[1] - y);
    }
    ClippedCorner kept[5];
    size_t made = clip_polygon(inside, (size_t)count, kept);
    for (size_t i = 0; i < made; i++) {
        const ModelVertex *from = &given[kept[i].from], *to = &given[kept[i].to];
        double share = kept[i].share;
        corners[i] = *from;
        corners[i].position[0] = (float)lerp(from->position[0], to->position[0], share);
        corners[i].position[1] = share > 0 ? (float)y : from->position[1];
        corners[i].position[2] = (float)lerp(from->position[2], to->position[2], share);
        corners[i].uv[0] = (float)lerp(from->uv[0], to->uv[0], share);
        corners[i].uv[1] = (float)lerp(from->uv[1], to->uv[1], share);
    }
    return (int)made;
}

bool sections_build(Sections *sections, int section) {
    int storey = min_int(section, sections->storeys);
    double floor = sections->bottom + storey * sections->storey_height;
    for (size_t i = 0; i < sections->spans.count; i++) {
        SectionSpan span = sections->spans.items[i];
        if (storey < span.first || storey > span.last) {
            continue;
        }
        ModelVertex corners[5];
        int count = 0;
        for (; count < 3; count++) {
            corners[count] = corner_at(sections->whole, 3 * i + (size_t)count);
        }
        count = storey > span.first ? clip(corners, count, floor, 1) : count;
        count =
            storey < span.last ? clip(corners, count, floor + sections->storey_height, -1) : count;
        facets_add(&sections->facets, model_material(sections->whole, 3 * i), corners, count);
    }
    return facets_to_model(&sections->facets, &sections->model);
}

bool sections_build_door(Sections *sections, const DoorLeaf *door) {
    // Anticlockwise corners of each face, of which the first four are the front's.
    static const int FACES[6][4] = {{0, 1, 2, 3}, {5, 4, 7, 6}, {4, 0, 3, 7},
                                    {1, 5, 6, 2}, {3, 2, 6, 7}, {4, 5, 1, 0}};
    static const size_t IN_QUAD[4] = {0, 1, 2, 5};
    ModelVertex front[4];
    Vec3 points[8];
    for (int i = 0; i < 4; i++) {
        front[i] = corner_at(sections->whole, door->index + IN_QUAD[i]);
        Vec3 out = {front[i].normal[0], front[i].normal[1], front[i].normal[2]};
        points[i] = vec3_sub(model_position(&front[i]), door->hinge);
        points[i + 4] = vec3_sub(points[i], vec3_scale(out, LEAF_THICKNESS));
    }
    for (int face = 0; face < 6; face++) {
        const int *at = FACES[face];
        Vec3 normal = vec3_unit(vec3_cross(vec3_sub(points[at[1]], points[at[0]]),
                                           vec3_sub(points[at[2]], points[at[0]])));
        ModelVertex corners[4];
        for (int i = 0; i < 4; i++) {
            corners[i] = model_vertex(points[at[i]], normal);
            memcpy(corners[i].uv, front[at[i] % 4].uv, sizeof corners[i].uv);
        }
        facets_add(&sections->facets, model_material(sections->whole, door->index), corners, 4);
    }
    return facets_to_model(&sections->facets, &sections->model);
}

void sections_free(Sections *sections) {
    array_free(&sections->doors);
    array_free(&sections->spans);
    model_free(&sections->model);
    facets_free(&sections->facets);
}
