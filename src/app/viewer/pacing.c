#include "app/viewer/pacing.h"

#include <string.h>

// A glide comes ever closer to its end and never reaches it.
static const double UNSEEN_METRES = 1e-5;

// The device cannot afford more while the camera moves.
static bool refines_at_rest(const Viewer *viewer) {
    return renderer_quality(viewer->renderer, QUALITY_AUTO) == QUALITY_LOW;
}

void pacing_restart(Viewer *viewer) {
    viewer->auto_scale = (AutoScale){
        .has_quality_step = viewer->chooses_quality && !refines_at_rest(viewer),
        .keeps_pixels = !viewer->scales_itself,
    };
}

Quality pacing_resting_quality(const Viewer *viewer) {
    return refines_at_rest(viewer) ? QUALITY_MEDIUM : QUALITY_HIGH;
}

void pacing_choose(Viewer *viewer, double seconds, bool still) {
    AutoScale *control = &viewer->auto_scale;
    control->skips_sample |= !viewer->drew_city;
    double scale = auto_scale_next(control, seconds, still);
    if (viewer->scales_itself) {
        viewer->settings.scale = scale;
    }
    if (viewer->chooses_quality) {
        bool eased = refines_at_rest(viewer) ? !auto_scale_is_resting(control)
                                             : auto_scale_lowers_quality(control);
        viewer->settings.quality = (Quality)(pacing_resting_quality(viewer) - eased);
    }
}

// Time is left out: the engine says whether that matters.
static void describe(const Viewer *viewer, const Step *step, PictureKey *key) {
    memset(key, 0, sizeof *key);
    memcpy(&key->settings, &step->settings, sizeof key->settings);
    key->settings.traffic_time = 0;
    key->fov = step->camera.fov;
    key->frozen = step->frozen_cull != NULL;
    key->cutaway_cell[0] = step->cutaway_cell ? step->cutaway_cell[0] : -1;
    key->cutaway_cell[1] = step->cutaway_cell ? step->cutaway_cell[1] : -1;
    key->city_version = city_version(viewer->city);
}

bool pacing_needs_frame(const Viewer *viewer, const Step *step) {
    const Camera *shown = &viewer->shown.camera;
    PictureKey key;
    describe(viewer, step, &key);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): unlike padding costs only a frame
    bool same = memcmp(&key, &viewer->shown.key, sizeof key) == 0;
    return !same || !viewer->shown.lasts || viewer->settle ||
           vec3_length(vec3_sub(step->camera.eye, shown->eye)) > UNSEEN_METRES ||
           vec3_length(vec3_sub(step->camera.target, shown->target)) > UNSEEN_METRES ||
           auto_scale_wants_frames(&viewer->auto_scale);
}

void pacing_note_frame(Viewer *viewer, const Step *step) {
    describe(viewer, step, &viewer->shown.key);
    viewer->shown.camera = step->camera;
    viewer->shown.lasts =
        viewer->hud.stats.meshes_pending == 0 && !engine_shows_motion(viewer->engine);
}

bool pacing_note_overlay(Viewer *viewer) {
    const Overlay *overlay = &viewer->hud.overlay;
    uint64_t digest = 0, before = viewer->shown.overlay_digest;
    for (size_t i = 0; i < overlay->vertices.count; i++) {
        uint64_t words[sizeof(OverlayVertex) / sizeof(uint64_t)];
        memcpy(words, &overlay->vertices.items[i], sizeof words);
        for (size_t word = 0; word < COUNT_OF(words); word++) {
            digest = mix(digest, words[word]);
        }
    }
    viewer->shown.overlay_digest = digest;
    return digest != before;
}
