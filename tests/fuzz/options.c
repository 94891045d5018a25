// Any command line, one word a line, is refused or gives options within their limits.
#include "app/command.h"
#include "app/command_line.h"
#include "fuzz.h"

#include <ctype.h>
#include <string.h>

static void require_within_limits(const Arguments *arguments) {
    require(city_options_check(&arguments->city, NULL));
    require(arguments->threads >= 0 && arguments->threads <= MAX_THREADS);
    const DrawSettings *settings = &arguments->draw.settings;
    require(settings->width >= 1 && settings->width <= MAX_RESOLUTION_IN_PARTS);
    require(settings->height >= 1 && settings->height <= MAX_RESOLUTION_IN_PARTS);
    require(settings->hour >= 0 && settings->hour < 24);
    require(arguments->command->compares || strategy_check(&settings->strategy, NULL));
    require(regen_at(arguments->draw.regen, 1000, 1e12).age >= 0);
    const Motion *motion = &arguments->draw.motion;
    Lens lens = lens_from(&(Camera){motion->eye, motion->target, motion->fov}, 16, 9);
    require(isfinite(lens.focal) && lens.focal > 0 && isfinite(vec3_length(lens.up)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    for (char *slash = text; (slash = strchr(slash, '/')); slash++) {
        // Only a fraction keeps its slash, so that no file outside the working folder is read.
        *slash = slash > text && isdigit((unsigned char)slash[-1]) ? '/' : '_';
    }
    const char *argv[32] = {"citymark"};
    int argc = 1;
    for (char *rest = text; rest && argc + 1 < (int)COUNT_OF(argv);) {
        argv[argc++] = strsep(&rest, "\n");
    }
    Arguments arguments;
    Error error;
    if (!arguments_parse(&arguments, argc, argv, &error)) {
        require_refusal(&error);
    } else if (!arguments.help && !arguments.version) {
        require_within_limits(&arguments);
    }
    arguments_free(&arguments);
    free(text);
    return 0;
}
