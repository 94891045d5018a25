#include "app/program.h"
#include "base/array.h"
#include "platform/headless.h"

#include <criterion/criterion.h>

TestSuite(device, .init = scratch_enter, .fini = scratch_leave);

Test(device, cards_are_told_from_a_processor_s_graphics) {
    static const struct {
        const char *uevent, *other_file;
        GpuKind kind;
    } CASES[] = {
        {"DRIVER=nvidia\nPCI_ID=10DE:2520\nPCI_SLOT_NAME=0000:01:00.0\n", "irq", GPU_DISCRETE},
        {"DRIVER=i915\nPCI_ID=8086:9A49\nPCI_SLOT_NAME=0000:00:02.0\n", "irq", GPU_INTEGRATED},
        {"DRIVER=i915\nPCI_ID=8086:56A0\nPCI_SLOT_NAME=0000:03:00.0\n", "irq", GPU_DISCRETE},
        {"DRIVER=amdgpu\nPCI_ID=1002:1638\n", "mem_info_vram_total", GPU_INTEGRATED},
        {"DRIVER=amdgpu\nPCI_ID=1002:73BF\n", "mem_info_vram_vendor", GPU_DISCRETE},
        {"DRIVER=panfrost\nOF_NAME=gpu\n", "irq", GPU_INTEGRATED},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        write_file("uevent", CASES[i].uevent);
        write_file(CASES[i].other_file, "");
        cr_expect_eq(gpu_kind_in("."), CASES[i].kind, "%s", CASES[i].uevent);
        remove(CASES[i].other_file);
    }
}

Test(device, a_window_s_is_told_by_its_name) {
    cr_expect_eq(gpu_kind_named("NVIDIA GeForce RTX 3060 Laptop GPU/PCIe/SSE2"), GPU_DISCRETE);
    cr_expect_eq(gpu_kind_named("AMD Radeon RX 6800 XT"), GPU_DISCRETE);
    cr_expect_eq(gpu_kind_named("AMD Radeon RX Vega 11 Graphics"), GPU_INTEGRATED);
    cr_expect_eq(gpu_kind_named("Intel(R) Arc(TM) Graphics"), GPU_INTEGRATED);
    cr_expect_eq(gpu_kind_named("llvmpipe (LLVM 15.0.6, 256 bits)"), GPU_SOFTWARE);
    cr_expect_eq(gpu_kind_named("D3D12 (Microsoft Basic Render Driver)"), GPU_SOFTWARE);
    cr_expect_eq(gpu_kind_named("Apple Software Renderer"), GPU_SOFTWARE);
}

Test(device, the_default_is_the_first_of_the_best_kind_and_each_can_be_chosen) {
    HeadlessDevice devices[MAX_DEVICES];
    int count = headless_list_devices(devices);
    int best = -1;
    for (int i = 0; i < count; i++) {
        if (!*devices[i].name) {
            continue;
        }
        best = best < 0 || devices[i].kind > devices[best].kind ? i : best;
        char number[16], row[256];
        snprintf(number, sizeof number, "%d", i);
        snprintf(row, sizeof row, "GL renderer         %.127s\n", devices[i].name);
        cr_expect(strstr(expect_success(citymark("info", "--device", number)).out, row));
    }
    cr_assert_geq(best, 0);
    char row[256];
    snprintf(row, sizeof row, "* %-18d%s: %.127s\n", best, GPU_KIND_NAMES[devices[best].kind],
             devices[best].name);
    cr_expect(strstr(expect_success(citymark("info")).out, row), "%s", row);
}

Test(device, one_that_is_not_there_is_refused) {
    expect_refusal(citymark("render", "--device", "63", "-o", "a.png"), 2, "citymark info");
    expect_refusal(citymark("bench", "--device", "63"), 2, "no device 63");
    expect_refusal(citymark("stress", "--device", "63", "--sizes", "9"), 2, "no device 63");
    expect_refusal(citymark("bench", "--device", "0", "--window"), 2, "DRI_PRIME");
    cr_assert_eq(count_files("."), 0);
}
