#include "app/viewer/recent.h"

#include "app/viewer/disk.h"
#include "base/output.h"

#include <string.h>

enum { MOST_RECENT = 10 };

static FileName state_file(const char *name) {
    FileName folder, path;
    bool named = user_state_folder(folder.text) &&
                 snprintf(path.text, PATH_MAX, "%scitymark/%s", folder.text, name) < PATH_MAX;
    return named ? path : (FileName){{0}};
}

FolderListing recent_files(void) {
    FolderListing files = {0};
    FileName list = state_file("recent.txt");
    FILE *file = file_stamp(list.text).kind == FILE_REGULAR ? fopen(list.text, "rb") : NULL;
    for (char line[PATH_MAX + 2];
         file && files.count < MOST_RECENT && fgets(line, sizeof line, file);) {
        line[strcspn(line, "\r\n")] = '\0';
        char *copy = file_stamp(line).kind == FILE_REGULAR ? strdup(line) : NULL;
        if (copy && !array_push(&files, copy)) {
            free(copy);
        }
    }
    if (file) {
        fclose(file);
    }
    return files;
}

void recent_note(const char *path) {
    FileName real, folder = state_file("");
    if (file_stamp(path).kind != FILE_REGULAR || !path_resolve(path, real.text) ||
        strpbrk(real.text, "\r\n") || !folder.text[0] || !folder_make(folder.text, true)) {
        return;
    }
    FolderListing earlier = recent_files();
    Output output;
    if (output_open(&output, state_file("recent.txt").text, NULL)) {
        fprintf(output.file, "%s\n", real.text);
        for (size_t i = 0; i < earlier.count; i++) {
            if (compare_file_names(earlier.items[i], real.text) != 0) {
                fprintf(output.file, "%s\n", earlier.items[i]);
            }
        }
        output_commit(&output, NULL);
    }
    folder_listing_free(&earlier);
}
