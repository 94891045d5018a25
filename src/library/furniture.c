// What stands in a building's rooms.
#include "furniture/furnishing.h"
#include "library/library.h"

static citymark_furniture public_furniture(const FurnishedFloor *storey, const Furniture *piece,
                                           const BuildingSpace *space) {
    Affine a = furniture_instance(piece, 0, space, storey->floor.level).transform;
    return (citymark_furniture){
        .kind = FURNITURE[piece->kind].name,
        .room = PURPOSE_NAMES[storey->furnishing.roles.items[piece->room].purpose],
        .storey = storey->floor.storey,
        .shape = (int)piece->kind,
        .tint = {piece->tint[0], piece->tint[1], piece->tint[2]},
        .solid = FURNITURE[piece->kind].mount == MOUNT_STANDING,
        .origin = {a.origin.x, a.origin.y, a.origin.z},
        .axes = {{a.x.x, a.x.y, a.x.z}, {a.y.x, a.y.y, a.y.z}, {a.z.x, a.z.y, a.z.z}},
    };
}

bool citymark_city_visit_furniture(const citymark_city *city, const char *id,
                                   citymark_furniture_visitor visit, void *context,
                                   citymark_error *error) {
    Error cause = {0};
    BuildingList parts = {0};
    Interior interior = {0};
    FurnishedFloor storey = {0};
    bool made = find_pieces(city, id, &parts, &cause), goes_on = true;
    for (size_t part = 0; made && goes_on && part < parts.count; part++) {
        BuildingSpace space = building_space(&parts.items[part]);
        made = city_interior(city_of(city), &parts.items[part], &interior) || fail_memory(&cause);
        for (int index = 0; made && goes_on && index < interior.storeys; index++) {
            made = furnished_floor_make(&interior, index, &storey) || fail_memory(&cause);
            for (size_t i = 0; made && goes_on && i < storey.furnishing.pieces.count; i++) {
                citymark_furniture piece =
                    public_furniture(&storey, &storey.furnishing.pieces.items[i], &space);
                goes_on = visit(context, &piece);
            }
        }
    }
    array_free(&parts);
    interior_free(&interior);
    furnished_floor_free(&storey);
    return report(made, &cause, error);
}
