// Any bytes are refused, or are a map whose buildings have sound heights and footprints.
#include "fuzz.h"
#include "map/footprints.h"
#include "map/form.h"
#include "map/module.h"
#include "map/site.h"

// Linked in rather than loaded, so that the fuzzer sees into it.
extern const MapModule citymark_map_module;

static void require_sound_buildings(const Map *map) {
    MapLots lots;
    require(map_lots_make(&lots, map, map_box(map)) && lots.count > 0);
    MadeFootprint *made = footprints_make(map, lots.items, lots.count, 1, NULL);
    require(made);
    for (uint32_t i = 0; i < lots.count; i++) {
        BuildingForm form = building_form(&map->buildings.items[lots.items[i].building], 1);
        require(form.min_height >= 0 && form.min_height < form.height &&
                form.height <= MAX_MAP_HEIGHT);
        require(polygon_point_count(&made[i].footprint.polygon) >= 3);
    }
    free(made);
    map_lots_free(&lots);
}

static void require_ground(const Map *map) {
    MapPoint middle = map->buildings.items[0].centre;
    SitePlan plan = {MAP_LAYERS, {0, 0, TILE_CM, TILE_CM}, .detail = GROUND_FINE};
    Ground ground = {0};
    plan_map_site(map, middle.x / TILE_MM, middle.z / TILE_MM, &plan);
    require(build_ground(&plan, &ground) && ground.faces.count > 0);
    ground_free(&ground);
    site_plan_free(&plan);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    Map *map = citymark_map_module.read(&(MapOptions){.path = file_holding(data, size)}, &error);
    if (!map) {
        require_refusal(&error);
        return 0;
    }
    require_sound_buildings(map);
    require_ground(map);
    map_release(map);
    return 0;
}
