#include "app/viewer/document.h"

#include "app/messages.h"
#include "base/clock.h"
#include "base/numbers.h"
#include "base/output.h"
#include "io/city_file.h"

#include <string.h>

// A large city takes a while to write, so the recovery file gets only a share of the time.
static const double REST_PER_WRITE = 10, LONGEST_REST = 3;

static void announce_recovery(Viewer *viewer) {
    FileName newest;
    int count = recovery_find(viewer->document.file.text, viewer->document.stamp, &newest);
    if (count == 0) {
        return;
    }
    Error notice;
    error_set(&notice, STATUS_FAILED,
              "unsaved edits from an earlier run are in %s%s%s; open it with 'citymark view', "
              "then rename or delete it",
              newest.text, count > 1 ? ", the newest of " : "",
              count > 1 ? reading("%d such files", count).text : "");
    viewer_warn(viewer, &notice);
    viewer->hud.notice_seconds *= 2;
}

void document_open(Viewer *viewer) {
    Document *document = &viewer->document;
    const MapLink *link = &viewer->arguments->city_file.link;
    // A map or a model is never written.
    bool foreign = (link->options.path && !link->named) || viewer->arguments->model_path;
    const char *opened = foreign ? NULL : viewer->arguments->files[0];
    const char *file = arguments_given(viewer->arguments, "output");
    file = file ? file : opened;
    if (file && strcmp(file, "-") != 0) {
        snprintf(document->file.text, sizeof document->file.text, "%s", file);
    }
    document->stamp = file_stamp(opened);
    document->owns_file = same_file(document->stamp, file_stamp(document->file.text));
    Error notice, cause;
    if (holds_unknown_work(document->file.text, document->stamp)) {
        error_set(&notice, STATUS_FAILED,
                  "there is a %s already, and -o does not open it; saving will ask before "
                  "replacing it",
                  document->file.text);
        viewer_warn(viewer, &notice);
    } else if (document->owns_file && !output_check(document->file.text, &cause)) {
        error_set(&notice, cause.status, "%s; Ctrl+Shift+S saves edits to a new file",
                  cause.message);
        viewer_warn(viewer, &notice);
    }
    announce_recovery(viewer);
}

static uint64_t version(const Viewer *viewer) {
    return history_version(&viewer->editor.history);
}

bool document_unsaved(const Viewer *viewer) {
    return version(viewer) != viewer->document.saved_version;
}

// A seed that changes by itself is not worth a write.
static bool recovery_is_current(const Viewer *viewer) {
    const Recovery *recovery = &viewer->document.recovery;
    return recovery->file.text[0] && recovery->version == version(viewer) &&
           (recovery->seed == city_options(viewer->city)->seed || viewer->regen.kind != REGEN_OFF);
}

static void write_recovery(Viewer *viewer) {
    Recovery *recovery = &viewer->document.recovery;
    double start_ms = clock_ms();
    Error cause, error;
    if (recovery_write(recovery, viewer->city, viewer->document.file.text, &cause)) {
        recovery->version = version(viewer);
        recovery->seed = city_options(viewer->city)->seed;
        recovery->rest = min_real((clock_ms() - start_ms) / 1000 * REST_PER_WRITE, LONGEST_REST);
        recovery->failing = false;
        return;
    }
    if (!recovery->failing) {
        error_set(&error, cause.status, "a crash would lose your edits: %s", cause.message);
        viewer_warn(viewer, &error);
    }
    recovery->rest = LONGEST_REST;
    recovery->failing = true;
}

void document_back_up(Viewer *viewer, double seconds) {
    Recovery *recovery = &viewer->document.recovery;
    recovery->rest -= seconds;
    if (!document_unsaved(viewer)) {
        recovery_discard(recovery);
    } else if (recovery->rest <= 0 && !recovery_is_current(viewer)) {
        write_recovery(viewer);
    }
}

void document_close(Viewer *viewer) {
    Recovery *recovery = &viewer->document.recovery;
    if (viewer->quit || !document_unsaved(viewer)) {
        recovery_discard(recovery);
        return;
    }
    recovery->failing = false;
    write_recovery(viewer);
    if (!recovery->failing) {
        tell_user("saved %s", recovery->file.text);
    }
    recovery_abandon(recovery);
}

static void ask(Viewer *viewer, Question question) {
    viewer->document.question = question;
    viewer->editor.dragging = viewer->rig.mouse_look = viewer->hud.menu.shown = false;
}

static void carry_out_pending(Viewer *viewer) {
    Document *document = &viewer->document;
    if (document->pending == PENDING_QUIT) {
        viewer->quit = true;
    } else if (document->pending == PENDING_OPEN) {
        viewer->work.stage = WORK_ORDERED;
        viewer_show_dialog(viewer, DIALOG_WORK);
    } else if (document->pending == PENDING_REGEN) {
        viewer_regenerate(viewer);
    } else if (document->pending == PENDING_REGEN_ALWAYS) {
        viewer->regen.kind = REGEN_FRAME;
        viewer->editing = false;
    }
    document->pending = PENDING_NONE;
    document->question = QUESTION_NONE;
}

// After a failure, a question stays open.
static void save_as(Viewer *viewer, FileName file) {
    Document *document = &viewer->document;
    Error error;
    if (!city_file_save(file.text, viewer->city, &error)) {
        viewer_warn(viewer, &error);
        return;
    }
    document->file = file;
    document->stamp = file_stamp(file.text);
    document->owns_file = true;
    document->saved_version = version(viewer);
    recovery_discard(&document->recovery);
    tell_user("saved %s", file.text);
    viewer_say(viewer, "Saved %s", file.text);
    carry_out_pending(viewer);
}

void document_save_as_new(Viewer *viewer) {
    const char *file = viewer->document.file.text;
    save_as(viewer, writable_name_beside(*file ? file : "city"));
}

void document_save(Viewer *viewer) {
    const Document *document = &viewer->document;
    if (!document->file.text[0]) {
        document_save_as_new(viewer);
    } else if (holds_unknown_work(document->file.text, document->stamp)) {
        ask(viewer, document->owns_file ? QUESTION_REPLACE_CHANGED : QUESTION_REPLACE_UNOPENED);
    } else {
        save_as(viewer, document->file);
    }
}

// Edits outlive regeneration, so one answer covers every regeneration until the next edit.
void document_request(Viewer *viewer, Pending action) {
    Document *document = &viewer->document;
    bool waived = action != PENDING_QUIT && action != PENDING_OPEN &&
                  document->waived_version == version(viewer);
    document->pending = action;
    if (document_unsaved(viewer) && !waived) {
        ask(viewer, QUESTION_SAVE_EDITS);
    } else {
        carry_out_pending(viewer);
    }
}

void document_answer(Viewer *viewer, Answer answer) {
    Document *document = &viewer->document;
    bool about_edits = document->question == QUESTION_SAVE_EDITS;
    if (answer == ANSWER_CANCEL) {
        document->pending = PENDING_NONE;
        document->question = QUESTION_NONE;
    } else if (answer == ANSWER_SAFE) {
        (about_edits ? document_save : document_save_as_new)(viewer);
    } else if (about_edits) {
        document->waived_version = version(viewer);
        carry_out_pending(viewer);
    } else {
        save_as(viewer, document->file);
    }
}
