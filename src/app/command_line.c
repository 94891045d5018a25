#include "app/command_line.h"
#include "base/system/files.h"

#include "app/aiming.h"
#include "app/option_groups.h"
#include "base/suggest.h"
#include "platform/headless.h"

#include <assert.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

enum { MAX_OPTIONS = 128, PLAIN_ARGUMENT = 1, FIRST_LONG_OPTION = 256 };

// One command's options, as getopt_long wants them.
typedef struct Parser {
    Arguments *arguments;
    const Option *options[MAX_OPTIONS];
    void *fields[MAX_OPTIONS];
    const char *names[MAX_OPTIONS];
    struct option long_options[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 3];
    int count;
} Parser;

static void add_option(Parser *parser, const Option *option, void *base) {
    assert(parser->count < MAX_OPTIONS);
    int i = parser->count++;
    parser->options[i] = option;
    parser->fields[i] = (char *)base + option->offset;
    parser->names[i] = option->name;
    parser->long_options[i] = (struct option){
        option->name, option->value ? required_argument : no_argument, NULL, FIRST_LONG_OPTION + i};
    if (option->letter) {
        char *end = strchr(parser->letters, '\0');
        end[0] = option->letter;
        end[1] = option->value ? ':' : '\0';
    }
}

// The option that getopt_long means by a code, or -1.
static int option_index(const Parser *parser, int code) {
    for (int i = 0; code != 0 && i < parser->count; i++) {
        if (code == FIRST_LONG_OPTION + i || code == parser->options[i]->letter) {
            return i;
        }
    }
    return -1;
}

static const Command *command_with_option(const char *name) {
    for (const Command *const *command = COMMANDS; *command; command++) {
        OptionGroups groups = option_groups(*command);
        for (int i = 0; i < groups.count; i++) {
            for (const Option *option = groups.items[i].options; option->name; option++) {
                if (strcmp(option->name, name) == 0) {
                    return *command;
                }
            }
        }
    }
    return NULL;
}

static bool fail_unknown(const Parser *parser, const char *typed, Error *error) {
    const char *command = parser->arguments->command->name;
    int length = (int)strcspn(typed, "=");
    int dashes = (int)strspn(typed, "-");
    char name[64];
    snprintf(name, sizeof name, "%.*s", length - dashes, typed + dashes);
    const char *nearest = suggest(name, parser->names, (size_t)parser->count);
    const Command *other = command_with_option(name);
    if (other && !(nearest && strcmp(nearest, name) == 0)) {
        return fail(error, STATUS_BAD_INPUT,
                    "--%s is an option of %s, not of %s; see 'citymark %s --help'", name,
                    other->name, command, command);
    }
    if (nearest) {
        return fail(error, STATUS_BAD_INPUT, "unknown option %.*s; did you mean --%s?", length,
                    typed, nearest);
    }
    return fail(error, STATUS_BAD_INPUT, "unknown option %.64s; see 'citymark %s --help'", typed,
                command);
}

// getopt_long takes abbreviations, which a new option could break or, worse, redirect. It also
// reads -output as -o utput.
static bool spelled_in_full(const Option *option, const char *typed) {
    size_t length = strlen(option->name);
    size_t dashes = typed[1] == '-' ? 2 : 1;
    bool named = strncmp(typed + dashes, option->name, length) == 0 &&
                 strcspn(typed + dashes, "=") == length;
    return dashes == 2 ? named : !named;
}

static bool take_option(Parser *parser, int code, const char *typed, Error *error) {
    bool misused = code == ':' || code == '?';
    int index = option_index(parser, misused ? optopt : code);
    if (index < 0 || !spelled_in_full(parser->options[index], typed)) {
        return fail_unknown(parser, typed, error);
    }
    const Option *option = parser->options[index];
    if (misused) {
        return option->value ? fail(error, STATUS_BAD_INPUT, "%s needs a value: %s %s", typed,
                                    typed, option->value)
                             : fail(error, STATUS_BAD_INPUT, "--%s takes no value", option->name);
    }
    const char *text = option->value ? optarg : "";
    if (!option->parse(option, text, parser->fields[index], error)) {
        return fail(error, STATUS_BAD_INPUT, "--%s '%.60s': %s", option->name, text,
                    error->message);
    }
    return array_push(&parser->arguments->given, (GivenOption){option, text}) || fail_memory(error);
}

static bool take_file(Parser *parser, const char *text, Error *error) {
    Arguments *arguments = parser->arguments;
    const Command *command = arguments->command;
    if (command_find(text) && !name_is_taken(text)) {
        return fail(error, STATUS_BAD_INPUT, "the command comes first: citymark %s [OPTIONS]",
                    text);
    }
    if (!*text || !(command->reads_reports || (command->makes_city && !arguments->file_count))) {
        return fail(error, STATUS_BAD_INPUT, "unexpected argument '%.200s'; use citymark %s %s",
                    text, command->name, command->usage);
    }
    arguments->files[arguments->file_count++] = text;
    return true;
}

// argv[0] is skipped.
static bool take_all(Arguments *arguments, int argc, const char *const *argv, Error *error) {
    // "-" hands over plain arguments in order, leaving argv as it is; ":" silences getopt.
    Parser parser = {.arguments = arguments, .letters = "-:"};
    OptionGroups groups = option_groups(arguments->command);
    for (int i = 0; i < groups.count; i++) {
        for (const Option *option = groups.items[i].options; option->name; option++) {
            add_option(&parser, option, groups.items[i].own ? arguments->own : arguments);
        }
    }
    optind = 0; // starts afresh
    for (int at = 1;; at = optind) {
        int code =
            getopt_long(argc, (char *const *)argv, parser.letters, parser.long_options, NULL);
        if (code == -1) {
            break;
        }
        if (code == PLAIN_ARGUMENT ? !take_file(&parser, optarg, error)
                                   : !take_option(&parser, code, argv[at], error)) {
            return false;
        }
    }
    for (; optind < argc; optind++) { // after "--"
        if (!take_file(&parser, argv[optind], error)) {
            return false;
        }
    }
    return true;
}

// Anything that looks like an option or a file belongs to the first command, which needs no name.
static bool choose_command(Arguments *arguments, const char *word, Error *error) {
    arguments->command = command_find(word);
    if (arguments->command) {
        return true;
    }
    if (word[0] == '-' || strchr(word, '.') || base_name(word) != word || name_is_taken(word)) {
        arguments->command = COMMANDS[0];
        return true;
    }
    const char *names[16];
    size_t count = 0;
    for (; COMMANDS[count]; count++) {
        names[count] = COMMANDS[count]->name;
    }
    return fail(error, STATUS_BAD_INPUT, "unknown command '%.60s'; %s", word,
                suggest_advice(word, names, count).text);
}

// A drawing or camera option that was given several values, or NULL.
static const Option *find_list(const Arguments *arguments) {
    for (size_t i = 0; i < arguments->given.count; i++) {
        const Option *option = arguments->given.items[i].option;
        const void *field = (const char *)arguments + option->offset;
        bool listable = option->parse == parse_words || strcmp(option->name, "chunk") == 0;
        if (listable && ((const IntList *)field)->count > 1) {
            return option;
        }
    }
    return NULL;
}

static bool finish(Arguments *arguments, Error *error) {
    const Command *command = arguments->command;
    if (command->reads_reports &&
        arguments->file_count < (arguments_given(arguments, "html") ? 1 : 2)) {
        return fail(error, STATUS_BAD_INPUT, "a file is missing; use citymark %s %s", command->name,
                    command->usage);
    }
    if (arguments->draw.auto_scale && !command->live) {
        return fail(error, STATUS_BAD_INPUT,
                    "--scale auto follows the clock, so only view takes it; use %g to 1",
                    MIN_SCALE);
    }
    const DrawSettings *settings = &arguments->draw.settings;
    if (max_int(settings->width, settings->height) > MAX_RESOLUTION && !command->draws_in_parts) {
        return fail(error, STATUS_BAD_INPUT, "--resolution: only render takes sides of over %d",
                    MAX_RESOLUTION);
    }
    if (arguments->device != BEST_DEVICE && arguments_given(arguments, "window")) {
        return fail(error, STATUS_BAD_INPUT,
                    "--device cannot choose a window's GPU: set DRI_PRIME "
                    "or __NV_PRIME_RENDER_OFFLOAD, or leave out --window");
    }
    const Option *list = find_list(arguments);
    if (list && !command->compares) {
        return fail(error, STATUS_BAD_INPUT, "--%s takes a list only in bench%s; %s", list->name,
                    strcmp(list->name, "camera") == 0 ? "" : " and stress",
                    list->words ? suggest_advice("", list->words, list->word_count).text
                                : "give one");
    }
    bool has_others = list || arguments_given(arguments, "suite");
    bool finished = model_options_finish(arguments, error) &&
                    (!command->draws || draw_options_finish(&arguments->draw, has_others, error)) &&
                    (!command->has_camera || camera_options_finish(arguments, error)) &&
                    (!command->makes_city || (city_options_finish(arguments, error) &&
                                              map_options_finish(arguments, error) &&
                                              proposal_options_finish(arguments, error)));
    choose_traffic(arguments);
    bool mapped = arguments->city_file.link.options.path != NULL; // then it waits for the map
    return finished && sun_options_finish(arguments, error) &&
           (mapped || aiming_resolve(arguments, NULL, error));
}

bool arguments_parse(Arguments *arguments, int argc, const char *const *argv, Error *error) {
    if (argc == 1) {
        static const char *const FIRST_SIGHT[] = {"citymark", "view", "--layout", "metro",
                                                  "--hills",  "80",   NULL};
        return arguments_parse(arguments, COUNT_OF(FIRST_SIGHT) - 1, FIRST_SIGHT, error);
    }
    *arguments = (Arguments){
        .argc = argc,
        .argv = argv,
        .files = calloc((size_t)argc + 1, sizeof *arguments->files),
        .city = city_options_default(),
        .draw = draw_options_default(),
        .device = BEST_DEVICE,
        .parse = arguments_parse,
    };
    if (!arguments->files) {
        return fail_memory(error);
    }
    const char *first = argc > 1 ? argv[1] : COMMANDS[0]->name;
    if (!choose_command(arguments, first, error)) {
        return false;
    }
    const Command *command = arguments->command;
    if (command->own_size > 0) {
        arguments->own = calloc(1, command->own_size);
        if (!arguments->own) {
            return fail_memory(error);
        }
    }
    if (command->set_defaults) {
        command->set_defaults(arguments);
    }
    int named = argc > 1 && command_find(first);
    return take_all(arguments, argc - named, argv + named, error) &&
           (arguments->help || arguments->version || finish(arguments, error));
}
