#include "app/option_groups.h"

#include "platform/headless.h"

static const Option DEVICE_OPTIONS[] = {
    {"device", "N",
     "which GPU draws, as info lists them (discrete, else integrated, else software)", parse_int,
     FIELD(Arguments, device), .max = MAX_DEVICES - 1},
    {0},
};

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
        groups.items[groups.count++] = (OptionGroup){"Map options", MAP_OPTIONS, false};
        groups.items[groups.count++] = (OptionGroup){"Model options", MODEL_OPTIONS, false};
        groups.items[groups.count++] = (OptionGroup){"Proposal options", PROPOSAL_OPTIONS, false};
    }
    if (command->has_camera) {
        groups.items[groups.count++] = (OptionGroup){"Camera options", CAMERA_OPTIONS, false};
        groups.items[groups.count++] = (OptionGroup){"Time options", TIME_OPTIONS, false};
    }
    if (command->draws) {
        groups.items[groups.count++] = (OptionGroup){"Drawing options", DRAW_OPTIONS, false};
    }
    if (command->headless) {
        groups.items[groups.count++] = (OptionGroup){"Device options", DEVICE_OPTIONS, false};
    }
    groups.items[groups.count++] = (OptionGroup){"General options", GENERAL_OPTIONS, false};
    return groups;
}
