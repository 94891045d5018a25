#include "app/exposure.h"

#include "app/messages.h"
#include "app/panorama.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "frame/daylight.h"

#include <string.h>

struct PixelSum {
    float rgba[4], weight;
};

// Coverage is the share of a pixel that is not sky.
typedef enum Layer { LAYER_COLOUR, LAYER_COVERAGE, LAYER_SURFACE } Layer;

// A part that has been drawn, on its way into the band.
typedef struct DrawnPart {
    const Exposure *exposure;
    Layer layer;
    PicturePart part;
    Lens whole, lens;
} DrawnPart;

static size_t band_pixels(const Exposure *exposure) {
    return (size_t)exposure->framing->width * (size_t)(exposure->rows.end - exposure->rows.first);
}

// Rows count from the bottom here, as in the part's lens.
static const float *plate_floats(const DrawnPart *drawn, int x, int y) {
    return (const float *)drawn->exposure->plate +
           4 * ((size_t)y * (size_t)drawn->lens.width + (size_t)x);
}

static const uint8_t *plate_bytes(const DrawnPart *drawn, int x, int y) {
    size_t row = (size_t)(drawn->lens.height - 1 - y);
    return (const uint8_t *)drawn->exposure->plate +
           4 * (row * (size_t)drawn->lens.width + (size_t)x);
}

static inline void add_pixel(const DrawnPart *drawn, size_t pixel, int x, int y, float weight) {
    PixelSum *sum = &drawn->exposure->sums[pixel];
    if (drawn->layer == LAYER_COVERAGE) {
        sum->rgba[3] += plate_floats(drawn, x, y)[3] != 0 ? weight : 0;
        return;
    }
    for (int i = 0; i < 3; i++) {
        sum->rgba[i] +=
            weight * (drawn->exposure->framing->linear ? plate_floats(drawn, x, y)[i]
                                                       : (float)plate_bytes(drawn, x, y)[i]);
    }
    sum->weight += weight;
}

// See seen_surface in shaders/light.glsl. The id is 1, for now, on what may be a building.
static void take_surface(const DrawnPart *drawn, size_t pixel, const float *seen, double depth) {
    LinearPixel *to = (LinearPixel *)drawn->exposure->pixels + pixel;
    memcpy(to->normal, seen, sizeof to->normal);
    to->depth = seen[3] != 0 ? (float)depth : INFINITY;
    to->rgba[3] = seen[3] != 0 ? 1.0F : 0.0F;
    to->id = seen[3] < 0;
}

static void take_flat_pixel(const DrawnPart *drawn, size_t pixel, int x, int y) {
    const Exposure *exposure = drawn->exposure;
    if (drawn->layer == LAYER_SURFACE) {
        const float *seen = plate_floats(drawn, x, y);
        double behind = vec3_dot(vec3_sub(drawn->whole.eye, drawn->lens.eye), drawn->lens.forward);
        take_surface(drawn, pixel, seen, fabsf(seen[3]) - behind);
    } else if (exposure->sums) {
        add_pixel(drawn, pixel, x, y, 1);
    } else if (exposure->framing->linear) {
        memcpy(((LinearPixel *)exposure->pixels)[pixel].rgba, plate_floats(drawn, x, y),
               3 * sizeof(float));
    } else {
        memcpy((uint8_t *)exposure->pixels + 4 * pixel, plate_bytes(drawn, x, y), 4);
    }
}

// The row of a flat picture for one of a part's.
static int flat_row(const Framing *framing, PicturePart part, int y) {
    return ((part.across - part.row) * framing->part_height - 1 - y) / part.samples -
           framing_margin(framing, true);
}

static void take_flat_part(const DrawnPart *drawn) {
    const Framing *framing = drawn->exposure->framing;
    RowRange rows = drawn->exposure->rows;
    int start = drawn->part.column * framing->part_width, margin = framing_margin(framing, false);
    for (int y = 0; y < framing->part_height; y++) {
        int row = flat_row(framing, drawn->part, y);
        for (int x = 0; row >= rows.first && row < rows.end && x < framing->part_width; x++) {
            int column = (start + x) / drawn->part.samples - margin;
            if (column >= 0 && column < framing->width) {
                size_t pixel = (size_t)(row - rows.first) * (size_t)framing->width + (size_t)column;
                take_flat_pixel(drawn, pixel, x, y);
            }
        }
    }
}

static bool within(const Lens *lens, int x, int y) {
    return x >= 0 && y >= 0 && x < lens->width && y < lens->height;
}

// Bilinear. Each of the four pixels comes from the part that has it.
static void add_sample(const void *context, const PanoramaSample *sample) {
    const DrawnPart *drawn = context;
    for (int i = 0; i < 4; i++) {
        int x = (int)floor(sample->x - 0.5) + i % 2, y = (int)floor(sample->y - 0.5) + i / 2;
        double share = (1 - fabs(x + 0.5 - sample->x)) * (1 - fabs(y + 0.5 - sample->y));
        if (within(&drawn->lens, x, y)) {
            add_pixel(drawn, sample->pixel, x, y, sample->weight * (float)share);
        }
    }
}

// The nearest pixel's surface is carried on to the sample's own ray.
static void take_sampled_surface(const void *context, const PanoramaSample *sample) {
    const DrawnPart *drawn = context;
    int x = (int)floor(sample->x), y = (int)floor(sample->y);
    if (sample->leading && within(&drawn->lens, x, y)) {
        const float *seen = plate_floats(drawn, x, y);
        Vec3 ray = lens_ray(&drawn->lens, x + 0.5, y + 0.5), normal = {seen[0], seen[1], seen[2]};
        double facing = min_real(vec3_dot(normal, sample->direction), -1e-9);
        double stretch = clamp_real(vec3_dot(normal, vec3_unit(ray)) / facing, 0.97, 1.03);
        take_surface(drawn, sample->pixel, seen, fabsf(seen[3]) * vec3_length(ray) * stretch);
    }
}

static void light_row(void *context, size_t row, int worker) {
    (void)worker;
    const Exposure *exposure = context;
    size_t count = 4 * (size_t)exposure->framing->part_width;
    float *values = (float *)exposure->plate + row * count;
    for (size_t i = 0; i < count; i++) {
        values[i] = i % 4 < 3 ? light_shown_as(values[i]) : 0;
    }
}

static bool read_plate(Exposure *exposure, Layer layer, Error *error) {
    Renderer *renderer = exposure->parts->renderer;
    if (!exposure->framing->linear) {
        renderer_request_pixels(renderer);
        return renderer_collect_pixels(renderer, exposure->plate, 4, error);
    }
    renderer_read_floats(renderer, exposure->plate);
    if (layer == LAYER_COLOUR) {
        pool_for(exposure->parts->pool, (size_t)exposure->framing->part_height, light_row,
                 exposure);
    }
    return true;
}

static bool shows_in_band(const DrawnPart *drawn) {
    const Framing *framing = drawn->exposure->framing;
    RowRange rows = drawn->exposure->rows;
    return framing->projection == PROJECTION_PANORAMA
               ? panorama_rows_show(&drawn->whole, rows, &drawn->lens)
               : flat_row(framing, drawn->part, 0) >= rows.first &&
                     flat_row(framing, drawn->part, framing->part_height - 1) < rows.end;
}

static bool draw(const Exposure *exposure, const Step *step, Error *error) {
    FrameStats stats;
    if (!keep_going(error) || !engine_step(exposure->engine, step, &stats, error)) {
        return false;
    }
    tell_of_coarsening(stats.coarsened_for);
    return true;
}

static bool add_view(Exposure *exposure, Step view, DrawnPart drawn, Error *error) {
    const Framing *framing = exposure->framing;
    int samples = drawn.layer == LAYER_SURFACE ? 1 : framing->supersample;
    int across = framing->across * samples;
    Lens lens = lens_from(&view.camera, framing->part_width, framing->part_height);
    // The parts take their occlusion, glow and reflections from the whole.
    Quality quality = renderer_quality(exposure->parts->renderer, view.settings.quality);
    bool needs_whole = across > 1 && drawn.layer == LAYER_COLOUR && QUALITIES[quality].effects;
    for (int i = 0; i < across * across; i++) {
        drawn.part = (PicturePart){across, i % across, i / across, samples};
        drawn.lens = lens_part(lens, drawn.part);
        if (!shows_in_band(&drawn)) {
            continue;
        }
        if (needs_whole && !draw(exposure, &view, error)) {
            return false;
        }
        needs_whole = false;
        view.part = drawn.part;
        if (!draw(exposure, &view, error) || !read_plate(exposure, drawn.layer, error)) {
            return false;
        }
        drawn.lens = engine_lens(exposure->engine);
        if (framing->projection == PROJECTION_PANORAMA) {
            panorama_walk(
                &(PanoramaWalk){&drawn.whole, &drawn.lens, exposure->rows, samples,
                                drawn.layer == LAYER_SURFACE ? take_sampled_surface : add_sample,
                                &drawn},
                exposure->parts->pool);
        } else {
            take_flat_part(&drawn);
        }
    }
    return true;
}

static bool allocate(Exposure *exposure) {
    const Framing *framing = exposure->framing;
    if (!exposure->plate) {
        exposure->plate = claimed_alloc((size_t)framing->part_width * (size_t)framing->part_height *
                                        4 * (framing->linear ? sizeof(float) : 1));
    }
    if (!exposure->sums && framing_blends(framing)) {
        exposure->sums =
            claimed_alloc((size_t)framing->width * (size_t)framing->band_rows * sizeof(PixelSum));
    }
    return exposure->plate && (exposure->sums || !framing_blends(framing));
}

static bool add_layer(Exposure *exposure, Step step, Layer layer, Error *error) {
    const Framing *framing = exposure->framing;
    DrawnPart drawn = {exposure, layer, .whole = framing_lens(framing, &step.camera)};
    step.settings.channels = layer != LAYER_COLOUR ? CHANNELS_GEOMETRY
                             : framing->linear     ? CHANNELS_DEEP
                                                   : CHANNELS_DISPLAY;
    bool added = allocate(exposure) || fail_memory(error);
    for (int view = 0; added && view < framing_view_count(framing); view++) {
        added = add_view(exposure, framing_view(framing, step, view), drawn, error);
    }
    return added;
}

static bool sums_coverage(const Framing *framing) {
    return framing->linear && (framing->supersample > 1 || framing->blurred);
}

bool exposure_add(Exposure *exposure, const Step *step, Error *error) {
    return add_layer(exposure, *step, LAYER_COLOUR, error) &&
           (!sums_coverage(exposure->framing) || add_layer(exposure, *step, LAYER_COVERAGE, error));
}

bool exposure_survey(Exposure *exposure, const Step *step, BuildingIds *ids, Error *error) {
    if (!add_layer(exposure, *step, LAYER_SURFACE, error)) {
        return false;
    }
    const Framing *framing = exposure->framing;
    Lens lens = framing_lens(framing, &step->camera);
    LinearPixel *pixel = exposure->pixels;
    for (int y = exposure->rows.first; y < exposure->rows.end; y++) {
        for (int x = 0; x < framing->width; x++, pixel++) {
            if (pixel->id == 0) {
                continue;
            }
            Ray ray = framing_ray(framing, &lens, x + 0.5, y + 0.5);
            Vec3 point = vec3_add(ray.origin, vec3_scale(ray.direction, pixel->depth));
            Vec3 normal = {pixel->normal[0], pixel->normal[1], pixel->normal[2]};
            if (!building_id_at(ids, point, normal, &pixel->id)) {
                return fail_memory(error);
            }
        }
    }
    return true;
}

void exposure_develop(Exposure *exposure) {
    const Framing *framing = exposure->framing;
    int channels = sums_coverage(framing) ? 4 : 3;
    for (size_t i = 0, count = exposure->sums ? band_pixels(exposure) : 0; i < count; i++) {
        PixelSum *sum = &exposure->sums[i];
        for (int channel = 0; channel < channels; channel++) {
            float mean = sum->rgba[channel] / sum->weight;
            if (framing->linear) {
                ((LinearPixel *)exposure->pixels)[i].rgba[channel] = mean;
            } else {
                ((uint8_t *)exposure->pixels)[4 * i + (size_t)channel] = (uint8_t)(mean + 0.5);
            }
        }
        *sum = (PixelSum){0};
    }
}

void exposure_free(Exposure *exposure) {
    claimed_free(exposure->sums);
    claimed_free(exposure->plate);
    exposure->sums = exposure->plate = NULL;
}

int moments_between(const Camera *from, const Camera *to, double ground, int height) {
    // Even a still camera may watch something move.
    enum { FEWEST = 4, MOST = 32, PIXELS_APART = 2, NEAREST_METRES = 5 };
    Lens a = lens_from(from, height, height);
    Lens b = lens_from(to, height, height);
    double turn = max_real(vec3_length(vec3_sub(b.forward, a.forward)),
                           vec3_length(vec3_sub(b.right, a.right)));
    // Most of what is seen is at least half as far away as the ground.
    double parallax =
        vec3_length(vec3_sub(b.eye, a.eye)) / max_real((a.eye.y - ground) / 2, NEAREST_METRES);
    double pixels = (turn + parallax) * a.focal + height * fabs(log(b.focal / a.focal));
    return (int)clamp_real(ceil(pixels / PIXELS_APART), FEWEST, MOST);
}
