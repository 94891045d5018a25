#include "app/framing.h"

#include "app/panorama.h"
#include "engine/budget.h"

const char *const PROJECTION_NAMES[PROJECTION_COUNT] = {"perspective", "ortho", "panorama"};

enum { LARGEST_PART = 4096, SMALLEST_PART = 128, SUM_BYTES = 20 };

static bool is_panorama(const Framing *framing) {
    return framing->projection == PROJECTION_PANORAMA;
}

// With an odd number of parts, the overhang can be made even.
static int part_side(int whole, int across) {
    int side = (whole + across - 1) / across;
    return side + (side * across - whole) % 2;
}

static void cut(Framing *framing, int across) {
    int face = panorama_face_pixels(framing->width);
    framing->across = across;
    framing->part_width = part_side(is_panorama(framing) ? face : framing->width, across);
    framing->part_height = part_side(is_panorama(framing) ? face : framing->height, across);
    framing->band_rows = min_int(framing->part_height, framing->height);
}

static double part_bytes(const Framing *framing, DrawSettings settings) {
    settings.width = settings.height = 0;
    size_t before = fixed_bytes(&settings);
    settings.width = framing->part_width;
    settings.height = framing->part_height;
    settings.channels = framing->linear ? CHANNELS_DEEP : CHANNELS_DISPLAY;
    return (double)(fixed_bytes(&settings) - before);
}

static double row_bytes(const Framing *framing) {
    size_t sums = framing_blends(framing) ? SUM_BYTES : 0;
    return (double)(framing_pixel_bytes(framing) + sums) * framing->width;
}

// The picture may take half of what the driver leaves, and the city has the rest. One that can be
// drawn whole may take more.
void framing_plan(Framing *framing, const DrawSettings *settings, bool video) {
    DrawSettings none = *settings;
    none.width = none.height = 0;
    double room = ((double)memory_budget(settings) - (double)fixed_bytes(&none)) / 2;
    bool small = max_int(framing->width, framing->height) <= MAX_RESOLUTION;
    for (int across = 1;; across += 2) {
        cut(framing, across);
        int side = max_int(framing->part_width, framing->part_height);
        double bytes = part_bytes(framing, *settings) + row_bytes(framing) * framing->band_rows;
        bool stays_whole = across == 1 && small &&
                           (video || settings->scale < 1 || room <= 0 || bytes <= 1.6 * room);
        if (stays_whole || side <= SMALLEST_PART || (side <= LARGEST_PART && bytes <= room)) {
            break;
        }
    }
    if (is_panorama(framing)) { // whose parts are drawn again for every band that they touch
        double rows = (room - part_bytes(framing, *settings)) / row_bytes(framing);
        framing->band_rows =
            video ? framing->height : (int)clamp_real(rows, framing->band_rows, framing->height);
    }
}

RowRange framing_band(const Framing *framing, int first_row) {
    int above = first_row > 0 || is_panorama(framing) || framing->band_rows == framing->height
                    ? 0
                    : framing_margin(framing, true) % framing->band_rows;
    return (RowRange){first_row, min_int(first_row + framing->band_rows - above, framing->height)};
}

int framing_view_count(const Framing *framing) {
    return is_panorama(framing) ? PANORAMA_FACES : 1;
}

Lens framing_lens(const Framing *framing, const Camera *camera) {
    Lens lens = lens_from(camera, framing->width, framing->height);
    if (is_panorama(framing)) {
        lens.up = (Vec3){0, 1, 0};
        lens.forward = vec3_cross(lens.up, lens.right);
        lens.focal = framing->width / (2 * PI);
    } else if (framing->projection == PROJECTION_ORTHO) {
        lens.focal = framing->span > 0
                         ? framing->width / framing->span
                         : lens.focal / vec3_length(vec3_sub(camera->target, camera->eye));
    }
    return lens;
}

Step framing_view(const Framing *framing, Step step, int view) {
    Lens lens = framing_lens(framing, &step.camera);
    step.settings.width = framing->part_width;
    step.settings.height = framing->part_height;
    if (is_panorama(framing)) {
        step.camera = panorama_face(&lens, view);
    } else if (framing->projection == PROJECTION_ORTHO) {
        step.span = framing->across * framing->part_width / lens.focal;
    } else if (framing_margin(framing, true) > 0) {
        step.camera.fov =
            atan(framing->across * framing->part_height / 2.0 / lens.focal) * 360 / PI;
    }
    return step;
}

Ray framing_ray(const Framing *framing, const Lens *lens, double x, double y) {
    if (is_panorama(framing)) {
        return (Ray){lens->eye, panorama_direction(lens, x, y)};
    }
    Vec3 through = lens_ray(lens, x, framing->height - y);
    return framing->projection == PROJECTION_ORTHO
               ? (Ray){vec3_add(lens->eye, vec3_sub(through, lens->forward)), lens->forward}
               : (Ray){lens->eye, through};
}
