#include "app/viewer/screenshot.h"

#include "app/messages.h"
#include "app/titles.h"
#include "app/viewer/restate.h"
#include "base/output.h"
#include "map/map_city.h"

static bool add_credit(const TitledBand *picture, Error *error) {
    Titles titles;
    bool added = titles_open(&titles, &(TitleOptions){.credit = true}, error) &&
                 titles_draw(&titles, picture, error);
    titles_free(&titles);
    return added;
}

static bool write_png(const char *name, const TitledBand *picture, Error *error) {
    PictureDesc desc = {picture->settings->width, picture->settings->height,
                        .credit = city_credit(picture->city)};
    Output output;
    if (!output_open(&output, name, error)) {
        return false;
    }
    const PictureWriter *png = &WHOLE_PNG_WRITER;
    void *state = png->start(output.file, &desc, error);
    bool written =
        state &&
        png->finish(state, png->write(state, picture->pixels, picture->rows, error), error);
    return output_finish(&output, written, error);
}

// A coarser distance depends on the budget, which the step then names.
static bool save_picture(Viewer *viewer, Step *step, const char *name, Error *error) {
    int width = step->settings.width, height = step->settings.height;
    FrameStats stats;
    viewer->shown.lasts = false;
    if (!engine_step(viewer->engine, step, &stats, error)) {
        return false;
    }
    if (stats.coarsened_for > 0) {
        step->settings.max_memory = stats.coarsened_for;
    }
    uint8_t *pixels = malloc((size_t)width * (size_t)height * 4);
    if (!pixels) {
        return fail_memory(error);
    }
    renderer_request_pixels(viewer->renderer);
    TitledBand all = {viewer->city, &step->settings, .rows = {0, height}, .pixels = pixels};
    bool saved = renderer_collect_pixels(viewer->renderer, pixels, 4, error) &&
                 add_credit(&all, error) && write_png(name, &all, error);
    free(pixels);
    return saved;
}

void take_screenshot(Viewer *viewer) {
    int cutaway_cell[2];
    Step step = settled_step(viewer, cutaway_cell);
    FileName picture = unused_file_name("citymark", "png"), city_file;
    CommandWords words = {0};
    words_add(&words, "%s", viewer->arguments->argv[0]);
    words_add(&words, "render");
    Error error;
    bool saved = save_picture(viewer, &step, picture.text, &error) &&
                 restate_city(viewer, "", &city_file, &words, &error);
    restate_drawing(&step, viewer->arguments, &words);
    words_add(&words, "-o");
    words_add(&words, "%s", picture.text);
    if (saved && (!words.out_of_memory || fail_memory(&error))) {
        words_print(&words, stdout);
        tell_user("saved %s", picture.text);
        viewer_say(viewer, "Saved %s; the terminal has the command that renders it again",
                   picture.text);
    } else {
        viewer_warn(viewer, &error);
    }
    words_free(&words);
}
