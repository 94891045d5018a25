// What a program, and never the library, asks of the system.
#pragma once

// Call it first. Afterwards Ctrl-C and its like are requests (base/interrupt.h), so that files and
// children are cleaned up, and a second one ends the program. A closed pipe is a write error, the
// standard streams are binary, and text is UTF-8.
void start_up(void);

// After an interruption, ends the program as the system would have, so that a loop around it in a
// shell stops too.
void die_if_interrupted(void);
