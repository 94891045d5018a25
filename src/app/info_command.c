#include "app/command.h"

#include "app/graphics.h"

#include <stdio.h>

static const char *yes_or_no(bool answer) {
    return answer ? "yes" : "no";
}

static void print_device(const Renderer *renderer) {
    const DeviceInfo *device = renderer_device(renderer);
    const char *const rows[][2] = {
        {"citymark", CITYMARK_VERSION},
        {"GL vendor", device->vendor},
        {"GL renderer", device->renderer},
        {"GL version", device->version},
        {"GLSL version", device->glsl_version},
        {"Software renderer", yes_or_no(device->software)},
        {"Automatic quality", QUALITY_NAMES[renderer_quality(renderer, QUALITY_AUTO)]},
        {"GPU timer queries", yes_or_no(device->timer_queries)},
        {"Persistent mapping", yes_or_no(device->persistent_mapping)},
        {"Reversed depth", yes_or_no(device->reversed_depth)},
        {"Anisotropy", yes_or_no(device->anisotropy)},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        printf("%-20s%s\n", rows[i][0], rows[i][1]);
    }
}

static void print_modes(const Renderer *renderer) {
    printf("\n%-20s%s\n", "Batch mode", "Merge levels");
    for (Batch batch = 0; batch < BATCH_COUNT; batch++) {
        const char *refusal = renderer_refusal(renderer, batch);
        printf("%-20s", BATCH_NAMES[batch]);
        if (refusal) {
            printf("unsupported: %s\n", refusal);
            continue;
        }
        for (Merge merge = 0; merge <= batch_highest_merge(batch); merge++) {
            printf("%s%s", MERGE_NAMES[merge], merge < batch_highest_merge(batch) ? ", " : "\n");
        }
    }
}

static void print_devices(const HeadlessDevice *devices, int count, int chosen) {
    printf("\n%-20s%s\n", "--device", "Kind and name (* is described above)");
    for (int i = 0; i < count; i++) {
        printf("%c %-18d%s: %s\n", i == chosen ? '*' : ' ', i, GPU_KIND_NAMES[devices[i].kind],
               *devices[i].name ? devices[i].name : "offers no OpenGL 3.3");
    }
}

static bool run(Arguments *arguments, Error *error) {
    HeadlessDevice devices[MAX_DEVICES];
    int count = headless_list_devices(devices);
    Graphics graphics;
    bool opened = graphics_open(&graphics, arguments, NULL, NULL, error);
    if (opened) {
        print_device(graphics.renderer);
        print_modes(graphics.renderer);
        print_devices(devices, count, headless_device(graphics.headless)->number);
    }
    graphics_close(&graphics);
    return opened;
}

static const Example EXAMPLES[] = {
    {"info", "which device draws, and what it can do"},
    {0},
};

const Command INFO_COMMAND = {
    .name = "info",
    .summary = "list the GL devices, and show the modes that one supports",
    .usage = "[OPTIONS]",
    .description = "Shows the GL device that render, bench and stress draw on, the features that "
                   "citymark uses on it, and the batch modes that it can run. Then it lists every "
                   "device, for --device.",
    .examples = EXAMPLES,
    .headless = true,
    .run = run,
};
