// Prints the man page, from the same tables that parse the command line.
#include "app/help.h"
#include "app/option_groups.h"

#include <ctype.h>
#include <stdio.h>

// One line of roff that shows the text as it is, with a new paragraph at each line break.
static void print_text(const char *text) {
    printf("\\&");
    for (; *text; text++) {
        switch (*text) {
        case '\n':
            printf("\n.PP\n\\&");
            break;
        case '-':
            printf("\\-");
            break;
        case '\'':
            printf("\\(aq");
            break;
        case '\\':
            printf("\\e");
            break;
        default:
            putchar(*text);
        }
    }
    putchar('\n');
}

static void print_options(const Option *options) {
    for (const Option *option = options; option && option->name; option++) {
        OptionText text = help_describe(option);
        printf(".TP\n.B ");
        print_text(text.form);
        print_text(text.meaning);
    }
}

static void print_command(const Command *command) {
    printf(".SS citymark %s ", command->name);
    print_text(command->usage);
    print_text(command->description);
    if (command->makes_city) {
        printf("It takes the %s options.\n", command->draws        ? "city, map, camera and drawing"
                                             : command->has_camera ? "city, map and camera"
                                                                   : "city and map");
    }
    if (command->headless) {
        printf("The device options choose its GPU.\n");
    }
    print_options(command->options);
}

static void print_examples(const Command *command) {
    for (const Example *example = command->examples; example->line; example++) {
        printf(".TP\n.B citymark ");
        print_text(example->line);
        print_text(example->purpose);
    }
}

// Those of a command that takes every group.
static void print_shared_options(void) {
    OptionGroups groups = option_groups(
        &(Command){.makes_city = true, .has_camera = true, .draws = true, .headless = true});
    for (int i = 0; i < groups.count; i++) {
        printf(".SH ");
        for (const char *letter = groups.items[i].title; *letter; letter++) {
            putchar(toupper((unsigned char)*letter));
        }
        putchar('\n');
        print_options(groups.items[i].options);
    }
}

int main(void) {
    printf(".TH CITYMARK 1 \"\" \"citymark %s\"\n.nh\n.ad l\n", CITYMARK_VERSION);
    printf(".SH NAME\ncitymark \\- %s\n", PROGRAM_SUMMARY);
    printf(".SH SYNOPSIS\n.B citymark\n[COMMAND] [CITY.json|MAP] [OPTIONS]\n");
    printf(".SH DESCRIPTION\nWith no command, citymark runs %s.\n", COMMANDS[0]->name);
    print_text("Options beside a city file override the file's. Results go to standard output and "
               "messages to standard error. As a file to write, - is standard output. A file "
               "appears whole or not at all, so a failure never damages an earlier one.");
    printf(".SH COMMANDS\n");
    for (const Command *const *command = COMMANDS; *command; command++) {
        print_command(*command);
    }
    print_shared_options();
    printf(".SH ENVIRONMENT\n.TP\n.B CITYMARK_GL_DEBUG\n"
           "If set, the GL driver's errors and warnings are reported at the end.\n");
    printf(".SH EXIT STATUS\n%s\n.SH EXAMPLES\n", EXIT_STATUSES);
    for (const Command *const *command = COMMANDS; *command; command++) {
        print_examples(*command);
    }
    return 0;
}
