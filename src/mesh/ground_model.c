#include "mesh/ground_model.h"

// Fields lie less than a tile before the city.
static int tile_of(int cell) {
    return (cell + TILE_CELLS) / TILE_CELLS - 1;
}

CellRect cells_shared(CellRect a, CellRect b) {
    int x = clamp_int(a.x, b.x, b.x + b.width), z = clamp_int(a.z, b.z, b.z + b.depth);
    double end_x = min_real((double)a.x + a.width, b.x + b.width);
    double end_z = min_real((double)a.z + a.depth, b.z + b.depth);
    return (CellRect){x, z, (int)max_real(end_x - x, 0), (int)max_real(end_z - z, 0)};
}

GroundPieces ground_pieces(const City *city, CellRect region) {
    CellRect cells = cells_shared(region, city_ground_extent(city));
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

static TileSquare tile_under(CellRect piece) {
    return (TileSquare){tile_of(piece.x), tile_of(piece.z), 1};
}

static PointCm corner_in_tile(CellRect piece) {
    TileSquare tile = tile_under(piece);
    return (PointCm){piece.x * CELL_CM - tile.x * TILE_CM, piece.z * CELL_CM - tile.z * TILE_CM};
}

static bool keep_props(GroundModel *built, CellRect piece) {
    PointCm corner = corner_in_tile(piece);
    built->props.count = 0;
    for (size_t i = 0; i < built->ground.props.count; i++) {
        Prop prop = built->ground.props.items[i];
        prop.x -= corner.x;
        prop.z -= corner.z;
        if (prop.x >= 0 && prop.z >= 0 && prop.x < piece.width * CELL_CM &&
            prop.z < piece.depth * CELL_CM && !array_push(&built->props, prop)) {
            return false;
        }
    }
    return true;
}

bool ground_model_build(GroundModel *built, City *city, CellRect piece) {
    built->facets.terrain = city_terrain(city);
    built->facets.origin = (PointXZ){piece.x * CELL_METRES, piece.z * CELL_METRES};
    Ground *ground = &built->ground;
    ground->faces.count = ground->aloft.count = ground->props.count = 0;
    if (!city_whole_ground(city, tile_under(piece), piece, ground) || !keep_props(built, piece)) {
        return false;
    }
    PointCm corner = corner_in_tile(piece);
    for (size_t i = 0; i < ground->faces.count + ground->aloft.count; i++) {
        bool aloft = i >= ground->faces.count;
        const GroundFace *face =
            aloft ? &ground->aloft.items[i - ground->faces.count] : &ground->faces.items[i];
        Vec3 points[4];
        for (int k = 0; k < 4; k++) {
            GroundPoint at = face->corners[k];
            points[k] = (Vec3){(at.x - corner.x) / 100.0, at.y / 100.0, (at.z - corner.z) / 100.0};
        }
        (aloft ? facets_add_flat : facets_add_ground)(&built->facets, face->tinted, points,
                                                      is_triangle(face) ? 3 : 4);
    }
    return facets_to_model(&built->facets, &built->model);
}

bool ground_model_find_props(GroundModel *built, City *city, CellRect piece) {
    TileSquare tile = tile_under(piece);
    built->ground.props.count = 0;
    return city_props(city, tile.x, tile.z, GROUND_FINE, &built->ground.props) &&
           keep_props(built, piece);
}

void ground_model_free(GroundModel *built) {
    model_free(&built->model);
    array_free(&built->props);
    ground_free(&built->ground);
    facets_free(&built->facets);
}
