// Chooses the share of the resolution that holds 30 frames a second, from frame times alone. Pure.
//
// It falls quickly and rises slowly, only as far as the times show to be safe, and more slowly
// still after a rise that had to be taken back. A picture that stands still is drawn whole.
#pragma once

#include <stdbool.h>

enum { SCALE_STEPS = 20, MAX_SCALE_SAMPLES = 32 };

// Zero is a start at the full resolution. Times are in seconds.
typedef struct AutoScale {
    int steps_down; // while the picture moves
    double rested;  // how long it has stood still

    double samples[MAX_SCALE_SAMPLES];
    int sample_count;
    bool skips_sample; // the first frame of a new size also makes its buffers

    double calm, slowest_calm; // how long there has been time to spare, and the least of it
    double since_rise;         // 0 until the first
    int failed_rises;

    int steps_before_fall;   // where the present run of falls began,
    double time_before_fall; // and the frame time there; 0 between such runs
    double hopeless_time;    // a frame time that fewer pixels did not shorten
} AutoScale;

// The last frame took `seconds`, and the next is `still` if it shows the same. Returns its scale.
double auto_scale_next(AutoScale *control, double seconds, bool still);
