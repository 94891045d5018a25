// The panel of frame times, counters and drawing modes.
#include "app/viewer/panels.h"

#include "app/viewer/controls.h"
#include "app/viewer/modes.h"
#include "base/numbers.h"

#include <stdio.h>

enum { GRAPH_HEIGHT = 40, COUNTER_ROWS = 7, MODE_ROWS = 6, GAP = 12 };
enum { STAGE_ROWS = (STAGE_COUNT + 2) / 2, PASS_ROWS = (GPU_PASS_COUNT + 1) / 2 };
static const double LEFT = HUD_MARGIN + HUD_PADDING;
static const double WIDTH = SIDE_PANEL_WIDTH - 2 * HUD_PADDING;

static const Rgba STAGE_COLOURS[STAGE_COUNT + 1] = {0xC792EAFF, 0xFF8FA3FF, 0xFFB13DFF, 0xF2E86DFF,
                                                    0x4BE38AFF, 0x3FD0C9FF, 0x5CC8FFFF, 0x66738AFF};

static void draw_graph(Hud *hud, double top) {
    double slowest = 0;
    for (int i = 0; i < GRAPH_FRAMES; i++) {
        slowest = max_real(slowest, hud->graph_ms[i]);
    }
    double full_ms = 25 * exp2(clamp_real(ceil(log2(max_real(slowest, 1) / 25)), -2, 3));
    double bar = WIDTH / GRAPH_FRAMES;
    overlay_rect(&hud->overlay, (Area){LEFT, top, WIDTH, GRAPH_HEIGHT}, 0xFFFFFF10);
    for (unsigned i = 0; i < GRAPH_FRAMES; i++) {
        double ms = hud->graph_ms[(hud->frames + i) % GRAPH_FRAMES];
        double height = GRAPH_HEIGHT * min_real(ms / full_ms, 1);
        Rgba colour = ms < 34 ? 0x4BE38AC0 : ms < 67 ? 0xFFB13DC0 : 0xFF5A4FC0;
        overlay_rect(&hud->overlay,
                     (Area){LEFT + i * bar, top + GRAPH_HEIGHT - height, bar, height}, colour);
    }
    char scale[16];
    snprintf(scale, sizeof scale, "%.3g ms", full_ms);
    overlay_rect(&hud->overlay, (Area){LEFT, top, overlay_text_width(&hud->overlay, scale) + 7, 17},
                 0x10141CD0);
    overlay_text(&hud->overlay, (Spot){LEFT + 4, top + 8}, ALIGN_LEFT, HUD_DIM, scale);
}

// In two columns of `rows`.
static Spot time_spot(int index, int rows, double top) {
    int column = index / rows;
    return (Spot){LEFT + column * (WIDTH / 2 + 8), top + index % rows * HUD_ROW};
}

static void draw_time(Hud *hud, Spot at, double indent, const char *name, double ms) {
    overlay_text(&hud->overlay, (Spot){at.x + indent, at.y}, ALIGN_LEFT, HUD_DIM, name);
    hud_print(hud, (Spot){at.x + WIDTH / 2 - 8, at.y}, ALIGN_RIGHT, HUD_TEXT,
              ms < 100 ? "%.1f" : "%.0f", ms);
}

// One bar split by stage, then their times. What no stage covers is the wait for the picture.
static double draw_stages(Hud *hud, double y) {
    const Meter *meter = &hud->shown;
    double frames = max_int(meter->frames, 1), waiting = meter->frame_ms, x = LEFT;
    for (int stage = 0; stage <= STAGE_COUNT; stage++) {
        double ms = stage < STAGE_COUNT ? meter->stage_ms[stage] : max_real(waiting, 0);
        waiting -= ms;
        double share = min_real(WIDTH * ms / max_real(meter->frame_ms, 1), LEFT + WIDTH - x);
        overlay_rect(&hud->overlay, (Area){x, y, share, 4}, STAGE_COLOURS[stage]);
        x += share;
        Spot at = time_spot(stage, STAGE_ROWS, y + 18);
        overlay_rect(&hud->overlay, (Area){at.x, at.y - 3, 6, 6}, STAGE_COLOURS[stage]);
        draw_time(hud, at, 12, stage < STAGE_COUNT ? STAGE_NAMES[stage] : "present", ms / frames);
    }
    return y + 18 + STAGE_ROWS * HUD_ROW;
}

static double draw_passes(Hud *hud, double y) {
    const Meter *meter = &hud->shown;
    double total = 0;
    for (int pass = 0; pass < GPU_PASS_COUNT; pass++) {
        double ms = meter->pass_ms[pass] / meter->timed_frames;
        draw_time(hud, time_spot(pass, PASS_ROWS, y + HUD_ROW), 0, GPU_PASS_NAMES[pass], ms);
        total += ms;
    }
    overlay_text(&hud->overlay, (Spot){LEFT, y}, ALIGN_LEFT, HUD_TEXT, "on the GPU");
    hud_print(hud, (Spot){LEFT + WIDTH, y}, ALIGN_RIGHT, HUD_TEXT, "%.1f ms", total);
    return y + (1 + PASS_ROWS) * HUD_ROW;
}

typedef struct Grouped {
    char text[28];
} Grouped;

static Grouped grouped(uint64_t number) {
    char digits[21];
    int count = snprintf(digits, sizeof digits, "%llu", (unsigned long long)number);
    Grouped result = {{0}};
    for (int i = 0, length = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0) {
            result.text[length++] = ',';
        }
        result.text[length++] = digits[i];
    }
    return result;
}

static void draw_row(Hud *hud, double *y, const char *name, const char *value) {
    overlay_text(&hud->overlay, (Spot){LEFT, *y}, ALIGN_LEFT, HUD_DIM, name);
    overlay_text(&hud->overlay, (Spot){LEFT + WIDTH, *y}, ALIGN_RIGHT, HUD_TEXT, value);
    *y += HUD_ROW;
}

static double draw_rule(Hud *hud, double y) {
    overlay_rect(&hud->overlay, (Area){LEFT, y - 4, WIDTH, 1}, HUD_FAINT);
    return y + GAP;
}

static double draw_counters(Viewer *viewer, double y) {
    Hud *hud = &viewer->hud;
    const FrameStats *stats = &hud->stats;
    char text[80];
    draw_row(hud, &y, "draws", grouped(stats->draws).text);
    // Only the device knows what it culled. It is asked about a frame that it has finished.
    bool asks = strategy_culls_on_device(&viewer->settings.strategy);
    uint64_t triangles = asks ? renderer_triangles_drawn(viewer->renderer, 3) : stats->triangles;
    draw_row(hud, &y, "triangles", grouped(triangles).text);
    snprintf(text, sizeof text, stats->far_buildings ? "%s + %s far" : "%s",
             grouped(stats->buildings).text, grouped(stats->far_buildings).text);
    draw_row(hud, &y, city_scene(viewer->city) ? "objects" : "buildings", text);
    snprintf(text, sizeof text, "%s, %s waiting", grouped(stats->meshes_built).text,
             grouped(stats->meshes_pending).text);
    draw_row(hud, &y, "meshes built", text);
    snprintf(text, sizeof text, "%.0f MB, meshes %.1f", hud->memory_mb,
             (double)stats->gpu_bytes / 0x1p20);
    draw_row(hud, &y, "memory", text);
    const DrawSettings *settings = &viewer->settings;
    snprintf(text, sizeof text, "%d × %d%s", scaled_pixels(settings, settings->width),
             scaled_pixels(settings, settings->height), viewer->scales_itself ? ", auto" : "");
    draw_row(hud, &y, "pixels", text);
    snprintf(text, sizeof text, "%lu", (unsigned long)city_options(viewer->city)->seed);
    draw_row(hud, &y, "seed", text);
    return y;
}

// The modes that have the first function keys.
static void draw_modes(Viewer *viewer, double y) {
    Hud *hud = &viewer->hud;
    for (int i = 0; i < MODE_ROWS; i++) {
        double row = y + i * HUD_ROW;
        bool backwards;
        const Control *mode = control_for(viewer, (Shortcut){.key = KEY_F1 + i}, &backwards);
        hud_button(hud, control_button(mode, (Area){LEFT - 5, row - 9, WIDTH + 10, HUD_ROW}),
                   false);
        hud_key(hud, (Spot){LEFT, row}, ALIGN_LEFT, control_keys(mode, &viewer->keymap).text);
        overlay_text(&hud->overlay, (Spot){LEFT + 32, row}, ALIGN_LEFT, HUD_DIM,
                     MODES[mode->which].name);
        overlay_text(&hud->overlay, (Spot){LEFT + WIDTH, row}, ALIGN_RIGHT, HUD_ACCENT,
                     mode->read(viewer, mode->which).text);
    }
}

static double frame_ms(const Hud *hud) {
    const Meter *meter = hud->shown.frames > 0 ? &hud->shown : &hud->gathering;
    return max_real(meter->frame_ms / meter->frames, 0.01);
}

static Reading frame_rate(const Viewer *viewer) {
    return viewer->drew_city ? reading("%.0f fps", 1000 / frame_ms(&viewer->hud))
                             : reading("at rest");
}

Area draw_counter(Viewer *viewer) {
    Area area = {HUD_MARGIN, HUD_MARGIN, 72, 28};
    bool backwards;
    hud_panel(&viewer->hud, area);
    hud_button(&viewer->hud,
               control_button(control_for(viewer, (Shortcut){.key = 'I'}, &backwards), area),
               false);
    overlay_text(&viewer->hud.overlay, (Spot){area.x + area.width / 2, area.y + 14}, ALIGN_CENTRE,
                 HUD_ACCENT, frame_rate(viewer).text);
    return area;
}

double draw_statistics(Viewer *viewer, bool compact) {
    Hud *hud = &viewer->hud;
    double graph_top = HUD_MARGIN + 32, graph_bottom = graph_top + GRAPH_HEIGHT;
    double details = 18 + (STAGE_ROWS + COUNTER_ROWS + MODE_ROWS) * HUD_ROW + 2 * GAP - 8;
    double bottom = graph_bottom + HUD_PADDING + (compact ? 0 : details);
    double passes = (1 + PASS_ROWS) * HUD_ROW + GAP;
    bool timed = !compact && hud->shown.timed_frames > 0 && bottom + passes < hud->overlay.height;
    bottom += timed ? passes : 0;
    hud_panel(hud, (Area){HUD_MARGIN, HUD_MARGIN, SIDE_PANEL_WIDTH, bottom - HUD_MARGIN});
    hud_print(hud, (Spot){LEFT, HUD_MARGIN + 17}, ALIGN_LEFT, HUD_TEXT, "%.1f ms a frame",
              frame_ms(hud));
    hud_print(hud, (Spot){LEFT + WIDTH, HUD_MARGIN + 17}, ALIGN_RIGHT, HUD_ACCENT, "%s",
              frame_rate(viewer).text);
    draw_graph(hud, graph_top);
    if (!compact) {
        double y = draw_rule(hud, draw_stages(hud, graph_bottom + 6));
        y = timed ? draw_rule(hud, draw_passes(hud, y)) : y;
        draw_modes(viewer, draw_rule(hud, draw_counters(viewer, y)));
    }
    return bottom;
}
