// Prints the bash completion: a function that sets $commands and $options, from the same tables
// that parse the command line, and then the script that reads them.
#include "app/option_groups.h"

#include <stdio.h>
#include <string.h>

// What may follow an option: nothing, a file, a folder, one of some words, or any value.
static void print_option(const Option *option, bool lists) {
    if (option->letter) {
        printf("[-%c]=%s ", option->letter, option->value ? "file" : "switch");
    }
    printf("[--%s]='", option->name);
    if (!option->value) {
        printf("switch");
    } else if (option_takes_name(option)) {
        printf(strcmp(option->value, "DIR") == 0 ? "folder" : "file");
    } else {
        printf(lists && option->parse == parse_words ? "list" : "value");
    }
    for (size_t i = 0; i < option->word_count; i++) {
        printf(" %s", option->words[i]);
    }
    printf("'\n");
}

static void print_command(const Command *command) {
    printf("    %s) options=(\n", command->name);
    OptionGroups groups = option_groups(command);
    for (int i = 0; i < groups.count; i++) {
        for (const Option *option = groups.items[i].options; option->name; option++) {
            printf("        ");
            print_option(option, command->compares);
        }
    }
    printf("    ) ;;\n");
}

int main(int argc, char **argv) {
    const char *unnamed = COMMANDS[0]->name;
    printf("_citymark_tables() {\n    commands='");
    for (const Command *const *command = COMMANDS; *command; command++) {
        printf("%s ", (*command)->name);
    }
    printf("'\n    case $1 in\n");
    for (const Command *const *command = COMMANDS; *command; command++) {
        print_command(*command);
    }
    printf("    *) _citymark_tables %s ;;\n    esac\n}\n\n", unnamed);

    FILE *script = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!script) {
        fprintf(stderr, "usage: completion citymark.bash\n");
        return 1;
    }
    for (int c; (c = getc(script)) != EOF;) {
        putchar(c);
    }
    fclose(script);
    return 0;
}
