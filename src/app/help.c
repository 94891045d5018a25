#include "app/help.h"

#include "app/option_groups.h"

#include <stdio.h>
#include <string.h>

enum { PAGE_COLUMNS = 80, MEANING_COLUMN = 24 };

const char PROGRAM_SUMMARY[] = "a real-time procedural city renderer and benchmark";
const char EXIT_STATUSES[] =
    "0 when done, 1 when the run or its check failed, 2 for a bad option or input file, 3 when "
    "compare is inconclusive.";

// The cursor stands at `column`. Further lines start at `indent`.
static void print_wrapped(const char *text, int column, int indent) {
    for (bool first = true; *text; first = false) {
        int length = (int)strcspn(text, " \n");
        if (!first && text[-1] == '\n') {
            column = printf("\n\n%*s", indent, "") - 2;
        } else if (!first && column + 1 + length > PAGE_COLUMNS) {
            column = printf("\n%*s", indent, "") - 1;
        } else if (!first) {
            column += printf(" ");
        }
        column += printf("%.*s", length, text);
        text += length;
        text += strspn(text, " \n");
    }
    putchar('\n');
}

OptionText help_describe(const Option *option) {
    OptionText text;
    char letter[] = {'-', option->letter, ',', ' ', '\0'};
    snprintf(text.form, sizeof text.form, "%s--%s%s%s", option->letter ? letter : "", option->name,
             option->value ? " " : "", option->value ? option->value : "");
    size_t used = 0;
    for (size_t i = 0; i < option->word_count; i++) {
        used += (size_t)snprintf(text.meaning + used, sizeof text.meaning - used, "%s%s",
                                 option->words[i], i + 1 < option->word_count ? ", " : ": ");
    }
    snprintf(text.meaning + used, sizeof text.meaning - used, "%s", option->help);
    return text;
}

static void print_row(const char *term, const char *meaning, int meaning_column) {
    int column = printf("  %s  ", term);
    if (column > meaning_column) {
        putchar('\n');
        column = 0;
    }
    printf("%*s", meaning_column - column, "");
    print_wrapped(meaning, meaning_column, meaning_column);
}

static void print_example(const Example *example) {
    printf("  citymark %s\n      ", example->line);
    print_wrapped(example->purpose, 6, 6);
}

void help_print_overview(void) {
    printf("citymark: %s\n\nUsage: citymark [COMMAND] [CITY.json|MAP] [OPTIONS]\n\n",
           PROGRAM_SUMMARY);
    printf("Commands (%s if none is given):\n", COMMANDS[0]->name);
    for (const Command *const *command = COMMANDS; *command; command++) {
        print_row((*command)->name, (*command)->summary, 12);
    }
    printf("\nExamples:\n");
    for (const Command *const *command = COMMANDS; *command; command++) {
        print_example(&(*command)->examples[0]);
    }
    printf("\n'citymark COMMAND --help' lists a command's options, and 'citymark --version'\n"
           "shows the version.\n\n");
    print_wrapped(EXIT_STATUSES, printf("Exit status: "), 0);
}

void help_print_command(const Command *command) {
    int column = printf("Usage: citymark %s ", command->name);
    print_wrapped(command->usage, column, column);
    putchar('\n');
    print_wrapped(command->description, 0, 0);
    OptionGroups groups = option_groups(command);
    for (int i = 0; i < groups.count; i++) {
        printf("\n%s:\n", groups.items[i].title);
        for (const Option *option = groups.items[i].options; option->name; option++) {
            OptionText text = help_describe(option);
            print_row(text.form, text.meaning, MEANING_COLUMN);
        }
    }
    printf("\nExamples:\n");
    for (const Example *example = command->examples; example->line; example++) {
        print_example(example);
    }
}
