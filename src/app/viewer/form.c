#include "app/viewer/form.h"

#include "app/viewer/dialogs.h"
#include "app/viewer/work.h"
#include "base/numbers.h"
#include "base/output.h"
#include "base/text.h"

enum { WIDTH = 600, BORDER = 16, LABEL_WIDTH = 112, ROW = 33, HEAD_HEIGHT = 30, HINT_HEIGHT = 48 };
enum { MOST_CHOICES = 16 }; // a button's index is its field times this, and its choice

static int field_count(const FormState *form) {
    int count = 1;
    while (form->desc->fields[count].label) {
        count++;
    }
    return count;
}

static bool applies(const FormState *form, int field) {
    return !form->desc->fields[field].applies || form->desc->fields[field].applies(form);
}

const char *form_value(const FormState *form, int field) {
    const char *const *words = form->desc->fields[field].words;
    return words ? words[form->choices[field]] : form->texts[field].text;
}

// A choice of format is an ending without its dot, or else a folder.
static Reading ending_of(const FormDesc *desc, int choice) {
    const char *word = desc->ending ? desc->ending : desc->fields[0].words[choice];
    return strcmp(word, "folder") == 0 ? reading("/") : reading(".%s", word);
}

static int choice_by_ending(const FormState *form) {
    const FormDesc *desc = form->desc;
    for (int i = 0; i < (desc->ending ? 1 : desc->fields[0].word_count); i++) {
        if (ends_with(form->texts[desc->file_field].text, ending_of(desc, i).text)) {
            return i;
        }
    }
    return -1;
}

static void set_ending(FormState *form) {
    TextField *file = &form->texts[form->desc->file_field];
    int had = choice_by_ending(form);
    size_t stem = strlen(file->text) - (had < 0 ? 0 : strlen(ending_of(form->desc, had).text));
    text_field_set(file, "%.*s%s", (int)stem, file->text,
                   ending_of(form->desc, form->choices[0]).text);
}

// The first free number, in the folder that was last used or else the current one.
static void suggest_file(FormState *form) {
    TextField *file = &form->texts[form->desc->file_field];
    FileName folder = {"."}, real = folder;
    if (file->text[0]) {
        text_field_set(file, "%.*s", (int)strlen(file->text) - ends_with(file->text, "/"),
                       file->text);
        snprintf(folder.text, PATH_MAX, "%.*s.", (int)(base_name(file->text) - file->text),
                 file->text);
    }
    const char *within = path_resolve(folder.text, real.text) ? real.text : ".";
    int number = 0;
    do {
        text_field_set(file, "%s%scitymark-%03d", within, *base_name(within) ? "/" : "", ++number);
        set_ending(form);
    } while (name_is_taken(file->text));
}

static void focus_on(FormState *form, int field) {
    form->focus = field;
    form->texts[field].selected = true;
}

void form_show(Viewer *viewer, const FormDesc *desc) {
    FormState *form = &viewer->form;
    if (form->desc != desc) {
        *form = (FormState){.desc = desc};
        for (int i = 0; i < field_count(form); i++) {
            const FormField *field = &desc->fields[i];
            text_field_set(&form->texts[i], "%s", field->usual);
            while (field->words && strcmp(form_value(form, i), field->usual) != 0) {
                form->choices[i]++;
            }
        }
    }
    if (desc->suggest) {
        desc->suggest(viewer, form);
    }
    if (desc->file_field != NO_FIELD) {
        suggest_file(form);
    }
    form->complaint = (Error){0};
    form->may_replace = false;
    focus_on(form, 0);
    viewer_show_dialog(viewer, DIALOG_FORM);
}

static void draw_choices(Hud *hud, const FormState *form, int index, Area area) {
    const FormField *field = &form->desc->fields[index];
    double each = floor(area.width / field->word_count);
    bool on = applies(form, index);
    overlay_rounded(&hud->overlay, area, 5, HUD_FAINT);
    for (int i = 0; i < field->word_count; i++) {
        Area part = {area.x + i * each, area.y, each, area.height};
        if (on) {
            hud_button(hud, (Button){part, WIDGET_ROW, .index = index * MOST_CHOICES + i},
                       i == form->choices[index]);
        }
        overlay_text(&hud->overlay, (Spot){round(part.x + each / 2), part.y + 14}, ALIGN_CENTRE,
                     on ? HUD_TEXT : HUD_DISABLED, field->words[i]);
    }
}

static void draw_field(Hud *hud, const FormState *form, int index, Area row) {
    const FormField *field = &form->desc->fields[index];
    bool on = applies(form, index), focused = index == form->focus;
    Area area = {row.x + LABEL_WIDTH, row.y, row.width - LABEL_WIDTH, row.height};
    overlay_text(&hud->overlay, (Spot){row.x, row.y + 14}, ALIGN_LEFT,
                 focused ? HUD_ACCENT
                 : on    ? HUD_TEXT
                         : HUD_DISABLED,
                 field->label);
    if (field->words) {
        draw_choices(hud, form, index, area);
    } else if (on) {
        hud_button(hud, (Button){area, WIDGET_ROW, .index = index * MOST_CHOICES}, false);
        text_field_draw(hud, &form->texts[index], area, focused, "");
    } else {
        text_field_draw(hud, &(TextField){0}, area, false, form->texts[index].text);
    }
}

void form_draw(Viewer *viewer) {
    Hud *hud = &viewer->hud;
    const FormState *form = &viewer->form;
    int count = field_count(form);
    Area area =
        hud_dialog(hud, min_real(WIDTH, floor(hud->overlay.width)),
                   2 * BORDER + HEAD_HEIGHT + count * ROW + HINT_HEIGHT + HUD_ANSWER_HEIGHT);
    Area row = {area.x + BORDER, area.y + BORDER + HEAD_HEIGHT, area.width - 2 * BORDER, ROW - 5};
    overlay_text(&hud->overlay, (Spot){row.x, area.y + BORDER + 8}, ALIGN_LEFT, HUD_TEXT,
                 form->desc->title);
    for (int i = 0; i < count; i++, row.y += ROW) {
        draw_field(hud, form, i, row);
    }
    bool bad = form->complaint.status != STATUS_OK;
    hud_paragraph(hud, (Area){row.x, row.y + 2, row.width, 2 * HUD_ROW},
                  bad ? HUD_WARNING : HUD_DIM,
                  bad ? form->complaint.message : form->desc->fields[form->focus].hint);
    hud_answers(hud, (Spot){row.x + row.width, row.y + HINT_HEIGHT}, form->desc->button, "Cancel");
}

static bool check_file(FormState *form, Error *error) {
    TextField *field = &form->texts[form->desc->file_field];
    const char *file = field->text;
    text_field_set(field, "%s", typed_path(file).text);
    if (!*file) {
        return fail(error, STATUS_BAD_INPUT, "Give the file a name");
    }
    set_ending(form);
    if (name_is_taken(file) && !form->may_replace) {
        form->may_replace = true;
        return fail(error, STATUS_BAD_INPUT,
                    "%.300s exists. Change the name, or %s again to replace it", file,
                    form->desc->button);
    }
    return ends_with(file, "/") || output_check(file, error);
}

static bool submit(Viewer *viewer, Error *error) {
    FormState *form = &viewer->form;
    const FormDesc *desc = form->desc;
    bool writes = desc->file_field != NO_FIELD;
    if (writes && !check_file(form, error)) {
        return false;
    }
    const char *file = writes ? form_value(form, desc->file_field) : "";
    CommandWords *words = work_begin(viewer, desc->command, "%s %s", desc->doing,
                                     *base_name(file) ? base_name(file) : file);
    snprintf(viewer->work.output.text, PATH_MAX, "%s", file);
    if (!desc->describe(viewer, words, error)) {
        return false;
    }
    for (int i = 0; i < field_count(form); i++) {
        if (desc->fields[i].option && applies(form, i)) {
            words_drop(words, desc->fields[i].option);
            words_option(words, desc->fields[i].option, "%s", form_value(form, i));
        }
    }
    work_order(viewer);
    return true;
}

// The format and the file's ending follow each other.
static void note_change(FormState *form) {
    form->complaint = (Error){0};
    form->may_replace = false;
    if (form->desc->file_field == NO_FIELD || form->desc->ending) {
        return;
    }
    if (form->focus == 0) {
        set_ending(form);
    }
    int typed = choice_by_ending(form);
    bool names_folder = typed >= 0 && ending_of(form->desc, typed).text[0] == '/';
    form->choices[0] = typed < 0 || names_folder ? form->choices[0] : typed; // it may go on
}

static void move_focus(FormState *form, int step) {
    int count = field_count(form), field = form->focus;
    do {
        field = (field + step + count) % count;
    } while (!applies(form, field));
    focus_on(form, field);
}

static void click(FormState *form, const Button *button) {
    int field = button->index / MOST_CHOICES, choice = button->index % MOST_CHOICES;
    if (button->widget != WIDGET_ROW || field >= field_count(form) || !applies(form, field)) {
        return;
    }
    bool again = field == form->focus;
    focus_on(form, field);
    form->texts[field].selected = !again;
    if (choice < form->desc->fields[field].word_count) {
        form->choices[field] = choice;
        note_change(form);
    }
}

void form_input(Viewer *viewer, const Input *input) {
    FormState *form = &viewer->form;
    const Button *button = hud_button_under_pointer(&viewer->hud);
    int key = hud_answer_key(&viewer->hud, input);
    int choices = form->desc->fields[form->focus].word_count;
    if (key == KEY_ESCAPE) {
        viewer->dialog = DIALOG_NONE;
    } else if (key == KEY_ENTER) {
        form->complaint = (Error){0};
        submit(viewer, &form->complaint);
    } else if (key == BUTTON_LEFT && button) {
        click(form, button);
    } else if (key == KEY_UP || key == KEY_DOWN || key == KEY_TAB) {
        move_focus(form, key == KEY_UP || (key == KEY_TAB && input->shift) ? -1 : 1);
    } else if (choices > 0 && (key == KEY_LEFT || key == KEY_RIGHT)) {
        int *choice = &form->choices[form->focus];
        *choice = (*choice + (key == KEY_LEFT ? choices - 1 : 1)) % choices;
        note_change(form);
    } else if (choices == 0 && text_field_input(&form->texts[form->focus], input)) {
        note_change(form);
    }
}
