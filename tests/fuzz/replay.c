// Stands in for libFuzzer: runs a target once on each file that is named.
#include "fuzz.h"

#include <sys/stat.h>

int main(int count, char **names) {
    for (int i = 1; i < count; i++) {
        puts(names[i]);
        fflush(stdout);
        struct stat status;
        FILE *file = fopen(names[i], "rb");
        require(file && fstat(fileno(file), &status) == 0);
        size_t size = (size_t)status.st_size;
        uint8_t *data = malloc(size); // with nothing to spare, so that a sanitizer sees an overrun
        require(data && fread(data, 1, size, file) == size);
        fclose(file);
        LLVMFuzzerTestOneInput(data, size);
        free(data);
    }
    return 0;
}
