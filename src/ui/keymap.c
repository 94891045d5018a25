#include "ui/keymap.h"

#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

static const char *const KEY_NAMES[KEY_F1] = {
    [' '] = "Space",        [KEY_ESCAPE] = "Esc",   [KEY_ENTER] = "Enter",
    [KEY_TAB] = "Tab",      [KEY_DELETE] = "Del",   [KEY_BACKSPACE] = "Backspace",
    [KEY_RIGHT] = "Right",  [KEY_LEFT] = "Left",    [KEY_DOWN] = "Down",
    [KEY_UP] = "Up",        [KEY_PAGE_UP] = "PgUp", [KEY_PAGE_DOWN] = "PgDn",
    [KEY_PAD_PLUS] = "+",   [KEY_PAD_MINUS] = "-",  [KEY_SHIFT] = "Shift",
    [KEY_CONTROL] = "Ctrl",
};

static bool is_letter(uint32_t code) {
    return code >= 'A' && code <= 'Z';
}

// Keycaps show capitals. Those of other scripts have the US letters beside their own, and every
// layout has the digits on its top row, if only with Shift.
static uint32_t cap_at(const KeyCaps *caps, int place) {
    enum { END_OF_LATIN = 0x180, TO_CAPITAL = 'a' - 'A' };
    const char *text = caps->printed[place];
    uint32_t code = *text ? utf8_next(&text) : 0;
    if (code <= ' ' || code >= END_OF_LATIN || (place >= '0' && place <= '9')) {
        return (uint32_t)place;
    }
    bool small = (code >= 'a' && code <= 'z') || (code >= 0xE0 && code < 0xFF && code != 0xF7);
    return small ? code - TO_CAPITAL : code;
}

static int place_of_cap(const KeyCaps *caps, int cap) {
    const char *place = PRINTABLE_KEYS;
    while (*place && cap_at(caps, *place) != (uint32_t)cap) {
        place++;
    }
    return *place;
}

static int place_of_meaning(const Keymap *keymap, int meaning) {
    const char *found = memchr(keymap->meanings, meaning, sizeof keymap->meanings);
    return found ? (int)(found - keymap->meanings) : 0;
}

static void offer(Keymap *keymap, char meaning, int place) {
    if (place && !keymap->meanings[place] && !place_of_meaning(keymap, meaning)) {
        keymap->meanings[place] = meaning;
    }
}

// One with a letter, if there is one, as it is the easiest to name.
static int spare_place(const Keymap *keymap) {
    int spare = 0;
    for (const char *place = PRINTABLE_KEYS; *place; place++) {
        if (!keymap->meanings[(int)*place] &&
            (!spare || (is_letter(cap_at(&keymap->caps, *place)) &&
                        !is_letter(cap_at(&keymap->caps, spare))))) {
            spare = (unsigned char)*place;
        }
    }
    return spare;
}

Keymap keymap_create(const KeyCaps *caps, const char *by_place, const char *by_cap) {
    Keymap keymap = {.caps = *caps};
    for (const char *key = " 1234567890"; *key; key++) {
        offer(&keymap, *key, *key);
    }
    for (const char *key = by_place; *key; key++) {
        offer(&keymap, *key, *key);
    }
    for (const char *key = by_cap; *key; key++) {
        offer(&keymap, *key, place_of_cap(caps, *key));
    }
    for (const char *key = by_cap; *key; key++) {
        offer(&keymap, *key, *key);
    }
    for (const char *key = by_cap; *key; key++) {
        offer(&keymap, *key, spare_place(&keymap));
    }
    return keymap;
}

int keymap_letter(const Keymap *keymap, int key) {
    if (key >= KEY_ESCAPE) {
        return 0;
    }
    uint32_t cap = cap_at(&keymap->caps, key);
    if (is_letter(cap)) {
        return (int)cap;
    }
    return is_letter((uint32_t)key) && !place_of_cap(&keymap->caps, key) ? key : 0;
}

Shortcut keymap_shortcut(const Keymap *keymap, const Input *input) {
    Shortcut shortcut = {input->key, input->control, input->shift};
    if (input->key < KEY_ESCAPE) {
        shortcut.key = input->control ? keymap_letter(keymap, input->key)
                                      : (unsigned char)keymap->meanings[input->key];
    }
    return shortcut;
}

KeyName keymap_name(const Keymap *keymap, Shortcut shortcut) {
    char key[16];
    if (shortcut.key >= KEY_F1) {
        snprintf(key, sizeof key, "F%d", shortcut.key - KEY_F1 + 1);
    } else if (KEY_NAMES[shortcut.key]) {
        snprintf(key, sizeof key, "%s", KEY_NAMES[shortcut.key]);
    } else {
        uint32_t cap = shortcut.control
                           ? (uint32_t)shortcut.key
                           : cap_at(&keymap->caps, place_of_meaning(keymap, shortcut.key));
        if (cap < 0x80) {
            snprintf(key, sizeof key, "%c", (int)cap);
        } else { // all of Latin takes two bytes
            snprintf(key, sizeof key, "%c%c", (int)(0xC0 | cap >> 6), (int)(0x80 | (cap & 0x3F)));
        }
    }
    KeyName name;
    snprintf(name.text, sizeof name.text, "%s%s%s", shortcut.control ? "Ctrl+" : "",
             shortcut.shift ? "Shift+" : "", key);
    return name;
}
