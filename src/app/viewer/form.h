// A form asks for a few of a command's options. form.c draws any, and form_table.c has them all.
#pragma once

#include "app/viewer/state.h"

typedef struct FormField {
    const char *label, *hint;
    const char *option; // that it gives, without the dashes; NULL if the form deals with it itself

    // Its choices. With none, it is typed.
    const char *const *words;
    int word_count;

    const char *usual;                      // a word, or text
    bool (*applies)(const FormState *form); // may be NULL
} FormField;

enum { NO_FIELD = -1 };

typedef struct FormDesc {
    const char *title, *button;
    const char *command, *doing;
    FormField fields[MAX_FORM_FIELDS + 1]; // up to one with no label

    // The field that names what is written, or NO_FIELD. Its ending is `ending`, or else it is the
    // word of the first field.
    int file_field;
    const char *ending;

    // Each time that it opens; may be NULL.
    void (*suggest)(const Viewer *viewer, FormState *form);

    // Adds what comes before the fields' options, which then replace any of the same name.
    bool (*describe)(Viewer *viewer, CommandWords *words, Error *error);
} FormDesc;

void form_show(Viewer *viewer, const FormDesc *desc);

// Its chosen word, or its text.
const char *form_value(const FormState *form, int field);

typedef enum FormName { FORM_NEW_CITY, FORM_EXPORT, FORM_RENDER, FORM_BENCH, FORM_COUNT } FormName;

// As a control's `step`.
void form_open(Viewer *viewer, int name, bool backwards);
