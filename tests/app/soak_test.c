// The viewer flies, regenerates, edits and switches modes, lap after lap, and must not grow.
// CITYMARK_SOAK_FRAMES sets how long.
#include "app/headless_viewer.h"
#include "app/program.h"
#include "app/viewer/editing.h"
#include "app/viewer/modes.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "bench/system.h"
#include "editor/hands.h"
#include "render/gl_objects.h"

#include <criterion/criterion.h>
#include <unistd.h>

enum {
    LAP_FRAMES = 100,
    DEFAULT_FRAMES = 600,
    MAX_LAPS = 10000,
    SETTLING_FRAMES = 8,
    SLACK_MB = 16
};

static HeadlessViewer app;
static Viewer *const viewer = &app.viewer;

static void tap(int key) {
    headless_viewer_tap(&app, key, false);
}

static void edit(uint64_t bits) {
    Lens lens = viewer_lens(viewer);
    Gesture gesture = random_gesture(&viewer->editor, &lens, bits);
    viewer->hud.button_count = 0; // the panels cover all of so small a picture
    if (gesture.action >= 0) {
        editing_act(viewer, gesture.action, false);
    } else {
        editor_take_tool(&viewer->editor, gesture.tool);
        viewer_input(viewer, &gesture.press);
        viewer_input(viewer, &gesture.release);
    }
}

// Each lap has new seeds and new edits, and takes the edits back, as the history has no limit.
static void act(int frame, uint64_t bits) {
    static const char CAMERA_KEYS[] = "WASDQETFOX";
    if (frame < 30) {
        tap(CAMERA_KEYS[pick(bits, 0, sizeof CAMERA_KEYS - 2)]);
    } else if (frame == 30 || frame == 40) {
        tap('G');
    } else if (frame == 45) {
        rig_play(&viewer->rig, app.arguments.draw.motion, 0);
        tap('R');
        tap(KEY_TAB);
    } else if (frame > 45 && frame < LAP_FRAMES - 1) {
        edit(bits);
    } else if (frame == LAP_FRAMES - 1) {
        for (size_t left = viewer->editor.history.done; left > 0; left--) {
            headless_viewer_tap(&app, 'Z', true);
        }
        cr_assert_eq(city_entry_count(viewer->city), 0, "%s", viewer->hud.notice);
        tap(KEY_TAB);
    }
    if (frame >= 20 && frame < 20 + QUALITY_COUNT) { // a frame at high costs a lap at low
        tap(KEY_F1 + MODE_QUALITY);
    } else if (frame % 2 == 0) { // the same in every lap, so that the first compiles the shaders
        tap(KEY_F1 + frame / 2 % MODE_QUALITY);
    }
}

static void run_lap(int lap) {
    viewer->settings = app.arguments.draw.settings;
    viewer->wanted_merge = MERGE_FULL;
    viewer->editor.ground_angle = 0;
    city_reseed(viewer->city, (uint32_t)lap * LAP_FRAMES);
    for (int frame = 0; frame < LAP_FRAMES; frame++) {
        act(frame, mix((uint64_t)lap, (uint64_t)frame));
        headless_viewer_frame(&app, 0.05);
    }
}

// A lap ends with its own meshes cached and its own spare buffers, and the heap keeps what is
// freed. That wanders by 40 MB, so memory is read with the first city in view again and the heap
// trimmed.
static double settled_mb(void) {
    viewer->settings = app.arguments.draw.settings;
    rig_play(&viewer->rig, app.arguments.draw.motion, 0);
    city_reseed(viewer->city, 0);
    for (int frame = 0; frame < SETTLING_FRAMES; frame++) {
        headless_viewer_frame(&app, 0.05);
    }
    renderer_finish(viewer->renderer);
    memory_give_back();
    return resident_mb();
}

TestSuite(soak, .init = scratch_enter, .fini = scratch_leave);

Test(soak, memory_and_gl_objects_stay_flat) {
    const char *wanted = getenv("CITYMARK_SOAK_FRAMES");
    long frames = wanted ? strtol(wanted, NULL, 10) : DEFAULT_FRAMES;
    int laps = (int)clamp_real((double)frames / LAP_FRAMES, 2, MAX_LAPS);
    const char *const *argv =
        ARGV("citymark", "view", "--size", "48", "--lot", "1:8", "--floors", "1:4", "--eye",
             "72,100,130", "--target", "72,0,72", "--resolution", "96x64", "--quality", "low");
    // When llvmpipe's threads lag, it holds on to some 35 MB more until a later frame.
    setenv("LP_NUM_THREADS", "0", 1);
    headless_viewer_open(&app, argv);
    double most_mb[2] = {0};
    ptrdiff_t most[2][OBJECT_KINDS] = {0}; // by halves of the run
    for (int lap = 0; lap < laps; lap++) {
        run_lap(lap % (laps / 2)); // cities differ in cost, so both halves get the same ones
        cr_assert_gt(city_options(viewer->city)->seed,
                     (unsigned)(lap % (laps / 2) * LAP_FRAMES + 10));
        int half = 2 * lap >= laps;
        for (ObjectKind kind = 0; kind < OBJECT_KINDS; kind++) {
            ptrdiff_t alive = gl_objects_alive(kind);
            most[half][kind] = alive > most[half][kind] ? alive : most[half][kind];
        }
        double mb = settled_mb();
        most_mb[half] = max_real(most_mb[half], mb);
        if (wanted) {
            printf("frame %d: %.1f MB, %td GL objects\n", (lap + 1) * LAP_FRAMES, mb,
                   gl_objects_in_all());
        }
    }
    if (wanted) {
        printf("%d frames, %llu edits. At most, by halves: %.1f and %.1f MB\n", laps * LAP_FRAMES,
               (unsigned long long)viewer->editor.history.edits_made, most_mb[0], most_mb[1]);
    }
    cr_assert_gt(viewer->editor.history.edits_made, (uint64_t)laps);
    // Cities differ, spare buffers are kept and shaders are compiled on first use, so the counts
    // wander; closing checks them exactly.
    for (ObjectKind kind = 0; kind < OBJECT_KINDS; kind++) {
        cr_assert_leq(most[1][kind], most[0][kind] * 5 / 4, "%td, then %td %s", most[0][kind],
                      most[1][kind], OBJECT_NAMES[kind]);
    }
#ifndef SANITIZED // a sanitizer holds on to freed memory, and finds leaks by itself
    cr_assert_leq(most_mb[1], most_mb[0] + SLACK_MB, "%.1f, then %.1f MB", most_mb[0], most_mb[1]);
#endif
    headless_viewer_close(&app);
}
