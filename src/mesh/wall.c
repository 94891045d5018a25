#include "mesh/wall.h"

// An opening that would leave no frame takes this share of its segment.
static const double SHRUNK_OPENING = 0.9;

// A Piece's stops in metres from the wall's centre: to the right, up, and towards the back.
typedef struct MetreStops {
    double u[PIECE_STOPS], v[PIECE_STOPS], w[PIECE_DEPTH_STOPS];
} MetreStops;

static Vec3 side_normal(const WallDesc *wall, Side side) {
    return FACING_NORMALS[SIDE_FACINGS[wall->facing][side]];
}

static Vec3 corner_position(const WallDesc *wall, const MetreStops *stops, TemplateVertex corner) {
    return vec3_add(vec3_add(vec3_scale(side_normal(wall, SIDE_RIGHT), stops->u[corner.u]),
                             vec3_scale(side_normal(wall, SIDE_TOP), stops->v[corner.v])),
                    vec3_scale(side_normal(wall, SIDE_BACK), stops->w[corner.w]));
}

// A splayed reveal's is its own, which the first triangle of its quad gives.
static Vec3 corner_normal(const WallDesc *wall, const MetreStops *stops,
                          const PieceTemplate *template, int corner) {
    const TemplateVertex *quad = &template->vertices[corner - corner % 4];
    Vec3 first = corner_position(wall, stops, quad[0]);
    return vec3_unit(vec3_cross(vec3_sub(corner_position(wall, stops, quad[1]), first),
                                vec3_sub(corner_position(wall, stops, quad[2]), first)));
}

static ModelVertex make_vertex(const WallDesc *wall, const MetreStops *stops,
                               const PieceTemplate *template, int corner) {
    const double wrap = UV_WRAP_CELLS * CELL_METRES;
    Vec3 centre = {fmod(wall->centre.x, wrap), fmod(wall->centre.y, wrap),
                   fmod(wall->centre.z, wrap)};
    Vec3 position = corner_position(wall, stops, template->vertices[corner]);
    ModelVertex vertex = model_vertex(position, corner_normal(wall, stops, template, corner));
    model_uv(vec3_add(centre, position), side_normal(wall, template->vertices[corner].side),
             export_material(wall->material).repeats, vertex.uv);
    return vertex;
}

// Appends the template's faces that look to one of `sides`, a bit for each Side.
static bool add_faces(Model *model, const WallDesc *wall, PieceKind kind, const MetreStops *stops,
                      unsigned sides) {
    const PieceTemplate *template = &PIECE_TEMPLATES[kind];
    if (!array_reserve(&model->vertices, (size_t) template->vertex_count) ||
        !array_reserve(&model->indices, (size_t) template->index_count)) {
        return false;
    }
    uint32_t moved_to[UINT8_MAX + 1] = {0};
    for (int i = 0; i < template->vertex_count; i++) {
        if (sides >> template->vertices[i].side & 1) {
            moved_to[i] = (uint32_t)model->vertices.count++;
            model->vertices.items[moved_to[i]] = make_vertex(wall, stops, template, i);
        }
    }
    for (int i = 0; i < template->index_count; i++) {
        if (sides >> template->vertices[template->indices[i]].side & 1) {
            model->indices.items[model->indices.count++] = moved_to[template->indices[i]];
        }
    }
    return true;
}

static double fitted(double opening, double segment) {
    return opening < segment ? opening : SHRUNK_OPENING * segment;
}

// Fills the jamb stops, or the pane stops that follow them.
static void place_opening(MetreStops *stops, int u, int v, Size opening, Edge kind) {
    double middle = (stops->u[U_LEFT] + stops->u[U_RIGHT]) / 2;
    double width = fitted(opening.width, stops->u[U_RIGHT] - stops->u[U_LEFT]);
    double height = fitted(opening.height, stops->v[V_TOP] - stops->v[V_BOTTOM]);
    stops->u[u] = middle - width / 2;
    stops->u[u + 1] = middle + width / 2;
    stops->v[v] = kind == EDGE_DOOR ? stops->v[V_BOTTOM] : -height / 2;
    stops->v[v + 1] = stops->v[v] + height;
}

static bool add_edges(Model *model, const WallDesc *wall, MetreStops stops, size_t first,
                      size_t end) {
    bool is_door = wall->kinds[first] == EDGE_DOOR;
    unsigned sides = 1U << SIDE_TOP | (unsigned)!is_door << SIDE_BOTTOM |
                     (unsigned)(first == 0 || wall->kinds[first - 1] == EDGE_NONE) << SIDE_LEFT |
                     (unsigned)(end == wall->count || wall->kinds[end] == EDGE_NONE) << SIDE_RIGHT;
    MetreStops left_foot = stops;
    MetreStops right_foot = stops;
    left_foot.u[U_RIGHT] = stops.u[U_JAMB_LEFT];
    right_foot.u[U_LEFT] = stops.u[U_JAMB_RIGHT];
    return add_faces(model, wall, PIECE_LANDING, &stops, sides) &&
           (!is_door || (add_faces(model, wall, PIECE_LANDING, &left_foot, 1U << SIDE_BOTTOM) &&
                         add_faces(model, wall, PIECE_LANDING, &right_foot, 1U << SIDE_BOTTOM)));
}

static bool add_segment(Model *model, const WallDesc *wall, size_t first, size_t end) {
    Edge kind = wall->kinds[first];
    double left = wall->size.width * ((double)first / (double)wall->count - 0.5);
    double right = wall->size.width * ((double)end / (double)wall->count - 0.5);
    double top = wall->size.height / 2;
    double back = wall->thickness / 2;
    MetreStops stops = {{left, right, left, right}, {-top, top, -top, top}, {-back, back, back}};
    place_opening(&stops, U_JAMB_LEFT, V_SILL, wall->opening, kind);
    place_opening(&stops, U_PANE_LEFT, V_PANE_SILL,
                  kind == EDGE_WINDOW ? wall->back_opening : wall->opening, kind);
    unsigned reveals = 1U << SIDE_LEFT | 1U << SIDE_RIGHT | 1U << SIDE_TOP | 1U << SIDE_BOTTOM;
    unsigned sides = (wall->surfaces & WALL_FRONT ? 1U << SIDE_FRONT : 0) |
                     (wall->surfaces & WALL_BACK ? 1U << SIDE_BACK : 0) |
                     (wall->surfaces & WALL_REVEALS ? reveals : 0);
    PieceKind piece = kind == EDGE_WINDOW ? PIECE_HATCH
                      : kind == EDGE_DOOR ? PIECE_DOORWAY
                                          : PIECE_PARTITION;
    return add_faces(model, wall, piece, &stops, sides) &&
           (!(wall->surfaces & WALL_EDGES) || add_edges(model, wall, stops, first, end));
}

bool model_build_wall(Model *model, const WallDesc *wall) {
    model->vertices.count = model->indices.count = 0;
    for (size_t first = 0, end = 1; first < wall->count; first = end++) {
        while (wall->merge_runs && wall->kinds[first] == EDGE_PLAIN && end < wall->count &&
               wall->kinds[end] == EDGE_PLAIN) {
            end++;
        }
        if (wall->kinds[first] != EDGE_NONE && !add_segment(model, wall, first, end)) {
            return false;
        }
    }
    model->parts[0] =
        (ModelPart){.tinted = {(uint16_t)wall->material, .tint = {UINT8_MAX, UINT8_MAX, UINT8_MAX}},
                    .vertex_count = (uint32_t)model->vertices.count,
                    .index_count = (uint32_t)model->indices.count};
    model->part_count = model->indices.count > 0;
    return true;
}
