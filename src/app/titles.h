// The words on a picture: a film's title, its caption, and the credit that a map's licence asks
// for.
#pragma once

#include "app/option.h"
#include "city/city.h"
#include "frame/settings.h"
#include "io/picture.h"
#include "ui/label.h"

enum { MAX_TITLE_CHARACTERS = 240 };

typedef struct TitleOptions {
    const char *title, *caption, *font; // NULL when left out
    int credit;                         // whether it shows in the corner
} TitleOptions;

// The option's max is the most characters.
bool parse_text(const Option *, const char *, void *field, Error *); // const char *

typedef struct TitleLabel {
    char text[MAX_LABEL_BYTES + 1]; // that the label holds
    TextLabel label;
} TitleLabel;

typedef struct Titles {
    TitleOptions options;
    Typefaces typefaces;
    TitleLabel title, caption, credit;
} Titles;

// Refuses a font that cannot be read, and text that it cannot show. Free them after a failure too.
bool titles_open(Titles *titles, const TitleOptions *options, Error *error);
void titles_free(Titles *titles);

// Whether the words ask for the day.
bool titles_show_date(const TitleOptions *options);

// Some rows of a frame, and what decides its words.
typedef struct TitledBand {
    const City *city;
    const DrawSettings *settings; // of the whole picture, at this moment
    double seconds, duration;     // of the film
    bool panorama, linear;
    RowRange rows;
    void *pixels;
} TitledBand;

bool titles_draw(Titles *titles, const TitledBand *band, Error *error);
