// The state of the on-screen display, and the widgets that its panels are made of.
#pragma once

#include "frame/stats.h"
#include "ui/input.h"
#include "ui/overlay.h"

// A click on a button is a press of its key.
typedef struct Button {
    Area area;
    int key; // 0 for a panel, which only keeps clicks from the city behind it
    bool control;
} Button;

enum { GRAPH_FRAMES = 116, MAX_BUTTONS = 48 };

// Times are averaged over a moment, or they would change too fast to read.
typedef struct Meter {
    double frame_ms, stage_ms[STAGE_COUNT];
    int frames;
} Meter;

typedef struct Hud {
    Overlay overlay;
    Spot pointer;
    Button buttons[MAX_BUTTONS]; // as last drawn, the topmost last
    int button_count;

    FrameStats stats;
    Meter shown, gathering;
    double memory_mb; // of the whole process
    float graph_ms[GRAPH_FRAMES];
    uint64_t frames;

    char notice[512];
    bool notice_is_bad;
    double notice_seconds; // left to show it

    bool hidden, map_hidden, help_shown;
} Hud;

enum { HUD_MARGIN = 12, HUD_PADDING = 12, HUD_ROW = 19 };
#define HUD_TEXT 0xF2F5FAFFU
#define HUD_DIM 0xA3AEC0FFU
#define HUD_FAINT 0xFFFFFF1CU
#define HUD_ACCENT 0x5CC8FFFFU
#define HUD_WARNING 0xFFB13DFFU

void hud_record_frame(Hud *hud, const FrameStats *stats, double seconds);

// The topmost button or panel under the pointer, or NULL.
const Button *hud_button_under_pointer(const Hud *hud);

void hud_panel(Hud *hud, Area area);

// Draws its background. True while the pointer is over it.
bool hud_button(Hud *hud, Button button, bool chosen);

// Returns the width.
__attribute__((format(printf, 5, 6))) double hud_print(Hud *hud, Spot at, Align align, Rgba colour,
                                                       const char *format, ...);

// A key's name in a small frame.
void hud_key(Hud *hud, Spot at, Align align, const char *name);

// Text on a panel of its own, wrapped to fit the picture, with its last line at `y`.
void hud_banner(Hud *hud, double y, Rgba colour, const char *text);
