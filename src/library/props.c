// Where the trees and lamps stand.
#include "library/library.h"
#include "mesh/ground_model.h"
#include "mesh/prop_model.h"

static citymark_prop public_prop(const City *city, const Prop *prop, CellRect piece) {
    PropInstance at = prop_instance(prop, city_terrain(city),
                                    (PointXZ){piece.x * CELL_METRES, piece.z * CELL_METRES});
    return (citymark_prop){
        prop_shape_kind(at.shape),
        at.shape,
        {piece.x * CELL_METRES + at.foot.x, at.foot.y, piece.z * CELL_METRES + at.foot.z},
        {at.scale.x, at.scale.y, at.scale.z}};
}

bool citymark_city_visit_props(const citymark_city *city, const citymark_region *region,
                               citymark_prop_visitor visit, void *context, citymark_error *error) {
    Error cause = {0};
    GroundPieces tiles = ground_pieces(city_of(city), cells_of(region));
    GroundModel ground = {0};
    bool found = true, goes_on = true;
    for (size_t tile = 0; found && goes_on && tile < tiles.count; tile++) {
        CellRect piece = ground_piece(&tiles, tile);
        found = ground_model_find_props(&ground, city_of(city), piece) || fail_memory(&cause);
        for (size_t i = 0; found && goes_on && i < ground.props.count; i++) {
            citymark_prop prop = public_prop(city_of(city), &ground.props.items[i], piece);
            goes_on = visit(context, &prop);
        }
    }
    ground_model_free(&ground);
    return report(found, &cause, error);
}
