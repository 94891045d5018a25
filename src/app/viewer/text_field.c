#include "app/viewer/text_field.h"

#include "base/numbers.h"
#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { INSET = 8, MOST_SHOWN_BYTES = 400 };

void text_field_set(TextField *field, const char *format, ...) {
    char text[sizeof field->text]; // it may be made from the field's own
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    memcpy(field->text, text, sizeof text);
    field->cursor = strlen(text);
    field->selected = false;
}

static size_t character_before(const char *text, size_t at) {
    while (at > 0 && (text[--at] & 0xC0) == 0x80) {
    }
    return at;
}

static size_t character_after(const char *text, size_t at) {
    const char *next = text + at;
    if (*next) {
        utf8_next(&next);
    }
    return (size_t)(next - text);
}

// Of the bytes from `start` up to `end`, or else the selection. False if nothing changes.
static bool replace(TextField *field, size_t start, size_t end, const char *with) {
    size_t length = strlen(field->text), added = strlen(with);
    start = field->selected ? 0 : start;
    end = field->selected ? length : end;
    if (length - (end - start) + added >= sizeof field->text) {
        return false;
    }
    memmove(field->text + start + added, field->text + end, length - end + 1);
    memcpy(field->text + start, with, added); // NOLINT(bugprone-not-null-terminated-result)
    field->cursor = start + added;
    field->selected = false;
    return added > 0 || end > start;
}

// A first space is passed over, as it may be the key that opened the dialog.
static bool type(TextField *field, uint32_t code) {
    char typed[5];
    *utf8_put(typed, code) = '\0';
    bool first = field->selected || field->cursor == 0;
    return (code > ' ' || (code == ' ' && !first)) &&
           replace(field, field->cursor, field->cursor, typed);
}

bool text_field_input(TextField *field, const Input *input) {
    if (input->kind == INPUT_TEXT) {
        return type(field, input->character);
    }
    bool far = input->control || field->selected;
    size_t before = far ? 0 : character_before(field->text, field->cursor);
    size_t after = far ? strlen(field->text) : character_after(field->text, field->cursor);
    if (input->key == KEY_BACKSPACE) {
        return replace(field, before, field->cursor, "");
    }
    if (input->key == KEY_DELETE) {
        return replace(field, field->cursor, after, "");
    }
    if (input->key == KEY_LEFT || input->key == KEY_RIGHT) {
        field->cursor = input->key == KEY_LEFT ? before : after;
        field->selected = false;
    }
    field->selected |= input->key == 'A' && input->control;
    return false;
}

typedef struct Excerpt {
    char text[MOST_SHOWN_BYTES + 1];
} Excerpt;

static Excerpt excerpt(const char *text, size_t start, size_t end) {
    Excerpt part;
    snprintf(part.text, sizeof part.text, "%.*s", (int)(end - start), text + start);
    return part;
}

static bool fits(const Hud *hud, const char *text, size_t start, size_t end, double width) {
    return end - start <= MOST_SHOWN_BYTES &&
           overlay_text_width(&hud->overlay, excerpt(text, start, end).text) <= width;
}

void text_field_draw(Hud *hud, const TextField *field, Area area, bool focused,
                     const char *placeholder) {
    Overlay *overlay = &hud->overlay;
    const char *text = field->text;
    double room = area.width - 2 * INSET;
    size_t start = field->cursor, end = start;
    while (start > 0 && fits(hud, text, character_before(text, start), end, room)) {
        start = character_before(text, start);
    }
    while (text[end] && fits(hud, text, start, character_after(text, end), room)) {
        end = character_after(text, end);
    }
    Spot at = {area.x + INSET, area.y + floor(area.height / 2)};
    Excerpt shown = excerpt(text, start, end);
    overlay_rounded(overlay, area, 5, HUD_FAINT);
    if (focused && field->selected && *text) {
        double width = overlay_text_width(overlay, shown.text);
        overlay_rect(overlay, (Area){at.x - 1, at.y - 8, width + 2, 17}, HUD_CHOSEN);
    } else if (focused) {
        double width = overlay_text_width(overlay, excerpt(text, start, field->cursor).text);
        overlay_rect(overlay, (Area){round(at.x + width), at.y - 8, 1, 17}, HUD_ACCENT);
    }
    overlay_text(overlay, (Spot){at.x + (*text ? 0 : 4), at.y}, ALIGN_LEFT,
                 *text ? HUD_TEXT : HUD_DISABLED, *text ? shown.text : placeholder);
}
