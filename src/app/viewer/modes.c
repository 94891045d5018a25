#include "app/viewer/modes.h"

#include "base/numbers.h"

#include <string.h>

const Mode MODES[MODE_COUNT] = {
    {"merge", MERGE_NAMES, MERGE_COUNT, offsetof(DrawSettings, strategy.merge)},
    {"batch", BATCH_NAMES, BATCH_COUNT, offsetof(DrawSettings, strategy.batch)},
    {"detail", DETAIL_NAMES, DETAIL_COUNT, offsetof(DrawSettings, strategy.detail)},
    {"cull", CULL_NAMES, CULL_COUNT, offsetof(DrawSettings, strategy.cull)},
    {"shade", SHADE_NAMES, SHADE_COUNT, offsetof(DrawSettings, shade)},
    {"quality", QUALITY_NAMES, QUALITY_AUTO, offsetof(DrawSettings, quality)},
};

enum { MINUTES_A_DAY = 24 * 60, TIME_STEP_MINUTES = 15 };

static int get_mode(const Mode *mode, const DrawSettings *settings) {
    int value;
    memcpy(&value, (const char *)settings + mode->offset, sizeof value);
    return value;
}

const char *mode_value(const Mode *mode, const DrawSettings *settings) {
    return mode->values[get_mode(mode, settings)];
}

int minute_of_day(const DrawSettings *settings) {
    return (int)lround(settings->hour * 60);
}

// After a refusal the same key goes on from the refused value, or it could never get past it.
static void step_mode(Viewer *viewer, int index, bool reverse) {
    const Mode *mode = &MODES[index];
    DrawSettings next = viewer->settings;
    Strategy *strategy = &next.strategy;
    int key = KEY_F1 + index;
    int value = viewer->refused_key == key ? viewer->refused_value : get_mode(mode, &next);
    value = (value + (reverse ? mode->count - 1 : 1)) % mode->count;
    memcpy((char *)&next + mode->offset, &value, sizeof value);
    viewer->refused_key = key; // until a frame has been drawn with it
    viewer->refused_value = value;
    if (mode->values == BATCH_NAMES) {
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

static void step_time(Viewer *viewer, int minutes) {
    int minute = (minute_of_day(&viewer->settings) + minutes + MINUTES_A_DAY) % MINUTES_A_DAY;
    int hour = minute / 60;
    viewer->settings.hour = hour + minute % 60 / 60.0; // to the last bit as --time reads it
    viewer_say(viewer, "Time: %02d:%02d", hour, minute % 60);
}

// The cut comes down from the roofs, and going above them ends it.
static void step_cutaway(Viewer *viewer, int storeys) {
    int *cutaway = &viewer->settings.cutaway, floors = city_max_floors(viewer->city);
    int storey = max_int((*cutaway == NO_CUTAWAY ? floors : *cutaway) + storeys, 0);
    *cutaway = storey < floors ? storey : NO_CUTAWAY;
    if (*cutaway == NO_CUTAWAY) {
        viewer_say(viewer, "No cutaway");
    } else {
        viewer_say(viewer, "Cutaway above storey %d", storey);
    }
}

bool modes_input(Viewer *viewer, const Input *input) {
    int key = input->key, index = key >= KEY_F1 ? key - KEY_F1 : key - '1';
    bool pressed = input->kind == INPUT_PRESS, held = pressed || input->kind == INPUT_REPEAT;
    if (pressed && index >= 0 && index < MODE_COUNT) {
        step_mode(viewer, index, input->shift);
    } else if (pressed && key == KEY_F1 + MODE_COUNT) {
        viewer->vsync = !viewer->vsync;
        viewer_say(viewer, "Vsync: %s", viewer->vsync ? "on" : "off");
    } else if (held && (key == '[' || key == ']')) {
        step_time(viewer, key == '[' ? -TIME_STEP_MINUTES : TIME_STEP_MINUTES);
    } else if (held && (key == KEY_PAGE_UP || key == KEY_PAGE_DOWN)) {
        step_cutaway(viewer, (key == KEY_PAGE_UP ? 1 : -1) * (input->shift ? MAX_FLOORS : 1));
    } else {
        return false;
    }
    return true;
}
