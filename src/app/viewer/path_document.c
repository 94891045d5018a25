#include "app/viewer/path_document.h"

#include "io/path_file.h"

#include <stdio.h>
#include <string.h>

enum { MOST_UNDOS = 200 };

static void forget(PathVersions *versions) {
    for (size_t i = 0; i < versions->count; i++) {
        array_free(&versions->items[i].keys);
    }
    array_free(versions);
}

void path_document_free(PathDocument *document) {
    forget(&document->undone);
    forget(&document->earlier);
    array_free(&document->now.keys);
}

bool path_document_open(PathDocument *document, const char *name, PathLook usual, Error *error) {
    Path keys = {0};
    if (*name && !path_load(name, document->map, &keys, error)) {
        return false;
    }
    path_document_free(document);
    *document = (PathDocument){.now = {keys, usual, keys.count - (keys.count > 0)},
                               .map = document->map,
                               .opened_stamp = file_stamp(name)};
    snprintf(document->opened.text, sizeof document->opened.text, "%s", name);
    return true;
}

const char *path_document_name(const PathDocument *document) {
    return document->changed ? document->file.text : document->opened.text;
}

bool path_document_begin(PathDocument *document, Error *error) {
    const Path *keys = &document->now.keys;
    PathVersions *earlier = &document->earlier;
    PathVersion copy = {.usual = document->now.usual, .chosen = document->now.chosen};
    if (!array_reserve(earlier, 1) || !array_reserve(&copy.keys, keys->count)) {
        return fail_memory(error);
    }
    for (size_t i = 0; i < keys->count; i++) {
        copy.keys.items[copy.keys.count++] = keys->items[i];
    }
    if (earlier->count == MOST_UNDOS) {
        array_free(&earlier->items[0].keys);
        memmove(earlier->items, earlier->items + 1, --earlier->count * sizeof copy);
    }
    earlier->items[earlier->count++] = copy;
    forget(&document->undone);
    return true;
}

bool path_document_refresh(PathDocument *document, Error *error) {
    const char *name = path_document_name(document);
    FileStamp *stamp = document->changed ? &document->stamp : &document->opened_stamp;
    if (!holds_unknown_work(name, *stamp)) {
        return true;
    }
    PathVersion *now = &document->now;
    Path typed = {0};
    if (!path_load(name, document->map, &typed, error) || !path_document_begin(document, error)) {
        array_free(&typed);
        return false;
    }
    array_free(&now->keys);
    now->keys = typed;
    now->chosen = now->chosen < typed.count ? now->chosen : typed.count - 1;
    *stamp = file_stamp(name);
    return true;
}

static bool saves_over_opened(const PathDocument *document) {
    return strcmp(document->file.text, document->opened.text) == 0;
}

bool path_document_save(PathDocument *document, Error *error) {
    FileName *file = &document->file;
    document->changed = true;
    if (holds_unknown_work(file->text, document->stamp)) {
        file->text[0] = '\0';
    }
    if (document->now.keys.count == 0) { // a file needs a key
        if (file->text[0] && !saves_over_opened(document)) {
            remove(file->text);
        }
        file->text[0] = '\0';
        return true;
    }
    if (!file->text[0]) {
        *file = writable_name_beside(document->opened.text[0] ? document->opened.text : "path");
    }
    if (!path_save(file->text, document->map, &document->now.keys, error)) {
        return false;
    }
    document->stamp = file_stamp(file->text);
    document->opened_stamp = saves_over_opened(document) ? document->stamp : document->opened_stamp;
    return true;
}

bool path_document_undo(PathDocument *document, bool redo, Error *error) {
    PathVersions *from = redo ? &document->undone : &document->earlier;
    if (from->count == 0) {
        return fail(error, STATUS_BAD_INPUT, "the path has no change to %s",
                    redo ? "redo" : "undo");
    }
    PathVersions *to = redo ? &document->earlier : &document->undone;
    if (!array_push(to, document->now)) {
        return fail_memory(error);
    }
    document->now = from->items[--from->count];
    return true;
}

bool path_document_replace_opened(PathDocument *document, Error *error) {
    const char *opened = document->opened.text;
    if (!*opened || !document->changed || document->now.keys.count == 0) {
        return fail(error, STATUS_BAD_INPUT, "that needs a path that was opened and changed");
    }
    if (holds_unknown_work(opened, document->opened_stamp)) {
        return fail(error, STATUS_FAILED, "something else has changed %s; your keys are in %s",
                    opened, document->file.text);
    }
    if (!path_save(opened, document->map, &document->now.keys, error)) {
        return false;
    }
    if (!saves_over_opened(document) && !holds_unknown_work(document->file.text, document->stamp)) {
        remove(document->file.text);
    }
    document->file = document->opened;
    document->stamp = document->opened_stamp = file_stamp(opened);
    return true;
}
