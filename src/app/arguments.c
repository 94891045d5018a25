#include "app/arguments.h"

#include <string.h>

void arguments_free(Arguments *arguments) {
    array_free(&arguments->given);
    array_free(&arguments->elevation);
    array_free(&arguments->draw.path);
    array_free(&arguments->draw.aim.track);
    array_free(&arguments->draw.aim.flight);
    additions_free(&arguments->additions);
    city_file_free(&arguments->city_file);
    model_file_free(&arguments->model);
    free(arguments->files);
    free(arguments->own);
}

const char *arguments_given(const Arguments *arguments, const char *name) {
    for (size_t i = arguments->given.count; i-- > 0;) {
        if (strcmp(arguments->given.items[i].option->name, name) == 0) {
            return arguments->given.items[i].text;
        }
    }
    return NULL;
}
