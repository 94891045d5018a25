#include "bench/size_search.h"

#include "base/numbers.h"

#include <limits.h>

enum { FIRST_SIZE = 100, SIZE_STEP = 3 };

// As ratios of sizes. Frame times are too noisy to narrow the first further.
static const double WARM_PRECISION = 1.1;
static const double ROUGH_PRECISION = 1.5;

static const double LEVEL = 1.25; // a time that grows by less has levelled off

const char *const OUTCOME_NAMES[OUTCOME_COUNT] = {"ok", "slow", "memory", "timeout", "failed"};

const StressRow *row_after(const Sweep *sweep, int size) {
    const StressRow *next = NULL;
    for (size_t i = 0; i < sweep->rows.count; i++) {
        const StressRow *row = &sweep->rows.items[i];
        if (row->size > size && (!next || row->size < next->size)) {
            next = row;
        }
    }
    return next;
}

static const StressRow *row_before(const Sweep *sweep, int size) {
    const StressRow *before = NULL;
    for (const StressRow *row = row_after(sweep, 0); row && row->size < size;
         row = row_after(sweep, row->size)) {
        before = row;
    }
    return before;
}

SizeLimit sweep_limit(const Sweep *sweep, FrameKind kind) {
    SizeLimit limit = {0};
    for (const StressRow *row = row_after(sweep, 0); row; row = row_after(sweep, row->size)) {
        // A map that is too small for the city's options or its stored buildings is no limit.
        bool too_small = !limit.largest && row->outcome == OUTCOME_FAILED;
        if (row->within[kind]) {
            limit.largest = row;
            limit.safe = limit.first_over ? limit.safe : row;
        } else if (!limit.first_over && !too_small) {
            limit.first_over = row;
        }
    }
    limit.next = row_after(sweep, limit.largest ? limit.largest->size : 0);
    return limit;
}

const StressRow *sweep_peak(const Sweep *sweep, Measure measure) {
    const StressRow *peak = NULL;
    for (const StressRow *row = row_after(sweep, 0); row; row = row_after(sweep, row->size)) {
        if (row_ran(row) &&
            (!peak || row->summaries[measure].median > peak->summaries[measure].median)) {
            peak = row;
        }
    }
    return peak;
}

const StressRow *sweep_plateau(const Sweep *sweep) {
    const StressRow *peak = sweep_peak(sweep, MEASURE_FRAME);
    const StressRow *last = row_before(sweep, INT_MAX);
    const StressRow *plateau = NULL;
    for (const StressRow *row = last; row && row_ran(row); row = row_before(sweep, row->size)) {
        if (row_ms(row) * LEVEL >= row_ms(peak) && row->size * SIZE_STEP <= last->size) {
            plateau = row;
        }
    }
    return plateau;
}

// Only automatic detail can make a larger city cheaper again, once two sizes have been too slow.
static bool scan_is_hopeless(const Sweep *sweep, const StressRow *last) {
    const StressRow *before = row_before(sweep, last->size);
    if (!before || before->outcome == OUTCOME_OK || last->outcome == OUTCOME_OK ||
        last->outcome == OUTCOME_FAILED) {
        return false;
    }
    if (sweep->subject.strategy.detail == DETAIL_AUTO && !sweep->subject.strategy.of_model) {
        return !row_ran(before) && !row_ran(last);
    }
    return !row_ran(last) || (row_ran(before) && row_ms(last) > row_ms(before));
}

// 0 if either is NULL or they are close enough.
static int size_between(const StressRow *low, const StressRow *high, double precision) {
    int middle = low && high ? (int)lround(sqrt((double)low->size * high->size)) : 0;
    return middle && high->size > low->size * precision && middle > low->size && middle < high->size
               ? middle
               : 0;
}

// 0 unless the measure falls again after its peak, and the peak's neighbours are still far from it.
static int size_beside_peak(const Sweep *sweep, Measure measure) {
    const StressRow *peak = sweep_peak(sweep, measure);
    const StressRow *after = peak ? row_after(sweep, peak->size) : NULL;
    if (!after || !row_ran(after) ||
        after->summaries[measure].median == peak->summaries[measure].median) {
        return 0;
    }
    int above = size_between(peak, after, ROUGH_PRECISION);
    return above ? above : size_between(row_before(sweep, peak->size), peak, ROUGH_PRECISION);
}

int sweep_next_size(const Sweep *sweep, int most) {
    const StressRow *first = row_after(sweep, 0);
    const StressRow *last = row_before(sweep, INT_MAX);
    if (!first) {
        return sweep->subject.strategy.of_model ? 1 : min_int(FIRST_SIZE, most);
    }
    // The scan's own steps are wide, and whatever narrowed the last one came after its end.
    const StressRow *before = row_before(sweep, last->size);
    bool scanning = !before || last->size == before->size * SIZE_STEP;
    if (scanning && last->size < most && !scan_is_hopeless(sweep, last)) {
        return min_int(last->size * SIZE_STEP, most);
    }
    SizeLimit warm = sweep_limit(sweep, FRAME_WARM);
    SizeLimit cold = sweep_limit(sweep, FRAME_FIRST);
    SizeLimit anew = sweep_limit(sweep, FRAME_REGENERATED);
    const int sizes[] = {
        warm.first_over == first ? first->size / SIZE_STEP : 0,
        size_between(warm.safe, warm.first_over, WARM_PRECISION),
        size_between(warm.largest, warm.next, WARM_PRECISION),
        size_between(cold.safe, cold.first_over, ROUGH_PRECISION),
        size_between(anew.safe, anew.first_over, ROUGH_PRECISION),
        size_beside_peak(sweep, MEASURE_FRAME),
        size_beside_peak(sweep, MEASURE_TRIANGLES), // which have no noise, and load a real device
    };
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (sizes[i]) {
            return sizes[i];
        }
    }
    return 0;
}
