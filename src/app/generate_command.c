#include "app/command.h"
#include "base/system/files.h"

#include "app/session.h"
#include "base/clock.h"
#include "base/interrupt.h"
#include "base/output.h"
#include "base/text.h"
#include "building/interior.h"
#include "city/raycast.h"
#include "io/lots.h"
#include "io/plan_text.h"
#include "map/footprints_file.h"
#include "map/id_index.h"

#include <inttypes.h>

// In the order that they are written.
typedef enum Product {
    MATCHES,
    PLAN,
    LOTS,
    MAP,
    FOOTPRINTS,
    CITY_FILE,
    TIMING,
    PRODUCT_COUNT
} Product;

typedef struct GenerateOptions {
    const char *paths[PRODUCT_COUNT]; // NULL for those not asked for
    const char *sought;
    const char *plan_of; // a cell or an id
    bool bake;
} GenerateOptions;

typedef struct GenerateJob {
    const GenerateOptions *options;
    City *city;
    Pool *pool;
} GenerateJob;

// All the parts of the building that has this id, or else stands on this cell.
static bool find_planned(const GenerateJob *job, BuildingList *parts, Error *error) {
    static const Option CELL = {"plan", .max = MAX_CITY_CELLS - 1};
    const char *name = job->options->plan_of;
    int cell[2];
    Building building;
    Error ignored;
    if (!city_buildings_with_id(job->city, name, parts)) {
        return fail_memory(error);
    }
    if (parts->count > 0) {
        return true;
    }
    if (!parse_cell(&CELL, name, cell, &ignored)) {
        return fail(error, STATUS_BAD_INPUT,
                    "--plan '%.200s': give X,Z in cells, or a mapped building's id; --footprints "
                    "lists those",
                    name);
    }
    if (city_building_named(job->city, cell[0], cell[1], &building)) {
        return city_buildings_with_id(job->city, city_about_building(job->city, &building).id.text,
                                      parts) ||
               fail_memory(error);
    }
    const CityOptions *map = city_options(job->city);
    bool in_city = cell[0] < map->width && cell[1] < map->depth;
    if (in_city && !city_tile(job->city, cell[0] / TILE_CELLS, cell[1] / TILE_CELLS)) {
        return fail_memory(error);
    }
    return fail(error, STATUS_BAD_INPUT,
                "--plan %d,%d: no building stands on that cell; --lots - lists their corners",
                cell[0], cell[1]);
}

static bool write_interiors(const GenerateJob *job, const Interior *parts, size_t count, FILE *file,
                            Error *error) {
    MappedBuilding about = city_about_building(job->city, &parts->building);
    int storeys = 0;
    for (size_t i = 0; i < count; i++) {
        storeys += parts[i].storeys;
    }
    if (storeys == 0) {
        return fail(
            error, STATUS_BAD_INPUT,
            "--plan: %.200s has no rooms, being a canopy, a chimney or the like, or too small",
            about.id.text);
    }
    if (ends_with(job->options->paths[PLAN], ".svg")) {
        return plan_svg_write(file, parts, count, about.id.text, error);
    }
    if (parts->building.footprint) {
        return fail(
            error, STATUS_BAD_INPUT,
            "--plan: a mapped building's rooms follow no grid, and so have no text; add -o F.svg");
    }
    plan_text_write(file, &parts->plan);
    return true;
}

static bool write_plan(const GenerateJob *job, FILE *file, Error *error) {
    BuildingList parts = {0};
    bool found = find_planned(job, &parts, error);
    Interior *interiors = found ? calloc(parts.count + 1, sizeof *interiors) : NULL;
    bool made = interiors != NULL;
    for (size_t i = 0; made && i < parts.count; i++) {
        made = city_interior(job->city, &parts.items[i], &interiors[i]);
    }
    bool written = made ? write_interiors(job, interiors, parts.count, file, error)
                        : found && fail_memory(error);
    for (size_t i = 0; interiors && i < parts.count; i++) {
        interior_free(&interiors[i]);
    }
    free(interiors);
    array_free(&parts);
    return written;
}

// Names have no tabs in them. Finding none fails as it would for a camera, with the nearest.
static bool write_matches(const GenerateJob *job, FILE *file, Error *error) {
    enum { MOST_MATCHES = 1000 };
    const Map *map = city_map(job->city);
    const char *text = job->options->sought;
    PlaceList found = {0};
    bool listed = map_find_places(map, text, MOST_MATCHES + 1, &found) || fail_memory(error);
    if (listed && found.count == 0 && !map_place_named(map, text, &(Place){0}, error)) {
        listed = fail(error, error->status, "--find '%.80s': %s", text, error->message);
    }
    for (size_t i = 0; listed && i < min_size(found.count, MOST_MATCHES); i++) {
        const Place *place = &found.items[i];
        LonLat position = unproject(&map->projection, place->at);
        fprintf(file, "%s\t%.6f,%.6f\t%s\t%s\t%s\n", place->id.text, position.lat, position.lon,
                place->text.kind, place->text.name, place->text.address);
    }
    if (found.count > MOST_MATCHES) {
        tell_user("these are the best %d; more words find fewer", MOST_MATCHES);
    }
    array_free(&found);
    return listed;
}

static bool time_layout(const GenerateJob *job, CityCensus *census, double *ms, Error *error) {
    double started = clock_ms();
    bool done = city_census(job->city, job->pool, census, error);
    *ms = clock_ms() - started;
    return done;
}

static bool write_timing(const GenerateJob *job, FILE *file, Error *error) {
    CityCensus census;
    double ms;
    if (!time_layout(job, &census, &ms, error)) {
        return false;
    }
    const CityOptions *city = city_options(job->city);
    fprintf(file,
            "{\"city\": {\"seed\": %" PRIu32 ", \"size\": [%d, %d], \"buildings\": %" PRIu64
            ", \"digest\": \"%016" PRIx64 "\"}, \"ms\": {\"layout\": %.6f}",
            city->seed, city->width, city->depth, census.buildings, census.digest, ms);
    const Map *map = city_map(job->city);
    if (map) {
        fprintf(file,
                ", \"map\": {\"parts\": %" PRIu64 ", \"guessed_heights\": %" PRIu64
                ", \"repaired\": %" PRIu64 ", \"skipped\": %" PRIu64 ", \"left_out\": %" PRIu64 "}",
                map->counts.parts, map->counts.guessed_heights, map->counts.repaired,
                map->counts.skipped, map->counts.left_out);
    }
    fputs("}\n", file);
    return true;
}

static bool print_summary(const GenerateJob *job, Error *error) {
    CityCensus census;
    double ms;
    if (!time_layout(job, &census, &ms, error)) {
        return false;
    }
    const CityOptions *city = city_options(job->city);
    printf("%dx%d cells, seed %" PRIu32 ": %" PRIu64 " building%s laid out in %.3f ms, digest "
           "%016" PRIx64 "\n",
           city->width, city->depth, city->seed, census.buildings, PLURAL(census.buildings), ms,
           census.digest);
    return true;
}

static bool write_product(const GenerateJob *job, Product product, FILE *file, Error *error) {
    switch (product) {
    case MATCHES:
        return write_matches(job, file, error);
    case PLAN:
        return write_plan(job, file, error);
    case LOTS:
        return lots_csv_write(file, job->city, job->pool, error);
    case MAP:
        return ends_with(job->options->paths[MAP], ".png")
                   ? lots_png_write(file, job->city, job->pool, error)
                   : lots_text_write(file, job->city, job->pool, error);
    case FOOTPRINTS:
        return footprints_write(file, city_map(job->city), city_options(job->city)->seed, error);
    default:
        return write_timing(job, file, error);
    }
}

static bool save_product(const GenerateJob *job, Product product, Error *error) {
    const char *path = job->options->paths[product];
    if (product == CITY_FILE) {
        return job->options->bake ? city_file_bake(path, job->city, job->pool, error)
                                  : city_file_save(path, job->city, error);
    }
    Output output;
    return output_open(&output, path, error) &&
           output_finish(&output, write_product(job, product, output.file, error), error);
}

static bool save_all(const GenerateJob *job, Error *error) {
    bool any = false;
    for (Product product = 0; product < PRODUCT_COUNT; product++) {
        if (job->options->paths[product]) {
            any = true;
            if (!keep_going(error) || !save_product(job, product, error)) {
                return false;
            }
        }
    }
    return any || print_summary(job, error);
}

// -o is the plan's where its name says so, and otherwise the city file's.
static bool share_out_output(GenerateOptions *options, bool plan, Error *error) {
    const char *output = options->paths[CITY_FILE];
    bool drawing = output && ends_with(output, ".svg");
    bool text = output && (ends_with(output, ".txt") || strcmp(output, "-") == 0);
    if (plan && (drawing || text)) {
        options->paths[PLAN] = output;
        options->paths[CITY_FILE] = NULL;
    } else if (plan) {
        options->paths[PLAN] = "-";
    } else if (drawing) {
        return fail(error, STATUS_BAD_INPUT, "-o F.svg draws one building: add --plan X,Z");
    }
    return !options->bake || options->paths[CITY_FILE] ||
           fail(error, STATUS_BAD_INPUT, "--bake needs -o CITY.json");
}

// A name without an extension, such as "-" or /dev/stdout, takes the usual format.
static bool named_as(const char *path, const char *extension) {
    const char *dot = path ? strrchr(base_name(path), '.') : NULL;
    return !dot || ends_with(path, extension);
}

static bool check_paths(const char *const paths[PRODUCT_COUNT], Error *error) {
    if (!named_as(paths[MAP], ".txt") && !named_as(paths[MAP], ".png")) {
        return fail(error, STATUS_BAD_INPUT, "--map '%.200s': use F.png, F.txt or -", paths[MAP]);
    }
    if (!named_as(paths[CITY_FILE], ".json")) {
        return fail(error, STATUS_BAD_INPUT, "-o '%.200s': use CITY.json, or F.svg with --plan",
                    paths[CITY_FILE]);
    }
    return true;
}

static bool list_outputs(Arguments *arguments, RunFiles *files, Error *error) {
    static const char *const ROLES[PRODUCT_COUNT] = {"--find",       "--plan", "--lots", "--map",
                                                     "--footprints", "-o",     "--json"};
    GenerateOptions *options = arguments->own;
    options->sought = arguments_given(arguments, "find");
    options->paths[MATCHES] = options->sought ? "-" : NULL;
    if (options->sought && !arguments->city_file.link.options.path) {
        return fail(error, STATUS_BAD_INPUT, "--find is for maps; a generated city has no names");
    }
    if (!share_out_output(options, arguments_given(arguments, "plan") != NULL, error)) {
        return false;
    }
    for (Product product = 0; product < PRODUCT_COUNT; product++) {
        run_files_add(files, product == CITY_FILE ? FILE_SAVED_CITY : FILE_WRITTEN, ROLES[product],
                      options->paths[product]);
    }
    if (options->paths[FOOTPRINTS] && !arguments->city_file.link.options.path) {
        return fail(error, STATUS_BAD_INPUT,
                    "--footprints is for maps; --lots lists the lots of a generated city");
    }
    if (options->bake && arguments->city_file.link.options.path) {
        return fail(
            error, STATUS_BAD_INPUT,
            "--bake: mapped buildings have no plans to write; --footprints writes their outlines");
    }
    return check_paths(options->paths, error);
}

static bool run(Arguments *arguments, Error *error) {
    const GenerateOptions *options = arguments->own;
    Session session = {0};
    bool done = (!options->paths[MAP] || map_check_size(&arguments->city, error)) &&
                session_open(&session, arguments, error) &&
                save_all(&(GenerateJob){options, session.city, session.pool}, error);
    session_close(&session);
    return done;
}

static const Option OPTIONS[] = {
    {"lots", "F.csv", "list every lot as x,z,width,depth,floors", parse_file,
     FIELD(GenerateOptions, paths[LOTS])},
    {"map", "F.png|F.txt|-", "a pixel or a character for each cell", parse_file,
     FIELD(GenerateOptions, paths[MAP])},
    {"footprints", "F.geojson", "write the outlines of a real map, as they are placed", parse_file,
     FIELD(GenerateOptions, paths[FOOTPRINTS])},
    {"find", "TEXT", "list the places of a real map that have these words", FREE_TEXT},
    {"plan", "X,Z|ID", "the storeys of the building on this cell, or with this id", parse_file,
     FIELD(GenerateOptions, plan_of)},
    {"output", "FILE", "CITY.json for the city file, or F.svg to draw the --plan", parse_file,
     FIELD(GenerateOptions, paths[CITY_FILE]), .letter = 'o'},
    {"bake", NULL, "write every building into the city file", parse_switch,
     FIELD(GenerateOptions, bake)},
    {"json", "F", "lay out the whole map, and write its count, digest and time", parse_file,
     FIELD(GenerateOptions, paths[TIMING])},
    {0},
};

static const Example EXAMPLES[] = {
    {"generate --size 60 --map -", "a small map, in the terminal"},
    {"generate --size 2000 --lots lots.csv --map map.png", "every lot, as a table and a picture"},
    {"generate --plan 2,2 -o plan.svg", "the rooms of the first building"},
    {"generate town.osm.pbf --footprints f.geojson",
     "the buildings of a real map, with their heights"},
    {"generate town.osm.pbf --find church", "places that --look-at and --at can take"},
    {"generate --size 100 --bake -o city.json", "a city file with every building, to edit"},
    {0},
};

const Command GENERATE_COMMAND = {
    .name = "generate",
    .summary = "lay out a city; write its lots, map, plans or city file",
    .usage = "[CITY.json|MAP] [OPTIONS]",
    .description = "Lays out a city, without GL, and writes any number of the files below; - is "
                   "standard output. With none, it prints how many buildings there are and how "
                   "long the layout took.",
    .examples = EXAMPLES,
    .makes_city = true,
    .options = OPTIONS,
    .own_size = sizeof(GenerateOptions),
    .list_outputs = list_outputs,
    .run = run,
};
