#include "map/reader/values.h"

#include "base/array.h"
#include "base/numbers.h"
#include "map/options.h"
#include "map/traits.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// Returns the end of a number that starts at `at`, or NULL. `points` are the decimal marks.
static const char *scan_number(const char *at, const char *end, const char *points, double *value) {
    static const double TENS[] = {1,   1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,
                                  1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17};
    bool negative = at < end && *at == '-', fraction = false, any = false;
    at += at < end && (*at == '-' || *at == '+');
    uint64_t digits = 0;
    long exponent = 0;
    for (; at < end; at++) {
        if (is_digit(*at)) {
            bool fits = digits < UINT64_MAX / 100;
            digits = fits ? digits * 10 + (uint64_t)(*at - '0') : digits;
            exponent += !fits - fraction;
            any = true;
        } else if (!fraction && *at && strchr(points, *at)) {
            fraction = true;
        } else {
            break;
        }
    }
    if (end - at >= 2 && (*at == 'e' || *at == 'E')) {
        const char *power = at + 1 + (at[1] == '-' || at[1] == '+'), *first = power;
        long size = 0;
        for (; power < end && is_digit(*power); power++) {
            size = size < 9999 ? size * 10 + (*power - '0') : size;
        }
        exponent += at[1] == '-' ? -size : size;
        at = power > first ? power : at;
    }
    bool small = exponent <= 0 && -exponent < (long)COUNT_OF(TENS);
    double size =
        small ? (double)digits / TENS[-exponent] : (double)digits * pow(10, (double)exponent);
    *value = negative ? -size : size;
    return any && isfinite(size) ? at : NULL;
}

static const char *skip_blanks(const char *at, const char *end) {
    while (at < end && (*at == ' ' || *at == '\t' || *at == '\xC2' || *at == '\xA0')) {
        at++;
    }
    return at;
}

bool read_decimal(const char *text, size_t length, double *value) {
    const char *end = text + length, *after = scan_number(skip_blanks(text, end), end, ".", value);
    return after && skip_blanks(after, end) == end;
}

// Moves past a unit and returns its size in metres; 0 if there is none.
static double scan_unit(const char **at, const char *end) {
    static const struct {
        const char *name;
        double metres;
    } UNITS[] = {{"metres", 1},
                 {"meters", 1},
                 {"metre", 1},
                 {"meter", 1},
                 {"mm", 0.001},
                 {"m.", 1},
                 {"m", 1},
                 {"м", 1},
                 {"cm", 0.01},
                 {"feet", FOOT_METRES},
                 {"foot", FOOT_METRES},
                 {"ft.", FOOT_METRES},
                 {"ft", FOOT_METRES},
                 {"''", 0.0254},
                 {"'", FOOT_METRES},
                 {"′", FOOT_METRES},
                 {"’", FOOT_METRES},
                 {"inches", 0.0254},
                 {"in", 0.0254},
                 {"\"", 0.0254},
                 {"″", 0.0254},
                 {"”", 0.0254}};
    for (size_t i = 0; *at < end && i < COUNT_OF(UNITS); i++) {
        size_t length = strlen(UNITS[i].name);
        if ((size_t)(end - *at) >= length && strncasecmp(*at, UNITS[i].name, length) == 0) {
            *at = skip_blanks(*at + length, end);
            return UNITS[i].metres;
        }
    }
    return 0;
}

static double scan_in_unit(const char *start, const char *end, double bare_unit) {
    double number, inches;
    const char *at = scan_number(start, end, ".,", &number);
    if (!at) {
        return 0;
    }
    // Who writes feet writes 1,250 for a thousand and more.
    bool thousands = at - start >= 5 && at[-4] == ',';
    at = skip_blanks(at, end);
    double unit = scan_unit(&at, end);
    unit = unit > 0 ? unit : bare_unit;
    if (unit == FOOT_METRES) {
        number *= thousands ? 1000 : 1;
        const char *after = scan_number(at, end, ".", &inches);
        if (after && inches >= 0) {
            at = skip_blanks(after, end);
            double second = scan_unit(&at, end);
            number = second == 0 || second == 0.0254 ? number + inches / 12 : 0;
        }
    }
    return at == end ? number * unit : 0;
}

static double scan_length(const char *start, const char *end) {
    return scan_in_unit(start, end, 1);
}

static double scan_feet(const char *start, const char *end) {
    return scan_in_unit(start, end, FOOT_METRES);
}

static double scan_count(const char *at, const char *end) {
    double number;
    at = scan_number(at, end, ".,", &number);
    at = at ? skip_blanks(at, end) : NULL;
    return at && (at == end || *at == '(') ? number : 0;
}

static double greatest(const char *text, double (*scan)(const char *, const char *), double limit) {
    double most = 0;
    do {
        const char *end = text + strcspn(text, ";");
        double value = scan(skip_blanks(text, end), end);
        most = value <= limit ? max_real(most, value) : most;
        text = end;
    } while (*text++);
    return most;
}

double read_length(const char *text, double limit) {
    return greatest(text, scan_length, limit);
}

double read_feet(const char *text, double limit) {
    return greatest(text, scan_feet, limit);
}

double read_count(const char *text, double limit) {
    return greatest(text, scan_count, limit);
}

int read_direction(const char *text) {
    static const char *const POINTS[] = {"N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE",
                                         "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW"};
    static const char *const WORDS[] = {"north", "east", "south", "west"};
    double degrees;
    bool read = read_decimal(text, strlen(text), &degrees) && fabs(degrees) <= 720;
    for (size_t i = 0; !read && i < COUNT_OF(POINTS); i++) {
        read =
            strcasecmp(text, POINTS[i]) == 0 || (i % 4 == 0 && strcasecmp(text, WORDS[i / 4]) == 0);
        degrees = 22.5 * (double)i;
    }
    return read ? (int)(lround(degrees) + 1079) % 360 + 1 : 0;
}

// Each name is followed by its six hex digits.
static const char CSS_COLOURS[] =
    " aliceblue=f0f8ff antiquewhite=faebd7 aqua=00ffff aquamarine=7fffd4 azure=f0ffff"
    " beige=f5f5dc bisque=ffe4c4 black=000000 blanchedalmond=ffebcd blue=0000ff blueviolet=8a2be2"
    " brown=a52a2a burlywood=deb887 cadetblue=5f9ea0 chartreuse=7fff00 chocolate=d2691e"
    " coral=ff7f50 cornflowerblue=6495ed cornsilk=fff8dc crimson=dc143c cyan=00ffff"
    " darkblue=00008b darkcyan=008b8b darkgoldenrod=b8860b darkgray=a9a9a9 darkgreen=006400"
    " darkgrey=a9a9a9 darkkhaki=bdb76b darkmagenta=8b008b darkolivegreen=556b2f darkorange=ff8c00"
    " darkorchid=9932cc darkred=8b0000 darksalmon=e9967a darkseagreen=8fbc8f darkslateblue=483d8b"
    " darkslategray=2f4f4f darkslategrey=2f4f4f darkturquoise=00ced1 darkviolet=9400d3"
    " deeppink=ff1493 deepskyblue=00bfff dimgray=696969 dimgrey=696969 dodgerblue=1e90ff"
    " firebrick=b22222 floralwhite=fffaf0 forestgreen=228b22 fuchsia=ff00ff gainsboro=dcdcdc"
    " ghostwhite=f8f8ff gold=ffd700 goldenrod=daa520 gray=808080 green=008000 greenyellow=adff2f"
    " grey=808080 honeydew=f0fff0 hotpink=ff69b4 indianred=cd5c5c indigo=4b0082 ivory=fffff0"
    " khaki=f0e68c lavender=e6e6fa lavenderblush=fff0f5 lawngreen=7cfc00 lemonchiffon=fffacd"
    " lightblue=add8e6 lightcoral=f08080 lightcyan=e0ffff lightgoldenrodyellow=fafad2"
    " lightgray=d3d3d3 lightgreen=90ee90 lightgrey=d3d3d3 lightpink=ffb6c1 lightsalmon=ffa07a"
    " lightseagreen=20b2aa lightskyblue=87cefa lightslategray=778899 lightslategrey=778899"
    " lightsteelblue=b0c4de lightyellow=ffffe0 lime=00ff00 limegreen=32cd32 linen=faf0e6"
    " magenta=ff00ff maroon=800000 mediumaquamarine=66cdaa mediumblue=0000cd mediumorchid=ba55d3"
    " mediumpurple=9370db mediumseagreen=3cb371 mediumslateblue=7b68ee mediumspringgreen=00fa9a"
    " mediumturquoise=48d1cc mediumvioletred=c71585 midnightblue=191970 mintcream=f5fffa"
    " mistyrose=ffe4e1 moccasin=ffe4b5 navajowhite=ffdead navy=000080 oldlace=fdf5e6 olive=808000"
    " olivedrab=6b8e23 orange=ffa500 orangered=ff4500 orchid=da70d6 palegoldenrod=eee8aa"
    " palegreen=98fb98 paleturquoise=afeeee palevioletred=db7093 papayawhip=ffefd5"
    " peachpuff=ffdab9 peru=cd853f pink=ffc0cb plum=dda0dd powderblue=b0e0e6 purple=800080"
    " rebeccapurple=663399 red=ff0000 rosybrown=bc8f8f royalblue=4169e1 saddlebrown=8b4513"
    " salmon=fa8072 sandybrown=f4a460 seagreen=2e8b57 seashell=fff5ee sienna=a0522d silver=c0c0c0"
    " skyblue=87ceeb slateblue=6a5acd slategray=708090 slategrey=708090 snow=fffafa"
    " springgreen=00ff7f steelblue=4682b4 tan=d2b48c teal=008080 thistle=d8bfd8 tomato=ff6347"
    " turquoise=40e0d0 violet=ee82ee wheat=f5deb3 white=ffffff whitesmoke=f5f5f5 yellow=ffff00"
    " yellowgreen=9acd32";

uint32_t read_colour(const char *text) {
    // Mappers write light_grey and "light grey" too.
    char name[32] = " ";
    size_t length = 1;
    for (; *text && *text != ';' && length + 2 < sizeof name; text++) {
        if (!strchr(" _-#=", *text)) {
            name[length++] = *text;
        }
    }
    const char *hex = name + 1;
    size_t digits = length - 1;
    if ((digits != 3 && digits != 6) || strspn(hex, "0123456789abcdefABCDEF") != digits) {
        name[length] = '=';
        const char *known = strcasestr(CSS_COLOURS, name);
        if (!known) {
            return 0;
        }
        hex = known + length + 1;
        digits = 6;
    }
    uint32_t rgb = (uint32_t)strtoul(hex, NULL, 16);
    if (digits == 3) {
        rgb = (rgb >> 8 << 16 | (rgb >> 4 & 15) << 8 | (rgb & 15)) * 17;
    }
    return COLOUR_GIVEN | rgb;
}

bool one_of(const char *word, const char *words) {
    size_t length = strlen(word);
    for (const char *at = words; length > 0 && at && at[1]; at = strchr(at + 1, ' ')) {
        if ((at[1] | 32) == (word[0] | 32) && strncasecmp(at + 1, word, length) == 0 &&
            at[length + 1] == ' ') {
            return true;
        }
    }
    return false;
}

// The bytes of the printable character at `text`; 0 if there is none.
static size_t character_size(const unsigned char *text, size_t length) {
    unsigned lead = text[0];
    if (lead < 0x80) {
        return lead >= ' ' && lead != 0x7F;
    }
    size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    uint32_t code = lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (i == length || (text[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3FU);
    }
    static const uint32_t LEAST[] = {0, 0, 0xA0, 0x800, 0x10000};
    bool surrogate = code >= 0xD800 && code < 0xE000;
    return lead >= 0xC0 && lead < 0xF8 && code >= LEAST[size] && code <= 0x10FFFF && !surrogate
               ? size
               : 0;
}

void copy_printable(char *to, size_t size, const char *from, size_t length) {
    size_t at = 0;
    while (at < length) {
        size_t bytes = character_size((const unsigned char *)from + at, length - at);
        if (at + (bytes ? bytes : 1) >= size) {
            break;
        }
        memcpy(to + at, bytes ? from + at : "?", bytes ? bytes : 1);
        at += bytes ? bytes : 1;
    }
    to[at] = '\0';
}
