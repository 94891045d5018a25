#include "base/system/startup.h"

#include "base/array.h"
#include "base/clock.h"
#include "base/interrupt.h"

#include <signal.h>
#include <stdatomic.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

// By default glibc hands freed memory back and maps it again, which made some frames two or three
// times slower, depending on what had run before.
static void keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 512 << 20);
#endif
}

// A second signal ends the program at once, unless it is an echo: `timeout` sends each twice.
static void stop_or_die(int signal_number) {
    enum { ECHO_MS = 200 };
    static atomic_llong first_ms;
    long long now = (long long)clock_ms() + 1, first = 0;
    if (!atomic_compare_exchange_strong(&first_ms, &first, now) && now - first > ECHO_MS) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
    interrupt_request(signal_number);
}

// A second hangup is still a request, as a closing terminal and its shell both send one.
static void handle_signals(void) {
    static const int STOPS[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(STOPS); i++) {
        struct sigaction action;
        sigaction(STOPS[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) { // as nohup leaves it
            action = (struct sigaction){.sa_handler =
                                            STOPS[i] == SIGHUP ? interrupt_request : stop_or_die};
            sigaction(STOPS[i], &action, NULL);
        }
    }
    // A closed pipe and a file size limit are write errors like any other.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

void start_up(void) {
    keep_freed_memory();
    handle_signals();
}

void die_if_interrupted(void) {
    if (interrupted()) {
        signal(interrupted(), SIG_DFL);
        raise(interrupted());
    }
}
