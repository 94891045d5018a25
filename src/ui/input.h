// What the user did, as plain data: the window produces it, and tests can too.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A printable key goes by its place: it is the upper-case character that a US keyboard has there.
typedef enum Key {
    KEY_ESCAPE = 128,
    KEY_ENTER,
    KEY_TAB,
    KEY_BACKSPACE,
    KEY_DELETE,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_DOWN,
    KEY_UP,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_PAD_PLUS,
    KEY_PAD_MINUS,
    KEY_SHIFT,
    KEY_CONTROL,
    KEY_F1, // up to KEY_F1 + 11
    KEY_F12 = KEY_F1 + 11,
    BUTTON_LEFT,
    BUTTON_RIGHT,
    BUTTON_MIDDLE,
    KEY_COUNT
} Key;

#define PRINTABLE_KEYS "ABCDEFGHIJKLMNOPQRSTUVWXYZ,./;'[]-=\\`1234567890"

// What the user's layout prints at each place: a character in UTF-8, or "" for the US one.
typedef struct KeyCaps {
    char printed[KEY_ESCAPE][5];
} KeyCaps;

typedef enum InputKind {
    INPUT_PRESS,
    INPUT_REPEAT,
    INPUT_RELEASE,
    INPUT_MOVE,
    INPUT_SCROLL,
    INPUT_TEXT, // typed or pasted; it follows the press that gave it
    INPUT_DROP, // of files
    INPUT_CLOSE
} InputKind;

typedef struct Input {
    InputKind kind;
    int key;             // a character or a Key
    bool shift, control; // Command counts as Control
    double x, y;         // the pointer, in framebuffer pixels from the top left
    double dx, dy;       // INPUT_MOVE: its travel. INPUT_SCROLL: notches, with dy positive away
    uint32_t character;  // INPUT_TEXT: its code point
    const char *const *paths; // INPUT_DROP: they last until the window is next polled
    int path_count;
} Input;
