#include "app/viewer/modes.h"

#include "app/option_groups.h"
#include "app/viewer/pacing.h"
#include "base/numbers.h"
#include "frame/sun.h"

#include <string.h>

const Mode MODES[MODE_COUNT] = {
    {"merge", MERGE_NAMES, MERGE_COUNT, offsetof(DrawSettings, strategy.merge)},
    {"batch", BATCH_NAMES, BATCH_COUNT, offsetof(DrawSettings, strategy.batch)},
    {"detail", DETAIL_NAMES, DETAIL_COUNT, offsetof(DrawSettings, strategy.detail)},
    {"cull", CULL_NAMES, CULL_COUNT, offsetof(DrawSettings, strategy.cull)},
    {"shade", SHADE_NAMES, SHADE_COUNT, offsetof(DrawSettings, shade)},
    {"quality", QUALITY_NAMES, QUALITY_AUTO, offsetof(DrawSettings, quality)},
    {"state", STATE_NAMES, STATE_COUNT, offsetof(DrawSettings, strategy.state)},
    {"sort", SORT_NAMES, SORT_COUNT, offsetof(DrawSettings, strategy.sort)},
    {"upload", UPLOAD_NAMES, UPLOAD_COUNT, offsetof(DrawSettings, strategy.upload)},
    {"animate", ANIMATE_NAMES, ANIMATE_COUNT, offsetof(DrawSettings, animate)},
    {"ease", EASE_NAMES, EASE_COUNT, offsetof(DrawSettings, ease)},
};

enum { MINUTES_A_DAY = 24 * 60 };

static int get_mode(const Mode *mode, const DrawSettings *settings) {
    int value;
    memcpy(&value, (const char *)settings + mode->offset, sizeof value);
    return value;
}

const char *mode_value(const Mode *mode, const DrawSettings *settings) {
    return mode->values[get_mode(mode, settings)];
}

int minute_of_day(const DrawSettings *settings) {
    return (int)lround(settings->hour * 60) % MINUTES_A_DAY;
}

double hour_of_minute(int minute) {
    int hour = minute / 60 % 24;
    return hour + minute % 60 / 60.0;
}

// After a refusal the same key goes on from the refused value, or it could never get past it.
void modes_step(Viewer *viewer, int name, bool backwards) {
    const Mode *mode = &MODES[name];
    DrawSettings next = viewer->settings;
    Strategy *strategy = &next.strategy;
    int value = viewer->refused_mode == mode ? viewer->refused_value : get_mode(mode, &next);
    do {
        value = (value + (backwards ? mode->count - 1 : 1)) % mode->count;
        memcpy((char *)&next + mode->offset, &value, sizeof value);
    } while (!strategy_check_model(strategy, NULL));
    viewer->refused_mode = mode; // until a frame has been drawn with it
    viewer->refused_value = value;
    if (mode->values == BATCH_NAMES) {
        strategy->chunk = 0;
        strategy->cull =
            strategy->cull == CULL_HIZ ? usual_strategy(viewer->arguments).cull : strategy->cull;
        int highest = (int)batch_highest_merge(strategy->batch);
        strategy->merge = (Merge)min_int((int)viewer->wanted_merge, highest);
    }
    Error error;
    const char *refusal = renderer_refusal(viewer->renderer, strategy->batch);
    if (refusal) {
        error_set(&error, STATUS_FAILED, "batch %s %s", BATCH_NAMES[strategy->batch], refusal);
    }
    if (refusal || !strategy_check(strategy, &error)) {
        viewer_complain(viewer, &error);
        return;
    }
    viewer->wanted_merge = mode->values == MERGE_NAMES ? strategy->merge : viewer->wanted_merge;
    viewer->settings = next;
    viewer_say(viewer, "%s: %s", mode->name, mode->values[value]);
}

Reading modes_reading(const Viewer *viewer, int name) {
    return reading("%s", mode_value(&MODES[name], &viewer->settings));
}

void modes_step_quality(Viewer *viewer, int unused, bool backwards) {
    (void)unused;
    const Mode *mode = &MODES[MODE_QUALITY];
    int now = viewer->refused_mode == mode ? viewer->refused_value
              : viewer->chooses_quality    ? QUALITY_AUTO
                                           : (int)viewer->settings.quality;
    int next = (now + (backwards ? QUALITY_COUNT - 1 : 1)) % QUALITY_COUNT;
    viewer->refused_mode = mode;
    viewer->refused_value = next;
    viewer->chooses_quality = next == QUALITY_AUTO;
    viewer->settings.quality = renderer_quality(viewer->renderer, (Quality)next);
    pacing_restart(viewer);
    viewer_say(viewer, "quality: %s", QUALITY_NAMES[next]);
}

Reading modes_quality_reading(const Viewer *viewer, int unused) {
    (void)unused;
    return reading(
        "%s", QUALITY_NAMES[viewer->chooses_quality ? QUALITY_AUTO : viewer->settings.quality]);
}

void modes_step_scale(Viewer *viewer, int unused, bool backwards) {
    (void)unused;
    enum { EIGHTHS = 8, AUTOMATIC = EIGHTHS + 1 };
    int least = (int)(MIN_SCALE * EIGHTHS);
    double now = viewer->scales_itself ? AUTOMATIC : viewer->settings.scale * EIGHTHS;
    int next = backwards ? (int)ceil(now) - 1 : (int)floor(now) + 1;
    next = next < least ? AUTOMATIC : next > AUTOMATIC ? least : next;
    viewer->scales_itself = next == AUTOMATIC;
    pacing_restart(viewer);
    viewer->settings.scale = (double)min_int(next, EIGHTHS) / EIGHTHS;
}

Reading modes_scale_reading(const Viewer *viewer, int unused) {
    (void)unused;
    return viewer->scales_itself ? reading("auto") : reading("%.3g", viewer->settings.scale);
}

void modes_step_chunk(Viewer *viewer, int unused, bool backwards) {
    (void)unused;
    Strategy next = viewer->settings.strategy;
    int cells = strategy_chunk_cells(&next);
    cells = clamp_int(backwards ? cells / 2 : cells * 2, 1, MAX_CHUNK_CELLS);
    next.chunk = cells == DEFAULT_CHUNK_CELLS ? 0 : cells;
    Error error;
    if (strategy_check(&next, &error)) {
        viewer->settings.strategy = next;
    } else {
        viewer_complain(viewer, &error);
    }
}

Reading modes_chunk_reading(const Viewer *viewer, int unused) {
    (void)unused;
    return reading("%d cells", strategy_chunk_cells(&viewer->settings.strategy));
}

void modes_step_memory(Viewer *viewer, int unused, bool backwards) {
    (void)unused;
    size_t budget = memory_budget(&viewer->settings);
    viewer->settings.max_memory = backwards ? budget - budget / 2 : budget * 2;
}

Reading modes_memory_reading(const Viewer *viewer, int unused) {
    (void)unused;
    return reading("%zu MiB", memory_budget(&viewer->settings) >> 20);
}

void modes_step_time(Viewer *viewer, int minutes, bool backwards) {
    int minute = minute_of_day(&viewer->settings) + (backwards ? MINUTES_A_DAY - minutes : minutes);
    viewer->settings.hour = hour_of_minute(minute);
    viewer->rig.motion.fixed_hours = true;
    viewer->rig.motion.hours_passing = 0;
    viewer_say(viewer, "Time: %s", modes_time_reading(viewer, 0).text);
}

Reading modes_time_reading(const Viewer *viewer, int unused) {
    (void)unused;
    int minute = minute_of_day(&viewer->settings);
    return reading("%02d:%02d", minute / 60, minute % 60);
}

// None while the sun is invented.
static Date shown_date(const Viewer *viewer) {
    LonLat location;
    bool usual = viewer->settings.date.year == 0 && city_location(viewer->city, &location);
    return usual ? usual_date(&location) : viewer->settings.date;
}

// A generated city has no date between the end of a year and its start.
static void set_date(Viewer *viewer, Date date, bool at_new_year, bool backwards) {
    LonLat location;
    if (at_new_year && !city_location(viewer->city, &location)) {
        Date first = {usual_date(NULL).year, backwards ? 12 : 1, backwards ? 31 : 1};
        date = viewer->settings.date.year == 0 ? first : (Date){0};
    }
    viewer->settings.date = date;
}

void modes_step_day(Viewer *viewer, int unused, bool backwards) {
    (void)unused;
    Date date = shown_date(viewer), next = date_beside(date, backwards);
    set_date(viewer, next, date.year == 0 || next.year != date.year, backwards);
}

Reading modes_date_reading(const Viewer *viewer, int unused) {
    (void)unused;
    Date date = shown_date(viewer);
    return reading("%s", date.year != 0 ? date_text(date).text : "none");
}

void modes_step_month(Viewer *viewer, int unused, bool backwards) {
    (void)unused;
    Date date = shown_date(viewer);
    bool at_new_year = date.year == 0 || date.month == (backwards ? 1 : 12);
    date.month = (date.month + (backwards ? 10 : 0)) % 12 + 1;
    date.day = min_int(date.day, days_in_month(date.year, date.month));
    set_date(viewer, date, at_new_year, backwards);
}

Reading modes_month_reading(const Viewer *viewer, int unused) {
    (void)unused;
    static const char *const NAMES[] = {"none",    "January",  "February", "March",  "April",
                                        "May",     "June",     "July",     "August", "September",
                                        "October", "November", "December"};
    return reading("%s", NAMES[shown_date(viewer).month]);
}

void modes_step_traffic(Viewer *viewer, int steps, bool backwards) {
    double step = backwards ? ceil(viewer->settings.traffic * steps) - 1
                            : floor(viewer->settings.traffic * steps) + 1;
    viewer->settings.traffic = step < 0 ? 1 : step > steps ? 0 : step / steps;
}

Reading modes_traffic_reading(const Viewer *viewer, int unused) {
    (void)unused;
    double density = viewer->settings.traffic;
    return density > 0 ? reading("%g", density) : reading("none");
}

void modes_step_cutaway(Viewer *viewer, int storeys, bool backwards) {
    int *cutaway = &viewer->settings.cutaway, floors = city_max_floors(viewer->city);
    int from = *cutaway == NO_CUTAWAY ? floors : *cutaway;
    int storey = max_int(from + (backwards ? -storeys : storeys), 0);
    *cutaway = storey < floors ? storey : NO_CUTAWAY;
    viewer_say(viewer, "Cutaway: %s", modes_cutaway_reading(viewer, 0).text);
}

Reading modes_cutaway_reading(const Viewer *viewer, int unused) {
    (void)unused;
    int storey = viewer->settings.cutaway;
    return storey == NO_CUTAWAY ? reading("none") : reading("above storey %d", storey);
}
