#include "frame/auto_scale.h"

#include "base/numbers.h"
#include "frame/settings.h"

#include <math.h>
#include <stdlib.h>

// Two periods of a 60 Hz screen must pass as 30 frames a second. The gap between the other two
// and that is what keeps the scale from pumping.
static const double TOO_SLOW = 0.0345, FALL_AIM = 0.031, RISE_AIM = 0.028;

// How much of a late frame may have been a wait for the screen, on average.
static const double VSYNC_WAIT = 0.008;

static const double REST = 0.25, SAMPLING = 0.3, PATIENCE = 2, PROBATION = 6;
static const double LEAST_GAIN = 0.15, OTHER_LOAD = 1.4;
static const double QUALITY_COST = 1.6; // at least, of the higher one
enum { LEAST_SAMPLES = 3, MOST_DOUBLINGS = 4 };

static int lowest_step(const AutoScale *control) {
    return control->keeps_pixels ? SCALE_STEPS : (int)lround(MIN_SCALE * SCALE_STEPS);
}

static int top_step(const AutoScale *control) {
    return SCALE_STEPS + control->has_quality_step;
}

bool auto_scale_is_resting(const AutoScale *control) {
    return control->rested >= REST;
}

static int moving_step(const AutoScale *control) {
    return top_step(control) - control->steps_down;
}

static int drawn_step(const AutoScale *control) {
    return auto_scale_is_resting(control) ? top_step(control) : moving_step(control);
}

static void move_to(AutoScale *control, int step) {
    control->steps_down =
        top_step(control) - clamp_int(step, lowest_step(control), top_step(control));
    control->calm = control->slowest_calm = 0;
}

// As if all the time went on pixels, which errs towards too small a change in either direction.
static int step_for(const AutoScale *control, double time, double aim) {
    double afforded = aim / max_real(time, 1e-6);
    if (moving_step(control) >= SCALE_STEPS && afforded >= QUALITY_COST) {
        return top_step(control);
    }
    return moving_step(control) > SCALE_STEPS
               ? SCALE_STEPS
               : (int)min_real(moving_step(control) * sqrt(afforded), SCALE_STEPS);
}

static void fall(AutoScale *control, double time) {
    if (time < control->hopeless_time * OTHER_LOAD && time * OTHER_LOAD > control->hopeless_time) {
        return;
    }
    if (control->since_rise > 0 && control->since_rise < PROBATION) {
        control->failed_rises = min_int(control->failed_rises + 1, MOST_DOUBLINGS);
    }
    control->since_rise = control->hopeless_time = 0;
    if (control->time_before_fall == 0) {
        control->time_before_fall = time;
        control->steps_before_fall = moving_step(control);
    }
    bool in_vain = moving_step(control) == lowest_step(control) &&
                   time > control->time_before_fall * (1 - LEAST_GAIN);
    if (in_vain) { // the time goes on something else, so the picture may as well be sharp
        move_to(control, control->steps_before_fall);
        control->hopeless_time = time;
        control->time_before_fall = 0;
    } else {
        move_to(control, step_for(control, max_real(time - VSYNC_WAIT, TOO_SLOW), FALL_AIM));
    }
}

static void consider_rising(AutoScale *control, double time, double span) {
    control->time_before_fall = control->hopeless_time = 0;
    if (control->since_rise > 10 * PROBATION) {
        control->failed_rises = 0;
    }
    if (step_for(control, time, RISE_AIM) <= moving_step(control)) {
        control->calm = control->slowest_calm = 0;
        return;
    }
    control->calm += span;
    control->slowest_calm = max_real(control->slowest_calm, time);
    if (control->calm >= PATIENCE * (1 << control->failed_rises)) {
        move_to(control, step_for(control, control->slowest_calm, RISE_AIM));
        control->since_rise = span;
    }
}

static int compare_times(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

// The median ignores a hitch. Still frames are cheaper than moving ones, so they count only to
// show that the whole resolution is in reach, which a slow screen's vsync would otherwise hide.
static void take_sample(AutoScale *control, double seconds) {
    control->samples[control->sample_count++] = seconds;
    double span = 0;
    for (int i = 0; i < control->sample_count; i++) {
        span += control->samples[i];
    }
    int count = control->sample_count;
    if (count < MAX_SCALE_SAMPLES && (count < LEAST_SAMPLES || span < SAMPLING)) {
        return;
    }
    qsort(control->samples, (size_t)count, sizeof control->samples[0], compare_times);
    double median = control->samples[(count - 1) / 2];
    control->sample_count = 0;
    if (auto_scale_is_resting(control)) {
        if (median <= TOO_SLOW && control->steps_down > 0 && control->failed_rises == 0) {
            move_to(control, top_step(control));
            control->since_rise = span;
        }
        control->rest_timed = true;
        return;
    }
    control->since_rise += control->since_rise > 0 ? span : 0;
    if (median > TOO_SLOW) {
        fall(control, median);
    } else {
        consider_rising(control, median, span);
    }
}

double auto_scale_next(AutoScale *control, double seconds, bool still) {
    int before = drawn_step(control);
    if (!control->skips_sample) {
        take_sample(control, seconds);
    }
    bool was_resting = auto_scale_is_resting(control);
    control->rested = still ? control->rested + seconds : 0;
    control->skips_sample = drawn_step(control) != before;
    if (was_resting != auto_scale_is_resting(control)) {
        control->sample_count = 0;
        control->rest_timed = false;
    }
    return (double)min_int(drawn_step(control), SCALE_STEPS) / SCALE_STEPS;
}

bool auto_scale_lowers_quality(const AutoScale *control) {
    return control->has_quality_step && drawn_step(control) <= SCALE_STEPS;
}

bool auto_scale_wants_frames(const AutoScale *control) {
    return auto_scale_is_resting(control) && !control->rest_timed && control->steps_down > 0 &&
           control->failed_rises == 0;
}
