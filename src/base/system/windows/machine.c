#include "base/system/machine.h"

#include "base/system/windows/win32.h"

#include <malloc.h>
#include <stdint.h>
#include <string.h>

void machine_cpu_name(char *name, size_t size) {
    char model[256];
    DWORD room = sizeof model;
    bool known =
        RegGetValueA(HKEY_LOCAL_MACHINE, "HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\0",
                     "ProcessorNameString", RRF_RT_REG_SZ, NULL, model, &room) == ERROR_SUCCESS;
    const char *text = known ? model : "x86_64";
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    snprintf(name, size, "%.*s", (int)length, text);
}

int machine_cores(void) {
    DWORD_PTR ours = 0, all;
    GetProcessAffinityMask(GetCurrentProcess(), &ours, &all);
    return ours ? __builtin_popcountll(ours) : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

size_t machine_bytes(void) {
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    return GlobalMemoryStatusEx(&memory) ? memory.ullTotalPhys : SIZE_MAX;
}

size_t machine_addresses(void) {
    return SIZE_MAX;
}

size_t resident_bytes(void) {
    return memory_of(GetCurrentProcess()).WorkingSetSize;
}

size_t peak_resident_bytes(void) {
    return memory_of(GetCurrentProcess()).PeakWorkingSetSize;
}

void memory_give_back(void) {
    _heapmin();
}
