#include "app/exposure.h"

#include "app/messages.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <string.h>

// Rows count from the top here, and parts from the bottom.
static void add_part(uint32_t *sums, const uint8_t *rgba, int width, int height, PicturePart part) {
    int first_row = (part.across - 1 - part.row) * height;
    for (int y = 0; y < height; y++) {
        uint32_t *row = sums + (size_t)((first_row + y) / part.across) * (size_t)width * 3;
        for (int x = 0; x < width; x++, rgba += 4) {
            uint32_t *sum = row + (size_t)((part.column * width + x) / part.across) * 3;
            sum[0] += rgba[0];
            sum[1] += rgba[1];
            sum[2] += rgba[2];
        }
    }
}

bool exposure_add(Exposure *exposure, Step step, uint8_t *rgba, Error *error) {
    int width = step.settings.width, height = step.settings.height, across = exposure->supersample;
    if (!exposure->sums) {
        exposure->sums = claimed_alloc((size_t)width * (size_t)height * 3 * sizeof *exposure->sums);
    }
    if (!exposure->sums) {
        return fail_memory(error);
    }
    FrameStats stats;
    // The parts take their occlusion, glow and reflections from the whole.
    if (across > 1 &&
        QUALITIES[renderer_quality(exposure->renderer, step.settings.quality)].effects &&
        !engine_step(exposure->engine, &step, &stats, error)) {
        return false;
    }
    for (int i = 0; i < across * across; i++) {
        step.part = (PicturePart){across, i % across, i / across};
        if (!keep_going(error) || !engine_step(exposure->engine, &step, &stats, error)) {
            return false;
        }
        tell_of_coarsening(stats.coarsened_for);
        renderer_request_pixels(exposure->renderer);
        if (!renderer_collect_pixels(exposure->renderer, rgba, 4, error)) {
            return false;
        }
        add_part(exposure->sums, rgba, width, height, step.part);
    }
    exposure->drawn++;
    return true;
}

void exposure_develop(Exposure *exposure, int width, int height, uint8_t *rgba) {
    size_t size = (size_t)width * (size_t)height * 3;
    uint32_t count = exposure->drawn * (uint32_t)(exposure->supersample * exposure->supersample);
    for (size_t i = 0; i < size; i++) {
        rgba[i / 3 * 4 + i % 3] = (uint8_t)((exposure->sums[i] + count / 2) / count);
    }
    memset(exposure->sums, 0, size * sizeof *exposure->sums);
    exposure->drawn = 0;
}

void exposure_free(Exposure *exposure) {
    claimed_free(exposure->sums);
    exposure->sums = NULL;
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
