#include "editor/correcting.h"

#include "editor/commit.h"
#include "map/map_city.h"

Correction selected_correction(const Editor *editor) {
    const Entry *entry = city_find_entry(editor->city, editor->mapped.x, editor->mapped.z);
    return entry ? entry->correction : (Correction){0};
}

BuildingForm selected_form(const Editor *editor) {
    return city_mapped_form(editor->city, editor->mapped.x, editor->mapped.z);
}

typedef struct CorrectionEdit {
    Editor *editor;
    Correction correction;
    Error *error;
} CorrectionEdit;

static bool correct_piece(void *context, int x, int z) {
    const CorrectionEdit *edit = context;
    Editor *editor = edit->editor;
    const Entry *present = city_find_entry(editor->city, x, z);
    Entry entry = {.x = x, .z = z, .correction = edit->correction};
    if (present && !entry_corrects(present)) {
        return true;
    }
    return entry_corrects(&entry)
               ? history_store(&editor->history, editor->city, &entry, edit->error)
               : history_drop(&editor->history, editor->city, x, z, edit->error);
}

// A file can only name the whole building, so every piece has the same.
static bool correct(Editor *editor, Correction correction, Error *error) {
    Focus focus = editor->mapped;
    CorrectionEdit edit = {editor, correction, error};
    return editor_finish_edit(
        editor, city_mapped_pieces(editor->city, focus.x, focus.z, correct_piece, &edit), focus,
        error);
}

static bool check_height(double height, Error *error) {
    return (height >= 1 && height <= MAX_MAP_HEIGHT) ||
           fail(error, STATUS_BAD_INPUT, "a building of a map is from 1 to %d m high",
                MAX_MAP_HEIGHT);
}

bool correct_height(Editor *editor, bool reverse, Error *error) {
    Correction fix = selected_correction(editor);
    double height = selected_form(editor).height;
    fix.height = (float)(reverse ? ceil(height) - 1 : floor(height) + 1);
    return check_height(fix.height, error) && correct(editor, fix, error);
}

static bool correct_storeys(Editor *editor, int change, Error *error) {
    Correction fix = selected_correction(editor);
    BuildingForm form = selected_form(editor);
    int storeys = form.storeys + change;
    double height = form.height + change * storey_height(&form);
    fix.levels = (float)storeys;
    fix.height = fix.height > 0 ? (float)(round(height * 100) / 100) : 0;
    return ((storeys >= 1 && storeys <= MAX_FLOORS) ||
            fail(error, STATUS_BAD_INPUT, "a building has from 1 to %d storeys", MAX_FLOORS)) &&
           check_height(height, error) && correct(editor, fix, error);
}

bool correct_storeys_up(Editor *editor, bool reverse, Error *error) {
    (void)reverse;
    return correct_storeys(editor, 1, error);
}

bool correct_storeys_down(Editor *editor, bool reverse, Error *error) {
    (void)reverse;
    return correct_storeys(editor, -1, error);
}

static int stepped(int value, int count, bool reverse) {
    return (value + (reverse ? count - 1 : 1)) % count;
}

// Both of these come back to what the map says.
bool correct_material(Editor *editor, bool reverse, Error *error) {
    Correction fix = selected_correction(editor);
    fix.fabric = (uint8_t)stepped(min_int(fix.fabric, FABRIC_WOOD), FABRIC_WOOD + 1, reverse);
    return correct(editor, fix, error);
}

static uint32_t tagged_colour(int colour) {
    const uint8_t *rgb = COLOURS[colour].rgb;
    return (uint32_t)(COLOUR_GIVEN | rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

int corrected_colour(const Correction *correction) {
    int colour = 0;
    while (colour < COLOUR_COUNT && tagged_colour(colour) != correction->colour) {
        colour++;
    }
    return colour;
}

bool correct_colour(Editor *editor, bool reverse, Error *error) {
    Correction fix = selected_correction(editor);
    int colour = stepped(corrected_colour(&fix), COLOUR_COUNT + 1, reverse);
    fix.colour = colour < COLOUR_COUNT ? tagged_colour(colour) : 0;
    return correct(editor, fix, error);
}

bool correct_roof(Editor *editor, bool reverse, Error *error) {
    Correction fix = selected_correction(editor);
    fix.roof = (uint8_t)(1 + stepped((int)selected_form(editor).roof, ROOF_SHAPE_COUNT, reverse));
    return correct(editor, fix, error);
}
