// Prints its arguments, one a line, and then its input. Its status is the number of arguments.
#include "base/system/startup.h"

#include <stdio.h>

int main(int argc, char **argv) {
    start_up();
    for (int i = 1; i < argc; i++) {
        puts(argv[i]);
    }
    for (int byte; (byte = getchar()) != EOF;) {
        putchar(byte);
    }
    return argc - 1;
}
