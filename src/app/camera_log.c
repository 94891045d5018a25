#include "app/camera_log.h"

#include "base/system/files.h"
#include "io/json_print.h"

#include <string.h>

static const char *const CAMERA_MODELS[PROJECTION_COUNT] = {"OPENCV", "ORTHOPHOTO",
                                                            "EQUIRECTANGULAR"};

bool camera_log_open(CameraLog *log, const char *path, const Framing *framing, Error *error) {
    *log = (CameraLog){.framing = framing};
    if (!output_open(&log->output, path, error)) {
        return false;
    }
    fputs("{\"frames\": [", log->output.file);
    return true;
}

// Absolute, and ending in a slash.
static bool resolve_folder(const char *file, char folder[PATH_MAX + 1]) {
    char given[PATH_MAX];
    snprintf(given, sizeof given, "%.*s.", (int)(base_name(file) - file), file);
    if (!path_resolve(given, folder)) {
        return false;
    }
    size_t length = strlen(folder);
    memcpy(folder + length - (folder[length - 1] == '/'), "/", 2);
    return true;
}

// Readers look for a picture from the folder of the log.
static void print_relative(JsonPrinter *out, const char *picture, const char *log) {
    char from[PATH_MAX + 1], to[PATH_MAX + 1], path[3 * PATH_MAX] = "";
    if (!resolve_folder(log, from) || !resolve_folder(picture, to)) {
        print_string(out, picture);
        return;
    }
    size_t shared = 0, length = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    for (const char *at = from + shared; shared > 0 && *at; at++) {
        length += *at == '/' ? (size_t)snprintf(path + length, sizeof path - length, "../") : 0;
    }
    snprintf(path + length, sizeof path - length, "%s%s", to + shared, base_name(picture));
    print_string(out, path);
}

// A panorama's focal length is for half a turn there.
static void print_focal(JsonPrinter *out, const Framing *framing, double focal) {
    focal = framing->projection == PROJECTION_PANORAMA ? framing->height : focal;
    print(out, "\"fl_x\": %.12g, \"fl_y\": %.12g, ", focal, focal);
}

void camera_log_add(CameraLog *log, const Camera *camera, const char *picture, int frame,
                    double seconds) {
    JsonPrinter out = {.file = log->output.file};
    Lens lens = framing_lens(log->framing, camera);
    log->focal = log->count == 0 || lens.focal == log->focal ? lens.focal : NAN;
    print(&out, "%s\n{\"file_path\": ", comma(log->count++));
    print_relative(&out, picture, log->output.path);
    print(&out, ", \"frame\": %d, \"time\": %.12g, ", frame, seconds);
    print_focal(&out, log->framing, lens.focal);
    Vec3 right = lens.right, up = lens.up, back = vec3_scale(lens.forward, -1), eye = lens.eye;
    const double rows[3][4] = {{right.x, up.x, back.x, eye.x},
                               {right.y, up.y, back.y, eye.y},
                               {right.z, up.z, back.z, eye.z}};
    print(&out, "\"transform_matrix\": [");
    for (int i = 0; i < 3; i++) {
        print(&out, "[%.12g, %.12g, %.12g, %.12g], ", rows[i][0], rows[i][1], rows[i][2],
              rows[i][3]);
    }
    print(&out, "[0, 0, 0, 1]]}");
}

// Readers prefer a focal length at the root to the frames' own, so a zoom has none there.
bool camera_log_close(CameraLog *log, bool complete, Error *error) {
    const Framing *framing = log->framing;
    JsonPrinter out = {.file = log->output.file};
    if (complete) {
        print(&out, "],\n\"camera_model\": \"%s\", ", CAMERA_MODELS[framing->projection]);
        if (!isnan(log->focal)) {
            print_focal(&out, framing, log->focal);
        }
        print(&out, "\"cx\": %.12g, \"cy\": %.12g, \"w\": %d, \"h\": %d}\n", framing->width / 2.0,
              framing->height / 2.0, framing->width, framing->height);
    }
    return output_finish(&log->output, complete, error);
}
