// The panel of long work: how far it is, how it ended, and the command that repeats it.
#include "app/viewer/dialogs.h"

#include "base/numbers.h"
#include "base/utf8.h"

#include <string.h>

enum { WIDTH = 600, BORDER = 16, HEAD_HEIGHT = 30, STATUS_HEIGHT = 62, COMMAND_ROWS = 4 };
enum { LINE = 17, COLUMN = 7 }; // of what the command printed

static Reading minutes(double seconds) {
    return reading("%d:%02d", (int)(seconds / 60), (int)fmod(seconds, 60));
}

static void draw_progress(Hud *hud, const LongWork *work, Area area) {
    Area bar = {area.x, area.y + 4, area.width, 8};
    overlay_rounded(&hud->overlay, bar, 4, HUD_FAINT);
    bar.width = max_real(round(bar.width * work->share), bar.height);
    overlay_rounded(&hud->overlay, bar, 4, HUD_ACCENT);
    double y = area.y + 30;
    overlay_text(&hud->overlay, (Spot){area.x, y}, ALIGN_LEFT, HUD_DIM,
                 work->cancelled ? "Cancelling" : hud_fit(hud, work->doing, area.width - 130).text);
    Spot right = {area.x + area.width, y};
    if (work->share > 0 && work->seconds >= 1) {
        hud_print(hud, right, ALIGN_RIGHT, HUD_TEXT, "%d%%, %s left", (int)(100 * work->share),
                  minutes(min_real(work->seconds * (1 - work->share) / work->share, 1e7)).text);
    } else {
        overlay_text(&hud->overlay, right, ALIGN_RIGHT, HUD_TEXT, minutes(work->seconds).text);
    }
}

static size_t columns_in(const char *text, size_t bytes) {
    size_t columns = 0;
    for (const char *end = text + bytes; text < end; columns++) {
        utf8_next(&text);
    }
    return columns;
}

// The typeface is not of one width, so each cell of a table goes where its column is.
static void draw_line(Hud *hud, const char *line, Spot at, double width) {
    for (const char *cell = line + strspn(line, " "); *cell; cell += strspn(cell, " ")) {
        const char *gap = strstr(cell, "  ");
        size_t length = gap ? (size_t)(gap - cell) : strlen(cell);
        bool number = cell > line && length < 16 && strchr("0123456789+-", *cell);
        double x = COLUMN * (double)columns_in(line, (size_t)(cell - line) + (number ? length : 0));
        char text[sizeof(Fitted)];
        snprintf(text, sizeof text, "%.*s", (int)length, cell);
        if (x < width) {
            overlay_text(&hud->overlay, (Spot){at.x + x, at.y}, number ? ALIGN_RIGHT : ALIGN_LEFT,
                         HUD_TEXT, number ? text : hud_fit(hud, text, width - x).text);
        }
        cell += length;
    }
}

static void draw_printed(Hud *hud, LongWork *work, Area area) {
    int rows = (int)area.height / LINE, count = (int)work->printed.count;
    work->first_line = clamp_int(work->first_line, 0, count - rows);
    for (int i = 0; i < rows; i++) {
        draw_line(hud, work->printed.items[work->first_line + i],
                  (Spot){area.x, area.y + i * LINE + 8}, area.width);
    }
    hud_scroll_bar(hud, area, work->first_line, rows, count);
}

// The caller frees it. NULL when memory runs out.
static char *command_text(const LongWork *work) {
    MemoryFile line;
    if (!memory_file_open(&line)) {
        return NULL;
    }
    words_print(&work->command, line.file);
    if (memory_file_close(&line)) {
        line.bytes[line.size - (line.size > 0)] = '\0';
    }
    return line.bytes;
}

void work_draw(Viewer *viewer) {
    Hud *hud = &viewer->hud;
    LongWork *work = &viewer->work;
    bool ended = work->stage == WORK_ENDED;
    double width = WIDTH;
    for (size_t i = 0; i < work->printed.count; i++) {
        const char *line = work->printed.items[i];
        width = max_real(width, COLUMN * (double)columns_in(line, strlen(line)) + 2 * BORDER);
    }
    double fixed =
        2 * BORDER + HEAD_HEIGHT + STATUS_HEIGHT + COMMAND_ROWS * HUD_ROW + 10 + HUD_ANSWER_HEIGHT;
    int rows =
        clamp_int((int)(hud->overlay.height - fixed - 16) / LINE, 0, (int)work->printed.count);
    double printed = rows > 0 ? rows * LINE + 12 : 0;
    Area area = hud_dialog(hud, min_real(width, floor(hud->overlay.width)), fixed + printed);
    Area part = {area.x + BORDER, area.y + BORDER + HEAD_HEIGHT, area.width - 2 * BORDER,
                 3 * HUD_ROW};
    overlay_text(&hud->overlay, (Spot){part.x, area.y + BORDER + 8}, ALIGN_LEFT, HUD_TEXT,
                 hud_fit(hud, work->title, part.width).text);
    if (ended) {
        hud_paragraph(hud, part, work->outcome.status == STATUS_OK ? HUD_ACCENT : HUD_WARNING,
                      work->outcome.message);
    } else {
        draw_progress(hud, work, part);
    }
    part.y += STATUS_HEIGHT;
    if (rows > 0) {
        draw_printed(hud, work, (Area){part.x, part.y, part.width, rows * LINE});
    }
    part = (Area){part.x, part.y + printed, part.width, COMMAND_ROWS * HUD_ROW};
    char *command = command_text(work);
    hud_paragraph(hud, part, HUD_DIM, command ? command : "");
    free(command);
    double y = part.y + part.height + 10;
    hud_labelled(hud, (Button){{part.x, y, 210, HUD_ANSWER_HEIGHT}, .widget = WIDGET_ROW},
                 "Copy the command", "Ctrl+C", false);
    hud_answers(hud, (Spot){part.x + part.width, y}, NULL, ended ? "Close" : "Cancel");
}

// After a failure it goes back to where the work was asked for, to be put right.
void work_input(Viewer *viewer, const Input *input) {
    LongWork *work = &viewer->work;
    const Button *button = hud_button_under_pointer(&viewer->hud);
    int key = hud_answer_key(&viewer->hud, input);
    bool copies =
        key == BUTTON_LEFT ? button && button->widget == WIDGET_ROW : input->control && key == 'C';
    if (copies) {
        free(viewer->copied);
        viewer->copied = command_text(work);
        viewer_say(viewer, "Copied the command");
    } else if (work->stage != WORK_ENDED) {
        work->cancelled |= key == KEY_ESCAPE;
    } else if (key == KEY_ESCAPE || key == KEY_ENTER) {
        viewer->dialog = work->outcome.status == STATUS_OK ? DIALOG_NONE : work->asked_in;
        work->stage = WORK_NONE;
    } else {
        work->first_line += hud_rows_moved(input, 10);
    }
}
