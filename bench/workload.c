#include "bench/workload.h"

#include "base/hash.h"
#include "frame/sun.h"

// Saved digests hold these.
static const int QUALITY_CODES[QUALITY_COUNT] = {[QUALITY_HIGH] = 1, [QUALITY_MEDIUM] = 2};

CityOptions case_city(const Workload *workload, const Case *subject) {
    const CityOptions *options = city_options(workload->city);
    return subject->trial ? trial_city(subject->suite, subject->trial, options->seed) : *options;
}

DrawSettings case_settings(const Workload *workload, const Case *subject) {
    DrawSettings settings = workload->settings;
    settings.strategy = subject->strategy;
    if (subject->trial && subject->trial->quality != QUALITY_AUTO) {
        settings.quality = subject->trial->quality;
    }
    return settings;
}

Regen case_regen(const Workload *workload, const Case *subject) {
    bool always = subject->suite == SUITE_UPLOAD || (subject->trial && subject->trial->regenerated);
    return always ? (Regen){.kind = REGEN_FRAME} : workload->regen;
}

static uint64_t fold_real(uint64_t digest, double value) {
    return mix(digest, (uint64_t)llround(value * 1e6));
}

// What version 1 lacked leaves the digest alone while it is 0, so that its reports still compare.
static uint64_t fold_if_set(uint64_t digest, uint64_t which, double value) {
    return value != 0 ? fold_real(mix(digest, which), value) : digest;
}

static uint64_t fold_point(uint64_t digest, Vec3 point) {
    return fold_real(fold_real(fold_real(digest, point.x), point.y), point.z);
}

static uint64_t fold_cameras(uint64_t digest, const Motion *motion, const CaseList *cases) {
    unsigned kinds = 0;
    for (size_t i = 0; i < cases->count; i++) {
        kinds |= cases->items[i].trial ? 0 : 1U << cases->items[i].camera;
    }
    digest = fold_real(mix(digest, kinds), motion->fov);
    if (motion->kind == MOTION_FIXED) {
        digest = fold_point(fold_point(digest, motion->eye), motion->target);
    }
    for (size_t i = 0; motion->kind == MOTION_PATH && i < motion->path->count; i++) {
        const Keyframe *key = &motion->path->items[i];
        digest = fold_point(fold_point(fold_real(digest, key->time), key->eye), key->target);
        digest = fold_if_set(digest, 1, motion->fixed_fov ? 0 : key->fov);
        digest = fold_if_set(digest, 2, key->has_hour && !motion->fixed_hours ? 1 + key->hour : 0);
    }
    return digest;
}

// Positive, or 0 for solar time.
static double zone_term(const DrawSettings *settings) {
    Date date = settings->date.year ? settings->date : usual_date(NULL);
    return settings->zone.name ? 24 + zone_hours_ahead(&settings->zone, date, settings->hour) : 0;
}

uint64_t digest_aimed(uint64_t digest, CameraSite at) {
    return fold_real(fold_real(digest, at.lat), at.lon);
}

uint64_t workload_digest(const Workload *workload, const CaseList *cases) {
    const DrawSettings *settings = &workload->settings;
    const double values[] = {
        settings->width,
        settings->height,
        QUALITY_CODES[settings->quality],
        settings->shade,
        settings->hour,
        settings->cutaway,
        settings->animate,
        settings->ease,
        workload->frames,
        workload->windowed,
        workload->regen.kind,
        workload->regen.kind == REGEN_PERIOD ? workload->regen.period : 0,
    };
    uint64_t digest = 0;
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        digest = fold_real(digest, values[i]);
    }
    const Motion *motion = &workload->motion;
    const Terrain *terrain = city_terrain(workload->city);
    const double later_values[] = {1 - settings->scale,
                                   settings->forward,
                                   motion->hours_passing,
                                   motion->hours_passing != 0 ? motion_duration(motion) : 0,
                                   settings->traffic,
                                   settings->traffic > 0 ? settings->traffic_time : 0,
                                   settings->date.year ? date_number(settings->date) : 0,
                                   zone_term(settings),
                                   terrain->hilly ? terrain->range.low : 0,
                                   terrain->hilly ? terrain->range.high : 0};
    for (size_t i = 0; i < COUNT_OF(later_values); i++) {
        digest = fold_if_set(digest, i, later_values[i]);
    }
    Suite suite = cases->items->suite;
    digest =
        fold_cameras(fold_if_set(digest, ~(uint64_t)suite, SUITES[suite].version), motion, cases);
    return workload->aimed ? digest_aimed(digest, workload->at) : digest;
}
