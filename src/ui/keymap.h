// Which of the user's keys stands for which shortcut, on any keyboard layout.
//
// Movement keys and digits go by their place. Any other shortcut goes to the key that its
// character is printed on; where that is taken or missing, to its US place, or else to a spare key.
#pragma once

#include "ui/input.h"

// A shortcut as the manual writes it.
typedef struct Shortcut {
    int key; // a character or a Key; 0 for none
    bool control, shift;
} Shortcut;

typedef struct Keymap {
    KeyCaps caps;
    char meanings[KEY_ESCAPE]; // by place; 0 for a spare key
} Keymap;

// `by_place` holds the movement keys and `by_cap` the characters of the other plain shortcuts.
Keymap keymap_create(const KeyCaps *caps, const char *by_place, const char *by_cap);

// The shortcut that a press stands for.
Shortcut keymap_shortcut(const Keymap *keymap, const Input *input);

// The letter on a key, whatever else the key does; in other scripts, the letter at its US place.
int keymap_letter(const Keymap *keymap, int key);

typedef struct KeyName {
    char text[32];
} KeyName;

// What to tell the user to press, such as "Ctrl+S" or "É".
KeyName keymap_name(const Keymap *keymap, Shortcut shortcut);
