#include "app/command_line.h"
#include "app/option_groups.h"
#include "app/program.h"

#include <criterion/criterion.h>

TestSuite(arguments, .init = scratch_enter, .fini = scratch_leave);

static Arguments parsed;
static Error refusal;

static bool parse_argv(const char *const *argv) {
    int argc = 0;
    while (argv[argc]) {
        argc++;
    }
    arguments_free(&parsed);
    return arguments_parse(&parsed, argc, argv, &refusal);
}

#define parse(...) parse_argv(ARGV("citymark", __VA_ARGS__))

Test(arguments, have_the_documented_defaults) {
    cr_assert(parse("render"));
    const CityOptions *city = &parsed.city;
    cr_assert(city->width == 500 && city->depth == 500 && city->seed == 1 && !city->empty);
    cr_assert(city->district == 100 && city->avenue == 4 && city->road == 2);
    cr_assert(city->lot.min == 1 && city->lot.max == 19 && city->windows_ppm == 500000);
    cr_assert(city->floors.min == 1 && city->floors.max == 19);
    const DrawSettings *settings = &parsed.draw.settings;
    cr_assert(settings->strategy.merge == MERGE_FULL && settings->strategy.batch == BATCH_BUILDING);
    cr_assert(settings->strategy.detail == DETAIL_AUTO &&
              settings->strategy.cull == CULL_OCCLUSION);
    cr_assert(settings->width == 1280 && settings->height == 720);
    cr_assert(settings->quality == QUALITY_AUTO && settings->animate == ANIMATE_NONE);
    cr_assert(parsed.draw.motion.kind == MOTION_TOUR && parsed.draw.motion.fov == 60);
    cr_assert_eq(parsed.draw.regen.kind, REGEN_OFF);
}

Test(arguments, read_every_shape_of_value) {
    cr_assert(parse("render", "--size=130x75", "--seed", "4294967295", "--lot", "2:9", "--floors",
                    "7", "--windows", ".25", "--eye", "-1, 2.5,3e2", "--target", "0,0,0", "--time",
                    "6:45", "--regen", "1.5", "--resolution", "33X17", "--shade", "Mask\r"),
              "%s", refusal.message);
    const CityOptions *city = &parsed.city;
    cr_assert(city->width == 130 && city->depth == 75 && city->seed == 4294967295U);
    cr_assert(city->lot.min == 2 && city->lot.max == 9 && city->windows_ppm == 250000);
    cr_assert(city->floors.min == 7 && city->floors.max == 7);
    const DrawOptions *draw = &parsed.draw;
    cr_assert_eq(draw->motion.kind, MOTION_FIXED);
    cr_assert(draw->motion.eye.x == -1 && draw->motion.eye.y == 2.5 && draw->motion.eye.z == 300);
    cr_assert(draw->settings.hour == 6.75 && draw->settings.shade == SHADE_MASK);
    cr_assert(draw->settings.width == 33 && draw->settings.height == 17);
    cr_assert(draw->regen.kind == REGEN_PERIOD && draw->regen.period == 1.5);
}

Test(arguments, take_a_date_anywhere_and_a_zone_only_on_a_map) {
    cr_assert(parse("render", "--date", "2025-03-21"), "%s", refusal.message);
    cr_expect_str_eq(date_text(parsed.draw.settings.date).text, "2025-03-21");
    cr_expect(!parse("render", "--date", "2025-02-30") && strstr(refusal.message, "YYYY-MM-DD"));
    cr_expect(!parse("render", "--zone", "-05:00") && strstr(refusal.message, "needs a map"));
}

Test(arguments, read_sizes_of_memory) {
    static const char *const SPELLINGS[] = {"1.5G", "1.5 GB", "1536m", "1536MiB", "1610612736"};
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        cr_assert(parse("render", "--max-memory", SPELLINGS[i]), "%s", refusal.message);
        cr_assert_eq(parsed.draw.settings.max_memory, 1610612736);
    }
}

Test(arguments, choose_the_highest_merge_that_the_batch_modes_allow) {
    cr_assert(parse("render", "--batch", "wall"));
    cr_assert_eq(parsed.draw.settings.strategy.merge, MERGE_RUNS);
    cr_assert(parse("bench", "--batch", "chunk,segment,chunk"));
    cr_assert(parsed.draw.settings.strategy.merge == MERGE_RUNS && parsed.draw.batches.count == 2);
    cr_assert(parse("bench", "--batch", "segment", "--merge", "full,none"), "lists skip a pair");
}

Test(arguments, override_the_city_file_in_any_order) {
    write_file("city.json", "{\"format\": 1, \"city\": {\"size\": [40, 30], \"seed\": 7}}");
    cr_assert(parse("render", "--road", "3", "city.json", "--seed", "1"), "%s", refusal.message);
    cr_assert(parsed.city.width == 40 && parsed.city.depth == 30);
    cr_assert(parsed.city.seed == 1 && parsed.city.road == 3);
}

Test(arguments, name_the_mistake_and_the_way_out) {
    static const struct {
        const char *words[6], *message;
    } MISTAKES[] = {
        {{"rendr"}, "unknown command 'rendr'; did you mean 'render'?"},
        {{"--size", "9", "render"}, "the command comes first"},
        {{"render", "--szie", "9"}, "unknown option --szie; did you mean --size?"},
        {{"render", "--scale=auto"}, "only view takes it"},
        {{"view", "--scale=0.2"}, "use auto, or a share from 0.25 to 1"},
        {{"render", "--res=9x9"}, "unknown option --res; did you mean --resolution?"},
        {{"render", "-size", "9"}, "unknown option -size; did you mean --size?"},
        {{"render", "-output", "a.png"}, "did you mean --output?"},
        {{"render", "-z"}, "unknown option -z"},
        {{"render", "--bake"}, "--bake is an option of generate, not of render"},
        {{"render", "--seed"}, "--seed needs a value"},
        {{"render", "--empty=1"}, "--empty takes no value"},
        {{"render", "-o", "--size", "9"}, "give a name"},
        {{"render", "--merge", "run"}, "--merge 'run': did you mean 'runs'?"},
        {{"render", "--regen", "frames"}, "did you mean 'frame'? Use off or frame, or a period"},
        {{"render", "--size", "100001"}, "in cells from 1 to 100000"},
        {{"render", "--size", "0x10"}, "--size '0x10'"},
        {{"render", "--seed", "4294967296"}, "from 0 to 4294967295"},
        {{"render", "--road", "1.5"}, "a whole number from 1 to 16"},
        {{"render", "--lot", "9:2"}, "the smaller first"},
        {{"render", "--windows", "0,5"}, "a number from 0 to 1"},
        {{"render", "--frames", "5:5"}, "A below B"},
        {{"render", "--time", "24:01"}, "HH:MM"},
        {{"render", "--size", "20001", "--district", "0"}, "--district"},
        {{"render", "--cull", "none,frustum"}, "--cull takes a list only in bench"},
        {{"render", "--batch", "wall", "--merge", "full"}, "goes with --merge none or runs"},
        {{"bench", "--batch", "wall", "--merge", "full"}, "goes with --merge none or runs"},
        {{"render", "--eye", "1,2,3"}, "add --target"},
        {{"render", "--eye", "1,2,3", "--target", "1,2,3"}, "the same point"},
        {{"render", "--camera", "street", "--path", "p.json"}, "only one of"},
        {{"render", "a.json", "b.json"}, "unexpected argument 'b.json'"},
        {{"render", "missing.json"}, "missing.json"},
        {{"render", "--path", "missing.json"}, "missing.json"},
        {{"compare", "old.json"}, "a file is missing"},
    };
    for (size_t i = 0; i < COUNT_OF(MISTAKES); i++) {
        const char *const *w = MISTAKES[i].words;
        cr_assert_not(parse(w[0], w[1], w[2], w[3], w[4]), "accepted: %s", MISTAKES[i].message);
        cr_expect(strstr(refusal.message, MISTAKES[i].message), "%s", refusal.message);
        cr_expect_eq(refusal.status, STATUS_BAD_INPUT);
    }
}

static void expect_nonsense_refused(const Command *command, const Option *option) {
    static const char *const NONSENSE[] = {
        "",      " ",       "-",       "-2000000", "1e30",    "99999999999999999999",
        "1e999", "nan",     "inf",     "-inf",     "abc",     "1abc",
        "9:2",   "1:2:3:4", "nan:nan", "1x",       "infxinf", "0,nan,0",
        "1,,2",  ",",       "%s%n",    "1\n2",     "\xff",    "1e30,1e30,1e30",
    };
    char name[64];
    snprintf(name, sizeof name, "--%s", option->name);
    for (size_t i = 0; i < COUNT_OF(NONSENSE); i++) {
        if (strcmp(name, "--time") == 0 && strcmp(NONSENSE[i], "9:2") == 0) {
            continue;
        }
        cr_assert_not(parse(command->name, name, NONSENSE[i]), "%s '%s'", name, NONSENSE[i]);
        cr_assert_eq(refusal.status, STATUS_BAD_INPUT);
        cr_assert(strncmp(refusal.message, name, strlen(name)) == 0, "%s", refusal.message);
        cr_assert(strstr(refusal.message, "se "), "says nothing valid: %s", refusal.message);
    }
}

static bool takes_any_text(const Option *option) {
    return option_takes_name(option) || strcmp(option->value, "TEXT") == 0 ||
           strcmp(option->value, "PLACE") == 0;
}

Test(arguments, refuse_nonsense_for_every_option_of_every_command) {
    for (const Command *const *command = COMMANDS; *command; command++) {
        OptionGroups groups = option_groups(*command);
        for (int i = 0; i < groups.count; i++) {
            for (const Option *option = groups.items[i].options; option->name; option++) {
                if (option->value && !takes_any_text(option)) {
                    expect_nonsense_refused(*command, option);
                }
            }
        }
    }
}
