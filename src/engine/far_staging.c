#include "engine/far_staging.h"

static bool request_squares(const SeenSquareList *squares, const FarPalette *palette,
                            bool cached_only, RequestList *list) {
    for (size_t i = 0; i < squares->count; i++) {
        const SeenSquare *seen = &squares->items[i];
        MeshRequest request = {.kind = REQUEST_FAR,
                               .tile_x = seen->far.square.x,
                               .tile_z = seen->far.square.z,
                               .far = {seen->far, palette, seen->mesh_bytes},
                               .urgent = !cached_only,
                               .cached_only = cached_only};
        if (!array_push(&list->requests, request)) {
            return false;
        }
    }
    return true;
}

bool stage_far_requests(FarStaging *staging, const Selection *selection, const FarPalette *palette,
                        bool live, RequestList *list) {
    staging->first_request = list->requests.count;
    staging->shown.count = live ? staging->shown.count : 0;
    return request_squares(&selection->far.squares, palette, false, list) &&
           request_squares(&selection->far_casters, palette, false, list) &&
           request_squares(&staging->shown, palette, true, list);
}

static bool add_draw(FarDrawList *draws, const SeenSquare *seen, MeshId mesh) {
    TileSquare square = seen->far.square;
    return !mesh.number ||
           array_push(draws, (FarDraw){mesh, seen->bounds, seen->cells.x, seen->cells.z,
                                       square.side * TILE_CELLS, seen->cells.width,
                                       seen->cells.depth, seen->far.texels, seen->finest});
}

static bool show(FarStaging *staging, const SeenSquare *seen, MeshId mesh, Frame *frame) {
    FarDrawList *draws = seen->far.form == FORM_LIGHT ? &frame->light_pages : &frame->far_draws;
    SeenSquare shown = *seen;
    shown.mesh = mesh.number;
    return !mesh.number || (add_draw(draws, seen, mesh) && array_push(&staging->now_shown, shown));
}

// Light stands in for light, and the rest for the rest.
static bool overlaps_a_late_one(const FarSquare *former, const SeenSquareList *squares,
                                const MeshRequest *requests) {
    TileSquare square = former->square;
    for (size_t i = 0; i < squares->count; i++) {
        TileSquare late = squares->items[i].far.square;
        int side = max_int(square.side, late.side);
        bool alike = (squares->items[i].far.form == FORM_LIGHT) == (former->form == FORM_LIGHT);
        if (!requests[i].mesh.number && alike && square.x / side == late.x / side &&
            square.z / side == late.z / side) {
            return true;
        }
    }
    return false;
}

static bool is_shown(const FarStaging *staging, MeshId mesh) {
    for (size_t i = 0; i < staging->now_shown.count; i++) {
        if (staging->now_shown.items[i].mesh == mesh.number) {
            return true;
        }
    }
    return false;
}

bool stage_far_draws(FarStaging *staging, const Selection *selection, const RequestList *list,
                     Frame *frame) {
    const SeenSquareList *squares = &selection->far.squares;
    size_t next = staging->first_request;
    frame->far_draws.count = frame->far_casters.count = frame->light_pages.count = 0;
    staging->now_shown.count = 0;
    bool drawn = true, all_in_time = true;
    for (size_t i = 0; drawn && i < squares->count; i++) {
        MeshId mesh = list->requests.items[next++].mesh;
        all_in_time &= mesh.number != 0;
        drawn = show(staging, &squares->items[i], mesh, frame);
    }
    for (size_t i = 0; drawn && i < selection->far_casters.count; i++) {
        drawn = add_draw(&frame->far_casters, &selection->far_casters.items[i],
                         list->requests.items[next++].mesh);
    }
    for (size_t i = 0; drawn && !all_in_time && i < staging->shown.count; i++) {
        const SeenSquare *former = &staging->shown.items[i];
        MeshId mesh = list->requests.items[next++].mesh;
        drawn = !overlaps_a_late_one(&former->far, squares,
                                     list->requests.items + staging->first_request) ||
                is_shown(staging, mesh) || show(staging, former, mesh, frame);
    }
    SeenSquareList spare = staging->shown;
    staging->shown = staging->now_shown;
    staging->now_shown = spare;
    return drawn;
}

void far_staging_free(FarStaging *staging) {
    array_free(&staging->shown);
    array_free(&staging->now_shown);
}
