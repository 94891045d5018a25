#include "app/titles.h"

#include "app/messages.h"
#include "base/numbers.h"
#include "base/utf8.h"
#include "frame/sun.h"
#include "map/map_city.h"

static const char DATE_FIELD[] = "{date}", TIME_FIELD[] = "{time}";

// A title stays this long, or for this share of a shorter film, and fades over its last quarter.
static const double TITLE_SECONDS = 4, TITLE_SHARE = 0.4;

bool parse_text(const Option *option, const char *text, void *field, Error *error) {
    int count = 0;
    for (const char *at = text; *at; count++) {
        const char *start = at;
        if (utf8_next(&at) == REPLACEMENT_CHARACTER && strncmp(start, "\xEF\xBF\xBD", 3) != 0) {
            return fail(error, STATUS_BAD_INPUT, "it is not UTF-8");
        }
    }
    *(const char **)field = *text ? text : NULL;
    return count <= option->max ||
           fail(error, STATUS_BAD_INPUT, "use at most %g characters", option->max);
}

// From Devanagari to Sinhala, then Tibetan and Myanmar, and Khmer.
static bool needs_shaping(const char *text) {
    for (uint32_t next; *text && (next = utf8_next(&text));) {
        if ((next >= 0x900 && next < 0xE00) || (next >= 0xF00 && next < 0x10A0) ||
            (next >= 0x1780 && next < 0x1800)) {
            return true;
        }
    }
    return false;
}

static bool check_characters(const Titles *titles, const char *name, const char *text,
                             Error *error) {
    unsigned lacking = text ? typefaces_lack(&titles->typefaces, text) : 0;
    if (text && lacking == 0 && needs_shaping(text)) {
        tell_user("--%s is in a script whose letters citymark cannot join or reorder", name);
    }
    return lacking == 0 ||
           fail(error, STATUS_BAD_INPUT,
                "--%s has the character U+%04X, which %s lacks: give %s --font", name, lacking,
                titles->options.font ? titles->options.font : "DejaVu Sans",
                titles->options.font ? "another" : "a");
}

bool titles_open(Titles *titles, const TitleOptions *options, Error *error) {
    *titles = (Titles){.options = *options};
    return typefaces_open(&titles->typefaces, options->font, error) &&
           check_characters(titles, "title", options->title, error) &&
           check_characters(titles, "caption", options->caption, error);
}

void titles_free(Titles *titles) {
    typefaces_free(&titles->typefaces);
    label_free(&titles->title.label);
    label_free(&titles->caption.label);
    label_free(&titles->credit.label);
}

bool titles_show_date(const TitleOptions *options) {
    return (options->title && strstr(options->title, DATE_FIELD)) ||
           (options->caption && strstr(options->caption, DATE_FIELD));
}

static Date day_shown(const TitledBand *band) {
    LonLat location;
    bool usual = band->settings->date.year == 0 && city_location(band->city, &location);
    return usual ? usual_date(&location) : band->settings->date;
}

// No field grows to more than four bytes for each of its characters.
static void fill_in(const char *pattern, const TitledBand *band, char text[MAX_LABEL_BYTES + 1]) {
    size_t length = 0;
    while (*pattern && length + sizeof(DateText) < MAX_LABEL_BYTES) {
        if (strncmp(pattern, DATE_FIELD, sizeof DATE_FIELD - 1) == 0) {
            length += (size_t)snprintf(text + length, sizeof(DateText), "%s",
                                       date_text(day_shown(band)).text);
            pattern += sizeof DATE_FIELD - 1;
        } else if (strncmp(pattern, TIME_FIELD, sizeof TIME_FIELD - 1) == 0) {
            length += (size_t)snprintf(text + length, sizeof(DayTimeText), "%s",
                                       day_time_text(band->settings->hour).text);
            pattern += sizeof TIME_FIELD - 1;
        } else {
            text[length] = *pattern;
            length += *pattern++ != '\r'; // as a script saved on Windows ends its lines
        }
    }
    text[length] = '\0';
}

static bool prepare(const Titles *titles, TitleLabel *kept, const char *pattern, LabelStyle style,
                    const TitledBand *band) {
    char text[MAX_LABEL_BYTES + 1];
    fill_in(pattern, band, text);
    if (strcmp(text, kept->text) == 0) {
        return true;
    }
    snprintf(kept->text, sizeof kept->text, "%s", text);
    return label_set(&kept->label, &titles->typefaces, text, style);
}

static void blend(const TitledBand *band, size_t pixel, float ink, float shadow) {
    float kept = (1 - shadow) * (1 - ink);
    if (band->linear) { // where the same shadow must take more away
        float *rgba = ((LinearPixel *)band->pixels)[pixel].rgba;
        for (int i = 0; i < 3; i++) {
            rgba[i] = rgba[i] * kept * (1 - shadow) + ink;
        }
        return;
    }
    uint8_t *rgb = (uint8_t *)band->pixels + 4 * pixel;
    for (int i = 0; i < 3; i++) {
        rgb[i] = (uint8_t)((float)rgb[i] * kept + UINT8_MAX * ink + 0.5F);
    }
}

static void stamp(const TextLabel *label, int left, int top, float opacity,
                  const TitledBand *band) {
    int width = band->settings->width, end = min_int(top + label->height, band->rows.end);
    for (int y = max_int(top, band->rows.first); y < end; y++) {
        for (int x = max_int(left, 0); x < min_int(left + label->width, width); x++) {
            LabelPixel cover = label_pixel(label, x - left, y - top);
            blend(band, (size_t)(y - band->rows.first) * (size_t)width + (size_t)x,
                  opacity * cover.ink, opacity * cover.shadow);
        }
    }
}

bool titles_draw(Titles *titles, const TitledBand *band, Error *error) {
    const TitleOptions *options = &titles->options;
    int width = band->settings->width, height = band->settings->height;
    // A player shows the middle of a panorama first.
    double wide = band->panorama ? width / 4.0 : width,
           high = band->panorama ? height / 3.0 : height;
    double size = min_real(high, wide * 0.75), small = max_real(size / 72, 7);
    int edge = (int)(size / 160), foot = (int)((height + high) / 2);

    const char *credit =
        options->credit && band->settings->shade == SHADE_LIT ? city_credit(band->city) : NULL;
    const TextLabel *label = &titles->credit.label;
    if (credit) {
        if (!prepare(titles, &titles->credit, credit, (LabelStyle){small, width, 3 * small, false},
                     band)) {
            return fail_memory(error);
        }
        stamp(label, width - label->width - edge, height - label->height - edge, 1, band);
    }

    label = &titles->caption.label;
    if (options->caption) {
        LabelStyle style = {max_real(size / 40, small), 0.94 * wide, 0.25 * high, false};
        if (!prepare(titles, &titles->caption, options->caption, style, band)) {
            return fail_memory(error);
        }
        stamp(label, (int)(width / 2.0 - 0.48 * wide), foot - (int)(2.5 * small) - label->height, 1,
              band);
    }

    double end = min_real(TITLE_SECONDS, TITLE_SHARE * band->duration);
    label = &titles->title.label;
    if (options->title && band->seconds < end) {
        LabelStyle style = {size / 13, 0.9 * wide, 0.45 * high, true};
        if (!prepare(titles, &titles->title, options->title, style, band)) {
            return fail_memory(error);
        }
        stamp(label, (width - label->width) / 2,
              (int)(height / 2.0 - 0.05 * high) - label->height / 2,
              (float)(1 - smoothstep(0.75 * end, end, band->seconds)), band);
    }
    return true;
}
