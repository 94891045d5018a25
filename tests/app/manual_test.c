// Help, the man page, completion and docs/commands.md all agree with the option tables.
#include "app/option_groups.h"
#include "app/program.h"

#include <criterion/criterion.h>
#include <ctype.h>

TestSuite(manual, .init = scratch_enter, .fini = scratch_leave);

// As a whole word, or --timeout would pass for --time.
static bool mentions(const char *text, const char *name) {
    for (const char *at = text; (at = strstr(at, name)); at++) {
        char next = at[strlen(name)];
        if (!isalpha((unsigned char)next) && next != '-') {
            return true;
        }
    }
    return false;
}

static void expect_all_options(const Command *command, const char *text, const char *where) {
    OptionGroups groups = option_groups(command);
    for (int i = 0; i < groups.count; i++) {
        for (const Option *option = groups.items[i].options; option->name; option++) {
            char name[64];
            snprintf(name, sizeof name, "--%s", option->name);
            cr_expect(mentions(text, name), "%s lacks %s %s", where, command->name, name);
        }
    }
}

Test(manual, every_option_is_in_help_the_man_page_and_the_docs) {
    const char *overview = expect_success(citymark("--help")).out;
    const char *docs = read_file(SOURCE_FOLDER "/docs/commands.md").text;
    Run man = expect_success(
        program_run(&(Launch){.argv = ARGV("groff", "-man", "-ww", "-Tascii", "-P-cbou",
                                           (BUILD_FOLDER "/src/app/manual/citymark.1"))}));
    cr_assert_str_empty(man.err);
    for (const Command *const *command = COMMANDS; *command; command++) {
        cr_expect(strstr(overview, (*command)->examples[0].line));
        expect_all_options(*command, expect_success(citymark((*command)->name, "-h")).out, "help");
        expect_all_options(*command, man.out, "the man page");
        expect_all_options(*command, docs, "docs/commands.md");
    }
}

Test(manual, version_is_one_line) {
    Run run = expect_success(citymark("--version"));
    cr_assert_str_eq(run.out, "citymark " CITYMARK_VERSION "\n");
}

Test(manual, every_example_has_valid_options) {
    for (const Command *const *command = COMMANDS; *command; command++) {
        for (const Example *example = (*command)->examples; example->line; example++) {
            // --help stops the run, but only after each option and value has been read.
            char line[256];
            snprintf(line, sizeof line, "\"$0\" %.*s --help", (int)strcspn(example->line, "|>"),
                     example->line);
            expect_success(program_run(&(Launch){.argv = ARGV("sh", "-c", line, CITYMARK)}));
        }
    }
}

static const char *complete(const char *const *words) {
    static const char SCRIPT[] = "source \"$0\"; COMP_WORDS=(citymark \"$@\"); COMP_CWORD=$#; "
                                 "_citymark; printf '<%s>' \"${COMPREPLY[@]}\"";
    const char *argv[12] = {"bash", "-c", SCRIPT, (BUILD_FOLDER "/src/app/manual/citymark")};
    for (int i = 0; words[i]; i++) {
        argv[4 + i] = words[i];
    }
    Run run = expect_success(program_run(&(Launch){.argv = argv}));
    cr_assert_str_empty(run.err);
    return run.out;
}

Test(manual, bash_completes_commands_options_values_and_files) {
    write_file("my city.json", "");
    write_file("my notes.txt", "");
    const char *const cases[][2] = {
        {complete(ARGV("ren")), "<render>"},
        {complete(ARGV("--reso")), "<--resolution>"},
        {complete(ARGV("generate", "--ba")), "<--bake>"},
        {complete(ARGV("render", "--batch", "in")), "<instanced><indirect>"},
        {complete(ARGV("render", "--cull", "=", "f")), "<frustum>"},
        {complete(ARGV("bench", "--merge", "none,r")), "<none,runs>"},
        {complete(ARGV("render", "--empty", "my")), "<my city.json>"},
        {complete(ARGV("render", "-o", "my n")), "<my notes.txt>"},
        {complete(ARGV("render", "--seed", "")), "<>"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cr_expect_str_eq(cases[i][0], cases[i][1]);
    }
}
