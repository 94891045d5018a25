#include "app/progress.h"
#include "base/system/files.h"

#include "base/clock.h"
#include "base/numbers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REDRAW_MS = 150, BAR_COLUMNS = 24, USUAL_COLUMNS = 80 };

static const char LINE_START[] = "progress ";

void progress_ask_for_lines(void) {
    static char setting[] = "CITYMARK_PROGRESS_LINES=1";
    putenv(setting);
}

const char *progress_read_line(const char *line, double *share) {
    if (strncmp(line, LINE_START, strlen(LINE_START)) != 0) {
        return NULL;
    }
    char *label;
    *share = clamp_real(strtod(line + strlen(LINE_START), &label), 0, 1);
    return label + (*label == ' ');
}

Progress progress_start(const char *label) {
    double now = clock_ms();
    return (Progress){.label = label,
                      .started_ms = now,
                      .drawn_ms = now,
                      .on_terminal = is_terminal(stderr),
                      .as_lines = getenv("CITYMARK_PROGRESS_LINES") != NULL};
}

void progress_update(Progress *progress, double done, double total) {
    double share = total > 0 ? clamp_real(done / total, 0, 1) : 0;
    if (progress->watch) {
        atomic_store(&progress->watch->thousandths, (int)(1000 * share));
        return;
    }
    if (!(progress->on_terminal || progress->as_lines) ||
        clock_ms() - progress->drawn_ms < REDRAW_MS) {
        return;
    }
    progress->drawn_ms = clock_ms();
    if (progress->as_lines) {
        fprintf(stderr, "%s%.4f %s\n", LINE_START, share, progress->label);
        fflush(stderr);
        return;
    }
    progress->visible = true;
    char bar[BAR_COLUMNS + 1] = {0};
    for (int i = 0; i < BAR_COLUMNS; i++) {
        bar[i] = i < (int)(share * BAR_COLUMNS) ? '#' : '-';
    }
    char left[48] = "";
    if (share > 0) {
        double elapsed = (progress->drawn_ms - progress->started_ms) / 1000;
        long long seconds = (long long)(elapsed * (1 - share) / share + 0.5);
        snprintf(left, sizeof left, "%lld:%02lld left  ", seconds / 60, seconds % 60);
    }
    char line[256];
    snprintf(line, sizeof line, "[%s] %3d%%  %s%s", bar, (int)(share * 100), left, progress->label);
    int columns = terminal_columns(stderr);
    // A line that wrapped could not be drawn over.
    fprintf(stderr, "\r%.*s\033[K", (columns ? columns : USUAL_COLUMNS) - 1, line);
}

void progress_clear(Progress *progress) {
    if (progress->visible) {
        fputs("\r\033[K", stderr);
        progress->visible = false;
    }
}
