#include "platform/gpu_kind.h"
#include "base/array.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

const char *const GPU_KIND_NAMES[GPU_KIND_COUNT] = {"software", "integrated", "discrete"};

// Whether the file is there and has a line that starts so.
static bool has_line(const char *folder, const char *name, const char *start) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    if (!file) {
        return false;
    }
    bool found = !*start;
    for (char line[256]; !found && fgets(line, sizeof line, file);) {
        found = strncmp(line, start, strlen(start)) == 0;
    }
    fclose(file);
    return found;
}

GpuKind gpu_kind_in(const char *device_folder) {
    bool nvidia = has_line(device_folder, "uevent", "PCI_ID=10DE:");
    // Intel's processors have their graphics on the first bus.
    bool intel_card = has_line(device_folder, "uevent", "PCI_ID=8086:") &&
                      !has_line(device_folder, "uevent", "PCI_SLOT_NAME=0000:00:");
    // amdgpu has these only for memory that is the card's own.
    bool amd_card = has_line(device_folder, "mem_info_vram_vendor", "") ||
                    has_line(device_folder, "mem_busy_percent", "");
    return nvidia || intel_card || amd_card ? GPU_DISCRETE : GPU_INTEGRATED;
}

GpuKind gpu_kind_named(const char *renderer) {
    static const struct {
        const char *part;
        GpuKind kind;
    } SIGNS[] = {
        {"llvmpipe", GPU_SOFTWARE},  {"softpipe", GPU_SOFTWARE},     {"SwiftShader", GPU_SOFTWARE},
        {"Software", GPU_SOFTWARE},  {"Basic Render", GPU_SOFTWARE}, {"RX Vega", GPU_INTEGRATED},
        {"NVIDIA", GPU_DISCRETE},    {"GeForce", GPU_DISCRETE},      {"Quadro", GPU_DISCRETE},
        {"Radeon RX", GPU_DISCRETE}, {"Radeon Pro", GPU_DISCRETE},   {"Arc(TM) A", GPU_DISCRETE},
        {"Arc(TM) B", GPU_DISCRETE},
    };
    for (size_t i = 0; i < COUNT_OF(SIGNS); i++) {
        if (strstr(renderer, SIGNS[i].part)) {
            return SIGNS[i].kind;
        }
    }
    return GPU_INTEGRATED;
}
