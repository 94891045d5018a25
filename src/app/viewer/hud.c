#include "app/viewer/hud.h"

#include "base/numbers.h"
#include "bench/system.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const Rgba PANEL = 0x10141CDC, KEY_TEXT = 0xCFD8E6FF;
static const double METER_MS = 300;

void hud_record_frame(Hud *hud, const FrameStats *stats, double seconds) {
    Meter *meter = &hud->gathering;
    hud->stats = *stats;
    hud->graph_ms[hud->frames++ % GRAPH_FRAMES] = (float)(seconds * 1000);
    meter->frames++;
    meter->frame_ms += seconds * 1000;
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        meter->stage_ms[stage] += stats->ms[stage];
    }
    meter->timed_frames += stats->has_pass_ms;
    for (int pass = 0; pass < GPU_PASS_COUNT && stats->has_pass_ms; pass++) {
        meter->pass_ms[pass] += stats->pass_ms[pass];
    }
    if (meter->frame_ms >= METER_MS) {
        hud->shown = *meter;
        hud->memory_mb = resident_mb();
        *meter = (Meter){0};
    }
}

const Button *hud_button_under_pointer(const Hud *hud) {
    for (int i = hud->button_count - 1; i >= 0; i--) {
        if (area_contains(hud->buttons[i].area, hud->pointer)) {
            return &hud->buttons[i];
        }
    }
    return NULL;
}

static void add_button(Hud *hud, Button button) {
    assert(hud->button_count < MAX_BUTTONS);
    hud->buttons[hud->button_count++] = button;
}

void hud_panel(Hud *hud, Area area) {
    add_button(hud, (Button){.area = area});
    overlay_rounded(&hud->overlay, area, 7, PANEL);
}

Area hud_centred_panel(Hud *hud, double width, double height) {
    Overlay *overlay = &hud->overlay;
    Area area = {max_real(round((overlay->width - width) / 2), 0),
                 max_real(round((overlay->height - height) / 2), 0), width, height};
    hud_panel(hud, area);
    overlay_rounded(overlay, area, 7, PANEL); // other panels must not show through
    return area;
}

Area hud_dialog(Hud *hud, double width, double height) {
    Overlay *overlay = &hud->overlay;
    overlay_rect(overlay, (Area){0, 0, overlay->width, overlay->height}, 0x00000040);
    hud->button_count = 0;
    return hud_centred_panel(hud, width, height);
}

bool hud_button(Hud *hud, Button button, bool chosen) {
    add_button(hud, button);
    bool hovered = area_contains(button.area, hud->pointer);
    if (chosen || hovered) {
        overlay_rounded(&hud->overlay, button.area, 5, chosen ? HUD_CHOSEN : 0xFFFFFF28);
    }
    return hovered;
}

double hud_print(Hud *hud, Spot at, Align align, Rgba colour, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return overlay_text(&hud->overlay, at, align, colour, text);
}

Fitted hud_fit(const Hud *hud, const char *text, double width) {
    Fitted fitted;
    size_t length = (size_t)snprintf(fitted.text, sizeof fitted.text, "%s", text);
    bool fits = length < sizeof fitted.text;
    length = min_size(length, sizeof fitted.text - sizeof "...");
    while (length > 0 && !(fits && overlay_text_width(&hud->overlay, fitted.text) <= width)) {
        do {
            length--;
        } while (length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80);
        memcpy(fitted.text + length, "...", sizeof "...");
        fits = true;
    }
    return fitted;
}

double hud_key(Hud *hud, Spot at, Align align, const char *name) {
    double width = max_real(overlay_text_width(&hud->overlay, name) + 8, 16);
    Area frame = {round(at.x - width * (int)align / 2), at.y - 8, width, 16};
    overlay_rounded(&hud->overlay, frame, 3, HUD_FAINT);
    overlay_text(&hud->overlay, (Spot){frame.x + width / 2 + 1, at.y}, ALIGN_CENTRE, KEY_TEXT,
                 name);
    return width;
}

// Copies as many whole words as fit, or a part of one that does not, and returns the rest.
static const char *take_line(const Overlay *overlay, const char *text, double width, char *line,
                             size_t size) {
    snprintf(line, size, "%s", text);
    for (size_t end = strlen(line);
         end > 4 && (overlay_text_width(overlay, line) > width || (text[end] & 0xC0) == 0x80);) {
        const char *space = strrchr(line, ' ');
        end = space && space > line ? (size_t)(space - line) : end - 1;
        line[end] = '\0';
    }
    text += strlen(line);
    return text + (*text == ' ');
}

void hud_banner(Hud *hud, double y, Rgba colour, const char *text) {
    enum { MOST_LINES = 4 };
    Overlay *overlay = &hud->overlay;
    char lines[MOST_LINES][200];
    double width = 0, room = min_real(overlay->width - 4 * HUD_MARGIN, 700);
    int count = 0;
    for (; *text && count < MOST_LINES; count++) {
        text = take_line(overlay, text, room, lines[count], sizeof lines[count]);
        width = max_real(width, overlay_text_width(overlay, lines[count]));
    }
    double middle = round(overlay->width / 2), top = y - (count - 1) * HUD_ROW;
    Area area = {middle - width / 2 - HUD_PADDING, top - 14, width + 2 * HUD_PADDING, y - top + 28};
    overlay_rounded(overlay, area, 7, PANEL);
    for (int i = 0; i < count; i++) {
        overlay_text(overlay, (Spot){middle, top + i * HUD_ROW}, ALIGN_CENTRE, colour, lines[i]);
    }
}

void hud_paragraph(Hud *hud, Area area, Rgba colour, const char *text) {
    int rows = (int)area.height / HUD_ROW;
    for (int row = 0; *text && row < rows; row++) {
        char line[sizeof(Fitted)];
        const char *rest = take_line(&hud->overlay, text, area.width, line, sizeof line);
        overlay_text(&hud->overlay, (Spot){area.x, area.y + row * HUD_ROW + 9}, ALIGN_LEFT, colour,
                     row == rows - 1 ? hud_fit(hud, text, area.width).text : line);
        text = rest;
    }
}

void hud_labelled(Hud *hud, Button button, const char *label, const char *key, bool chosen) {
    Area area = button.area;
    double y = area.y + floor(area.height / 2);
    overlay_rounded(&hud->overlay, area, 5, HUD_FAINT);
    hud_button(hud, button, chosen);
    overlay_text(&hud->overlay, (Spot){area.x + 12, y}, ALIGN_LEFT, HUD_TEXT, label);
    hud_key(hud, (Spot){area.x + area.width - 8, y}, ALIGN_RIGHT, key);
}

void hud_answers(Hud *hud, Spot corner, const char *enter, const char *escape) {
    enum { WIDTH = 120, GAP = 8 };
    Area area = {corner.x - WIDTH, corner.y, WIDTH, HUD_ANSWER_HEIGHT};
    hud_labelled(hud, (Button){area, WIDGET_KEY, .index = KEY_ESCAPE}, escape, "Esc", false);
    area.x -= WIDTH + GAP;
    if (enter) {
        hud_labelled(hud, (Button){area, WIDGET_KEY, .index = KEY_ENTER}, enter, "Enter", true);
    }
}

int hud_answer_key(const Hud *hud, const Input *input) {
    const Button *button = hud_button_under_pointer(hud);
    if (input->kind == INPUT_REPEAT) {
        return input->key == KEY_ENTER || input->key == KEY_ESCAPE ? 0 : input->key;
    }
    return input->key == BUTTON_LEFT && button && button->widget == WIDGET_KEY ? button->index
                                                                               : input->key;
}

void hud_scroll_bar(Hud *hud, Area list, int first, int shown, int count) {
    if (shown < count) {
        double each = list.height / count;
        Area thumb = {list.x + list.width + 3, list.y + first * each, 3, max_real(shown * each, 3)};
        overlay_rect(&hud->overlay, thumb, HUD_DIM);
    }
}

int hud_rows_moved(const Input *input, int page) {
    int key = input->key;
    return input->kind == INPUT_SCROLL ? 3 * ((input->dy < 0) - (input->dy > 0))
                                       : (key == KEY_DOWN) - (key == KEY_UP) +
                                             page * ((key == KEY_PAGE_DOWN) - (key == KEY_PAGE_UP));
}
