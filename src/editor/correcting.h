// Corrections to the selected building of a map.
#pragma once

#include "editor/editor.h"
#include "map/form.h"

// As it is now corrected.
Correction selected_correction(const Editor *editor);
BuildingForm selected_form(const Editor *editor);

// Which of COLOURS it has been given; COLOUR_COUNT for any other.
int corrected_colour(const Correction *correction);

// These are actions: see actions.h.
bool correct_height(Editor *editor, bool reverse, Error *error);
bool correct_storeys_up(Editor *editor, bool reverse, Error *error);
bool correct_storeys_down(Editor *editor, bool reverse, Error *error);
bool correct_material(Editor *editor, bool reverse, Error *error);
bool correct_colour(Editor *editor, bool reverse, Error *error);
bool correct_roof(Editor *editor, bool reverse, Error *error);
