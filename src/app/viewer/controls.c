#include "app/viewer/controls.h"

#include "app/viewer/editing.h"

#include <string.h>

static void note_character(char *list, int key) {
    if (key > 0 && key < KEY_ESCAPE && !strchr(list, key)) {
        list[strlen(list)] = (char)key;
    }
}

Keymap controls_keymap(const KeyCaps *caps) {
    char by_place[KEY_ESCAPE] = "", by_cap[KEY_ESCAPE] = "";
    for (const Control *control = CONTROLS; control < CONTROLS + CONTROL_COUNT; control++) {
        for (const char *place = control->places; place && *place; place++) {
            note_character(by_place, *place);
        }
        const Shortcut shortcuts[] = {control->key, control->other_key, control->back_key};
        for (size_t i = 0; i < COUNT_OF(shortcuts); i++) {
            note_character(by_cap, shortcuts[i].control ? 0 : shortcuts[i].key);
        }
    }
    return keymap_create(caps, by_place, by_cap);
}

bool control_in_scope(const Control *control, const Viewer *viewer) {
    return control->scope != (viewer->editing ? SCOPE_VIEWING : SCOPE_EDITING);
}

// A model has nothing to edit, save, regenerate, cut away or drive on.
bool control_lacks_a_city(const Control *control, const Viewer *viewer) {
    return (control->of_city || control->scope == SCOPE_EDITING) && city_scene(viewer->city);
}

bool control_is_ready(const Control *control, const Viewer *viewer) {
    return !control_lacks_a_city(control, viewer) &&
           (!control->is_ready || control->is_ready(viewer, control->which));
}

// 0 for no match. One that names Shift as it is held is closer than one that leaves it out.
static int closeness(Shortcut own, Shortcut pressed) {
    bool matches = own.key != 0 && own.key == pressed.key && own.control == pressed.control &&
                   (pressed.shift || !own.shift);
    return matches ? 1 + own.shift : 0;
}

const Control *control_for(const Viewer *viewer, Shortcut shortcut, bool *backwards) {
    const Control *found = NULL;
    int best = 0;
    for (const Control *control = CONTROLS; control < CONTROLS + CONTROL_COUNT; control++) {
        const Shortcut shortcuts[] = {control->back_key, control->key, control->other_key};
        for (size_t i = 0; i < COUNT_OF(shortcuts) && control_in_scope(control, viewer); i++) {
            // The editor's keys win over those that work anywhere.
            int match = closeness(shortcuts[i], shortcut);
            int score = match ? match + 2 * (control->scope == SCOPE_EDITING) : 0;
            if (score > best) {
                best = score;
                found = control;
                *backwards = control->back_key.key ? i == 0 : shortcut.shift && !shortcuts[i].shift;
            }
        }
    }
    return found;
}

void control_use(const Control *control, Viewer *viewer, bool backwards) {
    if (control_lacks_a_city(control, viewer)) {
        viewer_say(viewer, "%s: only in a city, not in a model", control->name);
        return;
    }
    if (!control_in_scope(control, viewer)) {
        editing_toggle(viewer);
    }
    if (control->run) {
        control->run(viewer);
    } else if (control->step) {
        control->step(viewer, control->which, backwards);
    }
}

static void append(KeyName *list, const char *name) {
    size_t length = strlen(list->text), size = strlen(name) + 1;
    if (length > 0 && length + size < sizeof list->text) {
        list->text[length++] = ' ';
    }
    if (length + size <= sizeof list->text) {
        memcpy(list->text + length, name, size);
    }
}

KeyName control_keys(const Control *control, const Keymap *keymap) {
    KeyName keys = {{0}};
    if (control->gesture) {
        append(&keys, control->gesture);
    }
    for (const char *place = control->places; place && *place; place++) {
        append(&keys, keymap_name(keymap, (Shortcut){.key = *place}).text);
    }
    if (control->back_key.key) {
        append(&keys, keymap_name(keymap, control->back_key).text);
    }
    if (control->key.key) {
        append(&keys, keymap_name(keymap, control->key).text);
    }
    return keys;
}
