#include "far/far_build.h"

#include "view/extents.h"

typedef struct FarWork {
    City *city;
    const FarPalette *palette;
    const FarSquare *far;
    FarBench *bench;
    FarMesh *mesh;
} FarWork;

static bool is_landmark(const FarSquare *far, const Building *building) {
    return far->landmark_top == 0 ||
           (far->landmark_top != NO_LANDMARKS && building_stature(building) > far->landmark_top);
}

static bool add_building(void *context, const Building *building) {
    const FarWork *work = context;
    const FarSquare *far = work->far;
    if (is_landmark(far, building) == (far->form == FORM_PATCH)) {
        return true;
    }
    if (far->form == FORM_PATCH) {
        patch_add_building(&work->bench->patch, building, far->storey_limit);
        return true;
    }
    return far_boxes_add_building(work->mesh, work->palette, building, far->storey_limit);
}

static bool add_buildings(FarWork *work, int tile_x, int tile_z) {
    const Tile *tile = city_tile(work->city, tile_x, tile_z);
    for (int i = 0; tile && i < tile->count; i++) {
        if (!add_building(work, &tile->buildings[i])) {
            return false;
        }
    }
    return tile != NULL;
}

static bool add_cover(const FarWork *work, int tile_x, int tile_z) {
    LandCover *cover = &work->bench->cover;
    if (!tile_land_cover(work->city, tile_x, tile_z, cover)) {
        return false;
    }
    if (work->far->form == FORM_COVER) {
        return far_boxes_add_cover(
            work->mesh, work->palette, tile_x, tile_z, cover,
            (FarDraping){city_terrain(work->city), 3.0 * work->far->square.side});
    }
    patch_add_cover(&work->bench->patch, tile_x, tile_z, cover);
    return true;
}

static bool can_sketch(const City *city, TileSquare square) {
    return city_sketch_parts(city) > 1 && city_square_revision(city, square) == 0;
}

// Lays out only the tiles that hold something tall enough for a box, if boxes are all it needs.
static bool add_tiles(FarWork *work, TileSquare square) {
    FarForm form = work->far->form;
    bool boxes = form == FORM_BOXES || form == FORM_SKYLINE;
    if (!square_in_city(work->city, square) ||
        (boxes && city_square_stature(work->city, square) <= work->far->landmark_top)) {
        return true;
    }
    if (form == FORM_SKYLINE && can_sketch(work->city, square)) {
        return city_visit_skyline(work->city, square, work->far->landmark_top, add_building, work);
    }
    if (square.side == 1) {
        return (form == FORM_COVER || add_buildings(work, square.x, square.z)) &&
               (boxes || add_cover(work, square.x, square.z));
    }
    for (int i = 0; i < 4; i++) {
        if (!add_tiles(work, square_quarter(square, i, (Vec3){0}))) {
            return false;
        }
    }
    return true;
}

// Texels beyond the city repeat the last one on it, so that its edge does not fade.
static void add_summaries(const FarWork *work) {
    const FarSquare *far = work->far;
    CellRect cells = square_cells(city_options(work->city), far->square);
    int across = max_int(far->texels / far->square.side, 1); // texels a tile
    int steps = far->texels / across, side = far->square.side / steps;
    int last_x = (tiles_across(cells.width) - 1) / side;
    int last_z = (tiles_across(cells.depth) - 1) / side;
    float ceiling = (float)min_int(far->landmark_top, far->storey_limit * CELL_METRES);
    for (int n = 0; n < steps * steps; n++) {
        int x = n % steps, z = n / steps;
        TileSquare square = {far->square.x + min_int(x, last_x) * side,
                             far->square.z + min_int(z, last_z) * side, side};
        SquareSummary parts[MOST_SKETCH_PARTS * MOST_SKETCH_PARTS];
        bool sketched = side == 1 && can_sketch(work->city, square);
        if (sketched) {
            city_sketch(work->city, square, across, parts);
        } else {
            parts[0] = city_square_summary(work->city, square);
        }
        for (int i = 0; i < across * across; i++) {
            patch_add_summary(&work->bench->patch, x * across + i % across, z * across + i / across,
                              &parts[sketched ? i : 0], ceiling);
        }
    }
}

bool far_build(City *city, const FarPalette *palette, const FarSquare *far, FarBench *bench,
               FarMesh *mesh) {
    FarWork work = {city, palette, far, bench, mesh};
    if (far->form == FORM_LIGHT) {
        return light_page_build(city, far->square, far->texels, &bench->light, mesh);
    }
    if (far->texels == 0) {
        return add_tiles(&work, far->square);
    }
    if (!patch_begin(&bench->patch, palette, far->square, far->texels)) {
        return false;
    }
    if (far->form == FORM_SUMMARY) {
        add_summaries(&work);
    } else if (add_tiles(&work, far->square)) {
        CellRect cells = square_cells(city_options(city), far->square);
        patch_carry_on(&bench->patch, cells.width, cells.depth);
    } else {
        return false;
    }
    return patch_finish(&bench->patch, mesh);
}

void far_bench_free(FarBench *bench) {
    array_free(&bench->patch.sums);
    land_cover_free(&bench->cover);
    light_bench_free(&bench->light);
}
