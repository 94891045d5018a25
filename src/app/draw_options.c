#include "app/option_groups.h"

#include "app/messages.h"
#include "base/date.h"
#include "base/memory.h"
#include "base/numbers.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static bool parse_regen(const Option *option, const char *text, void *field, Error *error) {
    Regen *regen = field;
    if (read_reals(option, text, "", &regen->period, 1)) {
        regen->kind = REGEN_PERIOD;
        return true;
    }
    return parse_word(option, text, &regen->kind, error) ||
           fail(error, STATUS_BAD_INPUT, "%s, or a period from %.10g to %.10g seconds",
                error->message, option->min, option->max);
}

static bool parse_resolution(const Option *option, const char *text, void *field, Error *error) {
    int sides[2];
    if (read_ints(option, text, "xX", sides, 2) != 2) {
        return fail_limits(option, "WxH, in pixels", error);
    }
    DrawSettings *settings = field;
    settings->width = sides[0];
    settings->height = sides[1];
    return true;
}

static bool parse_scale(const Option *option, const char *text, void *field, Error *error) {
    DrawOptions *draw = field;
    draw->auto_scale = strcmp(text, option->words[0]) == 0;
    draw->settings.scale = 1;
    return draw->auto_scale || read_reals(option, text, "", &draw->settings.scale, 1) ||
           fail_limits(option, "auto, or a share", error);
}

static bool parse_time(const Option *option, const char *text, void *field, Error *error) {
    (void)option;
    DrawOptions *draw = field;
    double last = 0;
    const char *end = read_day_time(text, &draw->settings.hour);
    bool range = end && *end == '-';
    end = range ? read_day_time(end + 1, &last) : end;
    if (!end || *end) {
        return fail(error, STATUS_BAD_INPUT,
                    "use HH:MM, from 00:00 to 24:00, or a range such as 17:00-02:00");
    }
    // Always forwards, and for a whole day if the ends are alike.
    double ahead = last - draw->settings.hour;
    draw->motion.hours_passing = range ? ahead + (ahead > 0 ? 0 : 24) : 0;
    return true;
}

static bool parse_date(const Option *option, const char *text, void *field, Error *error) {
    return read_date(text, field) ||
           fail_limits(option, "YYYY-MM-DD: a day that the calendar has, in a year", error);
}

static bool parse_zone(const Option *option, const char *text, void *field, Error *error) {
    return read_time_zone(text, field) ||
           fail(error, STATUS_BAD_INPUT,
                "use an offset from UTC of up to %g hours, such as +02:00, or a name from this "
                "system's tz database, such as Europe/Helsinki",
                option->max);
}

// K, M, G and T are powers of 1024, with or without "B" or "iB".
static bool parse_bytes(const Option *option, const char *text, void *field, Error *error) {
    static const char PREFIXES[] = "KMGT";
    size_t digits = strspn(text, " 0123456789.");
    char number[32];
    snprintf(number, sizeof number, "%.*s", (int)digits, text);
    const char *unit = text + digits;
    const char *prefix = *unit ? strchr(PREFIXES, toupper((unsigned char)*unit)) : NULL;
    unit += prefix != NULL;
    bool known = !*unit || strcasecmp(unit, "B") == 0 || (prefix && strcasecmp(unit, "iB") == 0);
    double bytes = 0;
    if (known && digits < sizeof number && read_reals(option, number, "", &bytes, 1)) {
        bytes = ldexp(bytes, prefix ? 10 * (int)(prefix - PREFIXES + 1) : 0);
        if (bytes >= 1 && bytes <= option->max) {
            *(size_t *)field = (size_t)min_real(bytes, (double)(SIZE_MAX / 2));
            return true;
        }
    }
    return fail(error, STATUS_BAD_INPUT, "use a size such as 512M or 2G, up to 1024T");
}

#define DRAW(member) FIELD(Arguments, draw.member)

static const char *const REGEN_NAMES[] = {[REGEN_OFF] = "off", [REGEN_FRAME] = "frame"};
static const char *const SCALE_NAMES[] = {"auto"};

const Option TIME_OPTIONS[] = {
    {"time", "HH:MM[-HH:MM]",
     "the time of day, or a range that passes in --duration (the path's, or 15:30)", parse_time,
     FIELD(Arguments, draw), .max = 59},
    {"date", "YYYY-MM-DD", "the day, for the real sun (on a map 1 May, or 1 November in the south)",
     parse_date, DRAW(settings.date), .min = FIRST_YEAR, .max = LAST_YEAR},
    {"zone", "ZONE", "whose clock --time is on a map: +02:00, Europe/Helsinki (solar time)",
     parse_zone, DRAW(settings.zone), .max = MOST_HOURS_AHEAD},
    {"duration", "SECONDS", "the length of the whole film (the path's; 20 for a place; or 10)",
     parse_real, DRAW(motion.duration), .min = 0.001, .max = 1e9},
    {0},
};

const Option DRAW_OPTIONS[] = {
    {"merge", "LEVEL", "how far wall segments are merged (the most that --batch allows)",
     parse_words, DRAW(merges), WORDS(MERGE_NAMES)},
    {"batch", "MODE", "what one draw call covers (building; instanced for a model)", parse_words,
     DRAW(batches), WORDS(BATCH_NAMES)},
    {"detail", "LEVEL", "how much of each building is drawn (auto)", parse_words, DRAW(details),
     WORDS(DETAIL_NAMES)},
    {"cull", "MODE", "how hidden buildings are skipped; hiz implies --batch indirect (occlusion)",
     parse_words, DRAW(culls), WORDS(CULL_NAMES)},
    {"state", "LEVEL", "what is set between draws (shared)", parse_words, DRAW(states),
     WORDS(STATE_NAMES)},
    {"sort", "ORDER", "draw the nearest first, or for the fewest changes of state (depth)",
     parse_words, DRAW(sorts), WORDS(SORT_NAMES)},
    {"upload", "METHOD", "how meshes reach the device (persistent)", parse_words, DRAW(uploads),
     WORDS(UPLOAD_NAMES)},
    {"chunk", "N", "a chunk's side in cells, which implies --batch chunk (64)", parse_ints,
     DRAW(chunks), .min = 1, .max = MAX_CHUNK_CELLS},
    {"regen", "WHEN", "take the next seed never, every frame, or every so many seconds (off)",
     parse_regen, DRAW(regen), .min = 0.001, .max = 1e6, WORDS(REGEN_NAMES)},
    {"resolution", "WxH", "the picture's size in pixels (1280x720)", parse_resolution,
     DRAW(settings), .min = 1, .max = MAX_RESOLUTION_IN_PARTS},
    {"scale", "F", "draw the city at this share of the resolution (auto in view, else 1)",
     parse_scale, FIELD(Arguments, draw), .min = MIN_SCALE, .max = 1, WORDS(SCALE_NAMES)},
    {"quality", "LEVEL",
     "medium adds shadows and effects, high multisampling (auto: low on a software renderer)",
     parse_word, DRAW(settings.quality), WORDS(QUALITY_NAMES)},
    {"shade", "MODE", "lit, white on black, a colour for each draw, or edges (lit)", parse_word,
     DRAW(settings.shade), WORDS(SHADE_NAMES)},
    {"haze", "F", "how thick the air is: 0 is clear, and 10 a mist (1)", parse_real,
     DRAW(settings.haze), .max = 1000},
    {"traffic", "DENSITY", "how busy the roads are (0.5; 0 on the grid, and in bench and stress)",
     parse_real, DRAW(settings.traffic), .max = 1},
    {"traffic-time", "SECONDS", "how long the traffic has been moving at the first frame (0)",
     parse_real, DRAW(settings.traffic_time), .max = 1e9},
    {"textures", "DIR", "your own images, named after the materials that they replace", parse_file,
     DRAW(textures)},
    {"cutaway", "STOREY", "hide all above this storey; 0 is the ground floor", parse_int,
     DRAW(settings.cutaway), .max = MAX_FLOORS - 1},
    {"before", NULL, "show the place without your buildings, additions and corrections",
     parse_switch, DRAW(settings.before)},
    {"highlight", NULL, "tint those", parse_switch, DRAW(settings.highlight)},
    {"animate", "HOW", "how a new city appears (rise in view, else none)", parse_word,
     DRAW(settings.animate), WORDS(ANIMATE_NAMES)},
    {"ease", "CURVE", "the shape of that motion (smooth)", parse_word, DRAW(settings.ease),
     WORDS(EASE_NAMES)},
    {"max-memory", "SIZE", "refuse work that needs more, such as 2G (a share of the machine's)",
     parse_bytes, DRAW(settings.max_memory), .max = 0x1p50},
    {0},
};

DrawOptions draw_options_default(void) {
    return (DrawOptions){
        .settings = draw_settings_default(),
        .motion = {.kind = MOTION_TOUR, .fov = DEFAULT_FOV},
    };
}

Strategy usual_strategy(const Arguments *arguments) {
    return arguments->model_path ? MODEL_STRATEGY : draw_settings_default().strategy;
}

double usual_traffic(const Arguments *arguments) {
    bool grid = arguments->city.layout == LAYOUT_GRID && !arguments->city_file.link.options.path;
    return grid ? 0 : USUAL_TRAFFIC;
}

void choose_traffic(Arguments *arguments) {
    if (!arguments->command->compares && !arguments_given(arguments, "traffic")) {
        arguments->draw.settings.traffic = usual_traffic(arguments);
    }
}

bool sun_options_finish(const Arguments *arguments, Error *error) {
    const DrawSettings *settings = &arguments->draw.settings;
    bool on_earth = arguments->city_file.link.options.path != NULL;
    if (settings->zone.name && !on_earth) {
        return fail(error, STATUS_BAD_INPUT,
                    "--zone needs a map, as a generated city has no longitude; leave it out for "
                    "solar time");
    }
    if (settings->date.year != 0 && settings->zone.name) {
        double ahead = zone_hours_ahead(&settings->zone, settings->date, settings->hour);
        tell_user("times on %s are clock time, UTC%c%s", date_text(settings->date).text,
                  ahead < 0 ? '-' : '+', day_time_text(fabs(ahead)).text);
    } else if (settings->date.year != 0) {
        tell_user("times on %s are solar time, with the sun highest at 12:00%s",
                  date_text(settings->date).text, on_earth ? "; --zone gives clock time" : "");
    }
    return true;
}

static Batch implied_batch(const DrawOptions *draw) {
    for (int i = 0; i < draw->culls.count; i++) {
        if (draw->culls.items[i] == CULL_HIZ) {
            return BATCH_INDIRECT;
        }
    }
    // A model's default draws all at once, which leaves no room for state between draws.
    return draw->chunks.count                          ? BATCH_CHUNK
           : draw->states.count || draw->uploads.count ? BATCH_BUILDING
                                                       : draw->settings.strategy.batch;
}

bool draw_options_finish(DrawOptions *draw, bool has_others, Error *error) {
    memory_set_limit(memory_budget(&draw->settings));
    Strategy *strategy = &draw->settings.strategy;
    int highest = (int)strategy->merge;
    for (int i = 0; i < draw->batches.count; i++) {
        highest = min_int(highest, (int)batch_highest_merge((Batch)draw->batches.items[i]));
    }
    strategy->merge = (Merge)first_or(&draw->merges, highest);
    strategy->batch = (Batch)first_or(&draw->batches, (int)implied_batch(draw));
    strategy->detail = (Detail)first_or(&draw->details, (int)strategy->detail);
    strategy->cull = (Cull)first_or(&draw->culls, (int)strategy->cull);
    strategy->state = (DrawState)first_or(&draw->states, (int)strategy->state);
    strategy->sort = (DrawSort)first_or(&draw->sorts, (int)strategy->sort);
    strategy->upload = (UploadMethod)first_or(&draw->uploads, (int)strategy->upload);
    strategy->chunk = first_or(&draw->chunks, strategy->chunk);
    return has_others || strategy_check(strategy, error);
}
