#include "app/command_line.h"

#include "app/option_groups.h"
#include "io/textures.h"

static void list_inputs(const Arguments *arguments, RunFiles *files) {
    bool city = arguments->command->makes_city;
    const MapLink *link = &arguments->city_file.link;
    run_files_add(files, FILE_READ, "the map", link->options.path);
    run_files_add(files, FILE_READ, "the model", arguments->model_path);
    bool listed = arguments->model_path || (link->options.path && !link->named);
    for (int i = 0; i < arguments->file_count && !listed; i++) {
        run_files_add(files, city ? FILE_READ_CITY : FILE_READ, city ? "the city" : "a report",
                      arguments->files[i]);
    }
    const AdditionRequests *additions = &arguments->city_file.additions;
    for (size_t i = 0; i < additions->count; i++) {
        run_files_add(files, FILE_READ, "an addition", additions->items[i].path);
    }
    run_files_add(files, FILE_READ, "the camera's path", arguments->draw.path_file);
    textures_list_files(arguments_given(arguments, "textures"), files);
}

bool command_files_open(Arguments *arguments, Error *error) {
    const Command *command = arguments->command;
    RunFiles files = {0};
    list_inputs(arguments, &files);
    run_files_add(&files, FILE_PRINTED, "standard output", "-");
    bool sound = (!command->list_outputs || command->list_outputs(arguments, &files, error)) &&
                 run_files_check(&files, error);
    run_files_free(&files);
    return sound && map_options_open(arguments, error) && model_options_open(arguments, error);
}
