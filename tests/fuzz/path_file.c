// Any bytes are refused, or are a path along which the camera is always somewhere.
#include "io/path_file.h"
#include "camera/motion.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    Path path = {0};
    if (!path_load(file_holding(data, size), NULL, &path, &error)) {
        require_refusal(&error);
        return 0;
    }
    CityOptions options = city_options_default();
    City *city = city_create(&options, &error);
    Motion motion = {.kind = MOTION_PATH, .fov = 60, .path = &path};
    for (size_t i = 0; i < path.count; i++) {
        double from = i > 0 ? path.items[i - 1].time : 0;
        for (int third = 1; third <= 4; third++) {
            double seconds = from + (path.items[i].time - from) * third / 3;
            Camera camera = motion_camera(&motion, city, 1, seconds);
            Lens lens = lens_from(&camera, 16, 9);
            require(isfinite(vec3_length(lens.eye)) && isfinite(vec3_length(lens.up)));
        }
    }
    city_destroy(city);
    array_free(&path);
    return 0;
}
