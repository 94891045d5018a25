// Chooses the share of the resolution that holds 30 frames a second, from frame times alone. Pure.
//
// It falls quickly and rises slowly, only as far as the times show to be safe, and more slowly
// still after a rise that had to be taken back. A picture that stands still is drawn whole.
#pragma once

#include <stdbool.h>

enum { SCALE_STEPS = 20, MAX_SCALE_SAMPLES = 32 };

// Zero is a start at the full resolution. Times are in seconds.
typedef struct AutoScale {
    bool has_quality_step; // the first step down is to a lower quality, with every pixel
    bool keeps_pixels;     // and there are no others

    int steps_down; // while the picture moves
    double rested;  // how long it has stood still
    bool rest_timed;

    double samples[MAX_SCALE_SAMPLES];
    int sample_count;
    bool skips_sample; // the last frame was not drawn, or made the buffers for a new size

    double calm, slowest_calm; // how long there has been time to spare, and the least of it
    double since_rise;         // 0 until the first
    int failed_rises;

    int steps_before_fall;   // where the present run of falls began,
    double time_before_fall; // and the frame time there; 0 between such runs
    double hopeless_time;    // a frame time that fewer pixels did not shorten
} AutoScale;

// The last frame took `seconds`, and the next is `still` if it shows the same. Returns its scale.
double auto_scale_next(AutoScale *control, double seconds, bool still);

// These are for the same frame.
bool auto_scale_is_resting(const AutoScale *control);
bool auto_scale_lowers_quality(const AutoScale *control);

// A few frames at rest would show whether the steps down are still needed.
bool auto_scale_wants_frames(const AutoScale *control);
