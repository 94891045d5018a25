// The state of the on-screen display, and the widgets that its panels are made of.
#pragma once

#include "base/error.h"
#include "frame/stats.h"
#include "ui/input.h"
#include "ui/overlay.h"

// A panel only keeps clicks from the city behind it.
typedef enum Widget {
    WIDGET_PANEL,
    WIDGET_CONTROL,
    WIDGET_SECTION,
    WIDGET_ANSWER,
    WIDGET_KEY, // a click is as a press of the key
    WIDGET_ROW,
    WIDGET_TIMELINE,
    WIDGET_STYLE,
    WIDGET_COLOUR,
} Widget;

typedef struct Button {
    Area area;
    Widget widget;
    int index;      // of what it stands for
    bool backwards; // a click steps the control back
} Button;

enum { GRAPH_FRAMES = 116, MAX_BUTTONS = 192 };

// Times are averaged over a moment, or they would change too fast to read.
typedef struct Meter {
    double frame_ms, stage_ms[STAGE_COUNT];
    int frames;
    double pass_ms[GPU_PASS_COUNT];
    int timed_frames; // of which the device gave its passes' times
} Meter;

typedef struct Menu {
    bool shown;
    int chosen;    // the control under the cursor, whose section is the open one
    int first_row; // in a window too low for the whole section
} Menu;

// How much is shown over the city. Each level but the last adds to the one before.
typedef enum Panels { PANELS_COUNTER, PANELS_GRAPH, PANELS_ALL, PANELS_NONE, PANELS_COUNT } Panels;

typedef struct Hud {
    Overlay overlay;
    Spot pointer;
    bool pointer_seen;
    double pointer_idle;         // seconds since it last moved
    Button buttons[MAX_BUTTONS]; // as last drawn, the topmost last
    int button_count;

    FrameStats stats;
    Meter shown, gathering;
    double memory_mb; // of the whole process
    float graph_ms[GRAPH_FRAMES];
    uint64_t frames;
    double frame_seconds; // of the last whose time is known

    char notice[512];
    bool notice_is_bad;
    double notice_seconds; // left to show it

    Menu menu;
    Panels panels;
    bool minimap_shown, help_shown;
} Hud;

enum { HUD_MARGIN = 12, HUD_PADDING = 12, HUD_ROW = 19, HUD_ANSWER_HEIGHT = 32 };
#define HUD_TEXT 0xF2F5FAFFU
#define HUD_DIM 0xA3AEC0FFU
#define HUD_DISABLED 0x5E6879FFU
#define HUD_FAINT 0xFFFFFF1CU
#define HUD_ACCENT 0x5CC8FFFFU
#define HUD_WARNING 0xFFB13DFFU
#define HUD_CHOSEN 0x2A7BC0FFU
#define HUD_PATH 0xFFE14DFFU

void hud_record_frame(Hud *hud, const FrameStats *stats, double seconds);

// The topmost button or panel under the pointer, or NULL.
const Button *hud_button_under_pointer(const Hud *hud);

void hud_panel(Hud *hud, Area area);

// These return where the panel is. A dialog dims all else, and takes its buttons away.
Area hud_centred_panel(Hud *hud, double width, double height);
Area hud_dialog(Hud *hud, double width, double height);

// Draws its background. True while the pointer is over it.
bool hud_button(Hud *hud, Button button, bool chosen);

// Returns the width.
PRINTF_LIKE(5, 6)
double hud_print(Hud *hud, Spot at, Align align, Rgba colour, const char *format, ...);

typedef struct Fitted {
    char text[200];
} Fitted;

// The text, or as much of it as fits the width with "..." after it.
Fitted hud_fit(const Hud *hud, const char *text, double width);

// A key's name in a small frame. Returns the width.
double hud_key(Hud *hud, Spot at, Align align, const char *name);

// Text on a panel of its own, wrapped to fit the picture, with its last line at `y`.
void hud_banner(Hud *hud, double y, Rgba colour, const char *text);

// Wrapped to the area, and cut short where that ends.
void hud_paragraph(Hud *hud, Area area, Rgba colour, const char *text);

// A dialog's button, with the name of its key.
void hud_labelled(Hud *hud, Button button, const char *label, const char *key, bool chosen);

// The buttons of Enter, which may be NULL, and of Esc, up to their top right corner.
void hud_answers(Hud *hud, Spot corner, const char *enter, const char *escape);

// The key that was pressed, or whose button was clicked; else 0. Enter and Esc do not repeat.
int hud_answer_key(const Hud *hud, const Input *input);

// Beside a list that shows only some of its rows.
void hud_scroll_bar(Hud *hud, Area list, int first, int shown, int count);

// Down a list, by the arrows, the page keys or the wheel.
int hud_rows_moved(const Input *input, int page);
