#include "app/option_groups.h"

const Option GENERAL_OPTIONS[] = {
    {"help", NULL, "show the options and some examples", parse_switch, FIELD(Arguments, help),
     .letter = 'h'},
    {"version", NULL, "show the version", parse_switch, FIELD(Arguments, version)},
    {0},
};

OptionGroups option_groups(const Command *command) {
    OptionGroups groups = {0};
    if (command->options) {
        groups.items[groups.count++] = (OptionGroup){"Options", command->options, true};
    }
    if (command->makes_city) {
        groups.items[groups.count++] = (OptionGroup){"City options", CITY_OPTIONS, false};
    }
    if (command->has_camera) {
        groups.items[groups.count++] = (OptionGroup){"Camera options", CAMERA_OPTIONS, false};
    }
    if (command->draws) {
        groups.items[groups.count++] = (OptionGroup){"Drawing options", DRAW_OPTIONS, false};
    }
    groups.items[groups.count++] = (OptionGroup){"General options", GENERAL_OPTIONS, false};
    return groups;
}
