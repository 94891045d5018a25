#include "app/viewer/workspace.h"

#include "app/command_line.h"
#include "app/progress.h"
#include "app/viewer/child_run.h"
#include "app/viewer/recent.h"
#include "app/viewer/restate.h"
#include "base/clock.h"
#include "base/memory.h"

#include <string.h>

// A city with all that it was made from. The first one's arguments and session are the caller's.
typedef struct OpenCity {
    CommandWords words;
    Arguments *arguments, own_arguments;
    Session *session, own_session;
    Viewer viewer;
    bool has_viewer;
} OpenCity;

typedef struct CityReading {
    OpenCity *city;
    pthread_t thread;
    Watch watch;
    atomic_bool ended;
    bool read;
    Error error, news;
} CityReading;

struct Workspace {
    OpenCity *open;
    Renderer *renderer;
    const char *program, *textures;
    ArgumentsParser parse;
    CityReading reading;
    ChildRun child;
    double started_ms;
    FileStamp noted; // the file that was last put among the recent ones
};

static void close_city(OpenCity *city) {
    if (city->has_viewer) {
        viewer_close(&city->viewer);
    }
    session_close(city->session);
    arguments_free(city->arguments);
    *city->arguments = (Arguments){0};
    words_free(&city->words);
    free(city);
}

static bool open_viewer(const Workspace *workspace, OpenCity *city, Error *error) {
    EngineDesc desc = {city->session->city, workspace->renderer, city->session->pool};
    city->has_viewer = true;
    return viewer_open(&city->viewer, city->arguments, &desc, error);
}

static void note_recent(const Arguments *arguments) {
    recent_note(arguments->draw.path_file);
    for (size_t i = 0; i < arguments->elevation.count; i++) {
        recent_note(arguments->elevation.items[i]);
    }
    recent_note(arguments->files[0]);
}

Workspace *workspace_create(const WorkspaceDesc *desc, Error *error) {
    Workspace *workspace = calloc(1, sizeof *workspace);
    OpenCity *city = workspace ? calloc(1, sizeof *city) : NULL;
    if (!city) {
        free(workspace);
        fail_memory(error);
        return NULL;
    }
    city->arguments = desc->arguments;
    city->session = desc->session;
    workspace->open = city;
    workspace->renderer = desc->renderer;
    workspace->program = desc->program;
    workspace->textures = desc->arguments->draw.textures;
    workspace->parse = desc->arguments->parse;
    if (!open_viewer(workspace, city, error)) {
        workspace_destroy(workspace);
        return NULL;
    }
    note_recent(city->arguments);
    return workspace;
}

Viewer *workspace_viewer(const Workspace *workspace) {
    return &workspace->open->viewer;
}

static void *read_city(void *context) {
    Workspace *workspace = context;
    CityReading *reading = &workspace->reading;
    OpenCity *city = reading->city;
    Error *error = &reading->error;
    keep_news(&reading->news);
    reading->read = workspace->parse(city->arguments, (int)city->words.list.count,
                                     words_argv(&city->words), error);
    city->arguments->watch = &reading->watch;
    reading->read = reading->read && command_files_open(city->arguments, error) &&
                    session_open(city->session, city->arguments, error);
    atomic_store(&reading->ended, true);
    return NULL;
}

static bool start_reading(Workspace *workspace, Error *error) {
    Viewer *viewer = workspace_viewer(workspace);
    CommandWords *command = &viewer->work.command;
    restate_opening(viewer, command);
    OpenCity *city = calloc(1, sizeof *city);
    if (!city) {
        return fail_memory(error);
    }
    city->arguments = &city->own_arguments;
    city->session = &city->own_session;
    for (size_t i = 0; i < command->list.count; i++) {
        words_add(&city->words, "%s", command->list.items[i]);
    }
    workspace->reading = (CityReading){.city = city};
    if (command->out_of_memory || city->words.out_of_memory ||
        pthread_create(&workspace->reading.thread, NULL, read_city, workspace) != 0) {
        close_city(city);
        return fail_memory(error);
    }
    return true;
}

// The renderer keeps the textures that it started with, so commands go on naming them.
static bool draw_first_frame(Workspace *workspace, OpenCity *city, double screen_scale,
                             Error *error) {
    Viewer *old = workspace_viewer(workspace);
    ViewerFrame frame = {old->settings.width, old->settings.height, screen_scale, 0};
    city->arguments->draw.textures = city->arguments->model_path ? NULL : workspace->textures;
    old->shown.lasts = false;
    if (!open_viewer(workspace, city, error)) {
        return false;
    }
    viewer_take_habits(&city->viewer, old);
    return viewer_frame(&city->viewer, &frame, error);
}

static void replace_city(Workspace *workspace, OpenCity *city) {
    Viewer *old = workspace_viewer(workspace);
    Recovery *recovery = &old->document.recovery;
    if (same_file(file_stamp(recovery->file.text), file_stamp(city->arguments->files[0]))) {
        recovery_abandon(recovery); // it is the user's file now
    }
    old->quit = true; // any edits were asked about
    close_city(workspace->open);
    memory_give_back();
    workspace->open = city;
    note_recent(city->arguments);
    const Error *news = &workspace->reading.news;
    if (news->status != STATUS_OK) {
        viewer_complain(&city->viewer, news);
    } else if (news->message[0] && city->viewer.hud.notice_seconds <= 0) {
        viewer_say(&city->viewer, "%s", news->message);
    }
}

// True once it has failed or was cancelled. After a success the work is gone, with its viewer.
static bool follow_reading(Workspace *workspace, double screen_scale) {
    CityReading *reading = &workspace->reading;
    LongWork *work = &workspace_viewer(workspace)->work;
    atomic_store(&reading->watch.cancelled, work->cancelled);
    work->share = atomic_load(&reading->watch.thousandths) / 1000.0;
    if (!atomic_load(&reading->ended)) {
        return false;
    }
    pthread_join(reading->thread, NULL);
    if (reading->read && !work->cancelled &&
        draw_first_frame(workspace, reading->city, screen_scale, &reading->error)) {
        replace_city(workspace, reading->city);
        return false;
    }
    close_city(reading->city);
    error_set(&work->outcome, STATUS_FAILED, "%s", reading->error.message);
    if (!work->cancelled) {
        tell_user("%s", reading->error.message);
    }
    return true;
}

static void end_work(Viewer *viewer) {
    LongWork *work = &viewer->work;
    work->stage = WORK_ENDED;
    if (work->outcome.status == STATUS_BAD_INPUT && work->snapshot.text[0]) {
        remove(work->snapshot.text); // the command is of no use
    }
    if (work->cancelled && work->outcome.status != STATUS_OK) {
        work->stage = WORK_NONE;
        viewer->dialog = DIALOG_NONE;
        viewer_say(viewer, "Cancelled");
    }
}

static void start_work(Workspace *workspace) {
    Viewer *viewer = workspace_viewer(workspace);
    LongWork *work = &viewer->work;
    work->stage = WORK_RUNNING;
    workspace->started_ms = clock_ms();
    bool started = work->opens ? start_reading(workspace, &work->outcome)
                   : work->command.out_of_memory
                       ? fail_memory(&work->outcome)
                       : child_run_start(&workspace->child, workspace->program, &work->command,
                                         &work->outcome);
    words_print(&work->command, stdout);
    if (!started) {
        end_work(viewer);
    }
}

bool workspace_frame(Workspace *workspace, const ViewerFrame *frame, Error *error) {
    Viewer *viewer = workspace_viewer(workspace);
    LongWork *work = &viewer->work;
    const Document *document = &viewer->document;
    if (document->owns_file && !same_file(document->stamp, workspace->noted)) {
        workspace->noted = document->stamp;
        recent_note(document->file.text);
    }
    if (work->stage == WORK_ORDERED) {
        start_work(workspace);
    } else if (work->stage == WORK_RUNNING && !document->question) {
        work->seconds = (clock_ms() - workspace->started_ms) / 1000;
        if (work->opens ? follow_reading(workspace, frame->screen_scale)
                        : child_run_follow(&workspace->child, work, 0)) {
            end_work(viewer);
        }
    }
    return viewer_frame(workspace_viewer(workspace), frame, error);
}

void workspace_destroy(Workspace *workspace) {
    enum { WAIT_MS = 100 };
    if (!workspace) {
        return;
    }
    LongWork *work = &workspace_viewer(workspace)->work;
    work->cancelled = true;
    if (work->stage == WORK_RUNNING && work->opens) {
        atomic_store(&workspace->reading.watch.cancelled, true);
        pthread_join(workspace->reading.thread, NULL);
        close_city(workspace->reading.city);
    } else if (work->stage == WORK_RUNNING) {
        while (!child_run_follow(&workspace->child, work, WAIT_MS)) {
        }
    }
    close_city(workspace->open);
    free(workspace);
}
