// Telling a graphics card from a processor's own graphics, which EGL does not.
#pragma once

// From the least wanted to the most.
typedef enum GpuKind { GPU_SOFTWARE, GPU_INTEGRATED, GPU_DISCRETE, GPU_KIND_COUNT } GpuKind;

extern const char *const GPU_KIND_NAMES[GPU_KIND_COUNT];

// From the kernel's folder for the device, such as /sys/class/drm/card1/device. One that is not
// known to be discrete counts as integrated.
GpuKind gpu_kind_in(const char *device_folder);

// From GL's name for the renderer, where nothing else is known of the device.
GpuKind gpu_kind_named(const char *renderer);
