#include "mesh/ground_model.h"

#include "city/backdrop.h"
#include "city/cutting.h"
#include "mesh/inlay.h"

// Fields lie less than a tile before the map.
static int tile_of(int cell) {
    return (cell + TILE_CELLS) / TILE_CELLS - 1;
}

// The first may have any numbers.
static CellRect cells_shared(CellRect a, CellRect b) {
    int x = max_int(a.x, b.x), z = max_int(a.z, b.z);
    double end_x = min_real((double)a.x + a.width, b.x + b.width);
    double end_z = min_real((double)a.z + a.depth, b.z + b.depth);
    return (CellRect){x, z, (int)max_real(end_x - x, 0), (int)max_real(end_z - z, 0)};
}

GroundPieces ground_pieces(const CityOptions *options, CellRect region) {
    CellRect cells = cells_shared(region, ground_extent(options));
    if (cells.width == 0 || cells.depth == 0) {
        return (GroundPieces){0};
    }
    int x = tile_of(cells.x), z = tile_of(cells.z);
    int columns = tile_of(cells.x + cells.width - 1) - x + 1;
    int rows = tile_of(cells.z + cells.depth - 1) - z + 1;
    return (GroundPieces){cells, x, z, columns, (size_t)columns * (size_t)rows};
}

CellRect ground_piece(const GroundPieces *tiles, size_t index) {
    int x = tiles->first_x + (int)(index % (size_t)tiles->columns);
    int z = tiles->first_z + (int)(index / (size_t)tiles->columns);
    return cells_shared(tiles->cells,
                        (CellRect){x * TILE_CELLS, z * TILE_CELLS, TILE_CELLS, TILE_CELLS});
}

// A real map has walls of its own round its roads. Elsewhere inlay_ground makes the kerbs.
static bool is_kept(const GroundFace *face, bool own_tile, bool mapped) {
    return is_ground_sheet(face) ||
           (own_tile && (mapped || face->tinted.material != MATERIAL_KERB));
}

static bool keep_props(GroundModel *built, CellRect piece, GroundPoint shift) {
    for (size_t i = 0; i < built->ground.props.count; i++) {
        Prop prop = built->ground.props.items[i];
        prop.x += shift.x;
        prop.z += shift.z;
        if (prop.x >= 0 && prop.z >= 0 && prop.x < piece.width * CELL_CM &&
            prop.z < piece.depth * CELL_CM && !array_push(&built->props, prop)) {
            return false;
        }
    }
    return true;
}

// Appends the faces of the piece's tile, or those that a neighbour may lay over it.
static bool gather_tile(GroundModel *built, City *city, CellRect piece, int tile_x, int tile_z,
                        bool whole) {
    const CityOptions *options = city_options(city);
    if (tile_x < 0 || tile_z < 0 || tile_x >= tiles_across(options->width) ||
        tile_z >= tiles_across(options->depth)) {
        return true;
    }
    Ground *ground = &built->ground;
    size_t first = ground->faces.count, kept = first;
    ground->props.count = 0;
    if (!(whole ? city_ground(city, tile_x, tile_z, GROUND_FINE, ground)
                : city_ground_fringe(city, tile_x, tile_z, ground))) {
        return false;
    }
    GroundPoint shift = {(tile_x * TILE_CELLS - piece.x) * CELL_CM, 0,
                         (tile_z * TILE_CELLS - piece.z) * CELL_CM};
    for (size_t i = first; i < ground->faces.count; i++) {
        GroundFace face = ground->faces.items[i];
        for (int corner = 0; corner < 4; corner++) {
            face.corners[corner].x += shift.x;
            face.corners[corner].z += shift.z;
        }
        if (is_kept(&face, whole, options->mapped)) {
            ground->faces.items[kept++] = face;
        }
    }
    ground->faces.count = kept;
    return keep_props(built, piece, shift);
}

static bool gather(GroundModel *built, City *city, CellRect piece) {
    built->ground.faces.count = built->props.count = 0;
    for (int i = 0; i < 9; i++) {
        if (!gather_tile(built, city, piece, tile_of(piece.x) + i % 3 - 1,
                         tile_of(piece.z) + i / 3 - 1, i == 4)) {
            return false;
        }
    }
    return true;
}

// Walls, hedges, bridges and sunken water. A wall may stand on the piece's very border.
static bool add_structures(GroundModel *built, CellRect piece) {
    Ground *ground = &built->ground;
    size_t kept = 0;
    for (size_t i = 0; i < ground->faces.count; i++) {
        if (!is_ground_sheet(&ground->faces.items[i])) {
            ground->faces.items[kept++] = ground->faces.items[i];
        }
    }
    ground->faces.count = kept;
    TurnedRect frame = turned_cells(space_at(0, 0, (Shift){0}, 0), piece.width, piece.depth);
    if (!ground_crop(ground, 0, turned_rect_grown(frame, 0.01))) {
        return false;
    }
    for (size_t i = 0; i < ground->faces.count; i++) {
        const GroundFace *face = &ground->faces.items[i];
        Vec3 points[4];
        for (int corner = 0; corner < 4; corner++) {
            GroundPoint at = face->corners[corner];
            points[corner] = (Vec3){at.x / 100.0, at.y / 100.0, at.z / 100.0};
        }
        facets_add_flat(&built->facets, face->tinted, points, 4);
    }
    return true;
}

bool ground_model_build(GroundModel *built, City *city, CellRect piece) {
    const CityOptions *options = city_options(city);
    if (!gather(built, city, piece) || !lay_backdrop(options, piece, &built->ground)) {
        return false;
    }
    inlay_ground(&built->ground, area_of_cells(0, 0, piece.width, piece.depth), !options->mapped,
                 &built->facets);
    built->facets.out_of_memory |= !add_structures(built, piece);
    return facets_to_model(&built->facets, &built->model);
}

bool ground_model_find_props(GroundModel *built, City *city, CellRect piece) {
    built->ground.faces.count = built->props.count = 0;
    return gather_tile(built, city, piece, tile_of(piece.x), tile_of(piece.z), false);
}

void ground_model_free(GroundModel *built) {
    model_free(&built->model);
    array_free(&built->props);
    ground_free(&built->ground);
    facets_free(&built->facets);
}
