#include "map/module.h"

#include "base/module.h"

const MapModule *map_module(Error *error) {
#ifdef WITH_MAPS
    static Module reader = {"the map reader", "citymark-maps." MODULE_ENDING, "src/map/reader",
                            .symbol = "citymark_map_module"};
    return module_load(&reader, error);
#else
    error_set(
        error, STATUS_FAILED,
        "this citymark was built without maps: install a C++ compiler, libosmium, yajl, "
        "GEOS, PROJ, expat, LZ4, bzip2, libzip, utf8proc and libgeotiff (scripts/run does), and "
        "build with -Dmaps=enabled");
    return NULL;
#endif
}
