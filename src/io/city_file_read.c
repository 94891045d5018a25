#include "base/memory.h"
#include "base/numbers.h"
#include "city/model_city.h"
#include "io/city_file.h"
#include "io/json_read.h"
#include "io/plan_text.h"
#include "map/formats.h"
#include "map/map_city.h"

#include <ctype.h>
#include <math.h>

static bool read_optional_int(const JsonNode *object, const char *key, int min, int max, int *value,
                              Error *error) {
    JsonNode node = json_member(object, key);
    return !node.json || json_read_int(&node, min, max, value, error);
}

// Two numbers from 1 up, or one that stands for both.
static bool read_pair(const JsonNode *object, const char *key, int max, int *first, int *second,
                      Error *error) {
    JsonNode node = json_member(object, key);
    if (!node.json) {
        return true;
    }
    bool single = json_is_number(node.json);
    if (!single && json_array_size(node.json) != 2) {
        return json_expected(&node, "a number or a list of two, such as [4, 12]", error);
    }
    JsonNode a = single ? node : json_item(&node, 0), b = single ? node : json_item(&node, 1);
    return json_read_int(&a, 1, max, first, error) && json_read_int(&b, 1, max, second, error);
}

static bool read_range(const JsonNode *object, const char *key, int max, Range *range,
                       Error *error) {
    return read_pair(object, key, max, &range->min, &range->max, error);
}

// What a file means by leaving an option out. These never change,
// whatever becomes of the program's own defaults.
static CityOptions file_defaults(int generator, CityLayout layout) {
    bool metro = layout == LAYOUT_METRO;
    return (CityOptions){.width = 500,
                         .depth = 500,
                         .seed = 1,
                         .district = 100,
                         .avenue = 4,
                         .road = 2,
                         .lot = {1, metro ? 24 : 19},
                         .floors = {1, metro ? 80 : 19},
                         .rooms = {2, 12},
                         .windows_ppm = metro ? 800000 : 500000,
                         .generator = generator,
                         .layout = layout};
}

static bool read_layout(const JsonNode *city, CityOptions *options, Error *error) {
    JsonNode node = json_member(city, "layout");
    int layout = LAYOUT_GRID;
    if (node.json && !json_read_word(&node, LAYOUT_NAMES, LAYOUT_COUNT, &layout, error)) {
        return false;
    }
    *options = file_defaults(options->generator, (CityLayout)layout);
    return true;
}

static bool read_options(const JsonNode *city, CityOptions *options, Error *error) {
    static const char *const keys[] = {"size",    "seed",   "district", "avenue",  "road",
                                       "lot",     "floors", "rooms",    "windows", "empty",
                                       "threads", "layout", "hills"};
    if (!read_layout(city, options, error)) {
        return false;
    }
    JsonNode seed = json_member(city, "seed"), windows = json_member(city, "windows");
    JsonNode empty = json_member(city, "empty");
    int64_t seed_value = options->seed;
    double share = (double)options->windows_ppm / PPM;
    int threads; // belongs to a machine rather than to a city, so it is checked but not used
    bool valid =
        json_read_object(city, keys, COUNT_OF(keys), error) &&
        read_pair(city, "size", MAX_CITY_CELLS, &options->width, &options->depth, error) &&
        (!seed.json || json_read_whole(&seed, 0, UINT32_MAX, &seed_value, error)) &&
        read_optional_int(city, "district", 0, MAX_DISTRICT_CELLS, &options->district, error) &&
        read_optional_int(city, "avenue", 0, MAX_CITY_CELLS, &options->avenue, error) &&
        read_optional_int(city, "road", 1, MAX_ROAD, &options->road, error) &&
        read_optional_int(city, "hills", 0, MAX_HILLS, &options->hills, error) &&
        read_range(city, "lot", MAX_LOT_CELLS, &options->lot, error) &&
        read_range(city, "floors", MAX_FLOORS, &options->floors, error) &&
        read_range(city, "rooms", MAX_ROOMS, &options->rooms, error) &&
        (!windows.json || json_read_real(&windows, 0, 1, &share, error)) &&
        (!empty.json || json_read_bool(&empty, &options->empty, error)) &&
        read_optional_int(city, "threads", 1, MAX_THREADS, &threads, error);
    if (!valid) {
        return false;
    }
    options->seed = (uint32_t)seed_value;
    options->windows_ppm = (int)lround(share * PPM);
    Error reason;
    return city_options_check(options, &reason) ||
           fail(error, STATUS_BAD_INPUT, "%s: city.%s", city->parent->key, reason.message);
}

// Widens the plan's sides to hold this storey.
static bool measure_storey(const JsonNode *storey, int *width, int *depth, Error *error) {
    size_t rows;
    if (!json_read_array(storey, &rows, error)) {
        return false;
    }
    if (rows % 2 == 0 || rows > MAX_PLAN_ROW) {
        return json_fail(storey, error,
                         "has %zu rows, but a storey has an odd number up to %d: edges, then cells "
                         "and edges in turn",
                         rows, MAX_PLAN_ROW);
    }
    *depth = max_int(*depth, (int)rows / 2);
    for (size_t i = 0; i < rows; i++) {
        JsonNode row = json_item(storey, i);
        if (!json_is_string(row.json)) {
            return json_expected(&row, "a row of the plan in quotes", error);
        }
        size_t cells = plan_row_width(json_string_value(row.json));
        if (cells > MAX_LOT_CELLS) {
            return json_fail(&row, error, "is %zu cells wide, but the limit is %d", cells,
                             MAX_LOT_CELLS);
        }
        *width = max_int(*width, (int)cells);
    }
    return true;
}

static bool parse_storey(const JsonNode *storey, Plan *plan, Error *error) {
    for (size_t i = 0; i < json_array_size(storey->json); i++) {
        JsonNode row = json_item(storey, i);
        Error reason;
        if (!plan_row_parse(plan, (int)storey->index, (int)i, json_string_value(row.json),
                            &reason)) {
            return json_fail(&row, error, "%s", reason.message);
        }
    }
    return true;
}

static bool read_plan(const JsonNode *storeys, Plan *plan, Error *error) {
    size_t floors;
    if (!json_read_array(storeys, &floors, error)) {
        return false;
    }
    if (floors > MAX_FLOORS) {
        return json_fail(storeys, error, "has %zu storeys, but the limit is %d", floors,
                         MAX_FLOORS);
    }
    int width = 0, depth = 0;
    bool valid = true;
    for (size_t i = 0; valid && i < floors; i++) {
        JsonNode storey = json_item(storeys, i);
        valid = measure_storey(&storey, &width, &depth, error);
    }
    if (valid && floors > 0 && min_int(width, depth) == 0) {
        return json_fail(storeys, error, "too small: one cell takes 3 rows of 3 characters");
    }
    valid = valid && (plan_reset(plan, width, depth, (int)floors) || fail_memory(error));
    for (size_t i = 0; valid && i < floors; i++) {
        JsonNode storey = json_item(storeys, i);
        valid = parse_storey(&storey, plan, error);
    }
    return valid;
}

// As [x, z, width, depth], in cells from the building's corner.
static bool read_roof(const JsonNode *roof, Entry *entry, Error *error) {
    if (json_array_size(roof->json) != 4) {
        return json_expected(roof, "[x, z, width, depth]", error);
    }
    JsonNode items[] = {json_item(roof, 0), json_item(roof, 1), json_item(roof, 2),
                        json_item(roof, 3)};
    int x, z, width, depth;
    if (!json_read_int(&items[0], 0, entry->plan.width - 1, &x, error) ||
        !json_read_int(&items[1], 0, entry->plan.depth - 1, &z, error) ||
        !json_read_int(&items[2], 1, entry->plan.width - x, &width, error) ||
        !json_read_int(&items[3], 1, entry->plan.depth - z, &depth, error)) {
        return false;
    }
    entry->look.roof =
        (RoofStructure){(uint8_t)x, (uint8_t)z, (uint8_t)(x + width), (uint8_t)(z + depth)};
    return true;
}

static bool read_choice(const JsonNode *building, const char *key, const char *const *words,
                        size_t count, uint8_t *choice, Error *error) {
    JsonNode node = json_member(building, key);
    int index = 0;
    bool valid = !node.json || json_read_word(&node, words, count, &index, error);
    *choice = (uint8_t)index;
    return valid;
}

static bool read_look(const JsonNode *building, Entry *entry, Error *error) {
    static const char *const orientations[] = {"along", "across"};
    const char *styles[STYLE_COUNT], *colours[COLOUR_COUNT];
    style_names(styles);
    colour_names(colours);
    Look *look = &entry->look;
    JsonNode roof = json_member(building, "roof"), ornate = json_member(building, "ornate");
    JsonNode furnished = json_member(building, "furnished");
    int order = 0;
    uint8_t across = 0, use = USE_UNKNOWN;
    bool is_ornate = false, is_furnished = false;
    bool valid = read_choice(building, "style", styles, STYLE_COUNT, &look->style, error) &&
                 read_choice(building, "colour", colours, COLOUR_COUNT, &look->colour, error) &&
                 read_choice(building, "roof_shape", ROOF_SHAPE_NAMES, PLAN_ROOF_SHAPES,
                             &look->roof_shape, error) &&
                 read_choice(building, "roof_orientation", orientations, 2, &across, error) &&
                 read_choice(building, "crown", CROWN_NAMES, CROWN_COUNT, &look->crown, error) &&
                 (!ornate.json || json_read_bool(&ornate, &is_ornate, error)) &&
                 (!furnished.json || json_read_bool(&furnished, &is_furnished, error)) &&
                 read_choice(building, "use", USE_NAMES, USE_COUNT, &use, error) &&
                 (!roof.json || entry->plan.floors == 0 || read_roof(&roof, entry, error)) &&
                 read_optional_int(building, "order", 0, UINT8_MAX, &order, error);
    look->ridge_across = across;
    look->ornate = is_ornate;
    look->furnished = is_furnished;
    look->use = use & 0x3FU;
    entry->order = (uint8_t)order;
    JsonNode crown = json_member(building, "crown");
    return valid && (!crown.json || roof.json ||
                     json_fail(&crown, error,
                               "needs \"roof\": [x, z, width, depth], the cells "
                               "that it stands on"));
}

static bool read_shift(const JsonNode *shift, Entry *entry, Error *error) {
    if (json_array_size(shift->json) != 2) {
        return json_expected(shift, "[x, z] in metres", error);
    }
    JsonNode items[] = {json_item(shift, 0), json_item(shift, 1)};
    double x, z;
    if (!json_read_real(&items[0], -CELL_METRES, CELL_METRES, &x, error) ||
        !json_read_real(&items[1], -CELL_METRES, CELL_METRES, &z, error)) {
        return false;
    }
    entry->shift = (Shift){(int16_t)lround(x * 100), (int16_t)lround(z * 100)};
    return true;
}

static bool read_entry(const JsonNode *building, Entry *entry, Error *error) {
    enum { MAX_DEGREES = 3600 };
    static const char *const keys[] = {
        "x",     "z",          "storeys",          "style", "colour", "roof",      "order", "angle",
        "shift", "roof_shape", "roof_orientation", "crown", "ornate", "furnished", "use"};
    JsonNode x = json_member(building, "x"), z = json_member(building, "z");
    JsonNode angle = json_member(building, "angle"), shift = json_member(building, "shift");
    JsonNode storeys = json_member(building, "storeys");
    return json_read_object(building, keys, COUNT_OF(keys), error) &&
           json_read_int(&x, 0, MAX_CITY_CELLS - 1, &entry->x, error) &&
           json_read_int(&z, 0, MAX_CITY_CELLS - 1, &entry->z, error) &&
           (!angle.json ||
            json_read_real(&angle, -MAX_DEGREES, MAX_DEGREES, &entry->angle, error)) &&
           (!shift.json || read_shift(&shift, entry, error)) &&
           read_plan(&storeys, &entry->plan, error) && read_look(building, entry, error);
}

// Posts may be drawn with any character, but one that means an opening was surely meant as one.
static void warn_of_stray_openings(const JsonNode *building, CityFile *file) {
    JsonNode storeys = json_member(building, "storeys");
    for (size_t level = 0; level < json_array_size(storeys.json); level++) {
        JsonNode storey = json_item(&storeys, level);
        for (size_t i = 0; i < json_array_size(storey.json); i += 2) {
            JsonNode row = json_item(&storey, i);
            char opening;
            int column = plan_row_stray_opening((int)i, json_string_value(row.json), &opening);
            bool door = column > 0 && tolower(opening) == 'd';
            if (column > 0 && (file->warnings++ == 0 || (door && !file->warns_of_door))) {
                file->warns_of_door = door;
                json_error_set(&row, &file->warning,
                               "column %d: '%c' is on a post between two walls, and is ignored; a "
                               "%s belongs on a cell's edge, such as column %d",
                               column, opening, door ? "door" : "window",
                               column > 1 ? column - 1 : 2);
            }
        }
    }
}

static bool read_entries(const JsonNode *buildings, CityFile *file, Error *error) {
    size_t count;
    bool valid = json_read_array(buildings, &count, error);
    MemoryWatch watch = {.name = file->path};
    for (size_t i = 0; valid && i < count; i++) {
        JsonNode building = json_item(buildings, i);
        valid = (array_push(&file->entries, (Entry){0}) || fail_memory(error)) &&
                read_entry(&building, &file->entries.items[i], error) &&
                memory_watch(&watch, array_bytes(&file->entries.items[i].plan.grid),
                             (double)(i + 1) / (double)count, error);
        if (valid) {
            warn_of_stray_openings(&building, file);
        }
        json_object_clear(building.json); // so that the plans reuse the text's memory
    }
    return valid;
}

static bool check_map_options(const JsonNode *city, Error *error) {
    static const char *const keys[] = {"seed", "threads"};
    return !city->json || json_read_object(city, keys, COUNT_OF(keys), error);
}

bool city_file_read(const char *path, CityFile *file, Error *error) {
    static const char *const keys[] = {"format", "generator", "map",
                                       "city",   "buildings", "additions"};
    *file = (CityFile){.path = path};
    if (map_file_recognised(path)) {
        file->options = city_options_default();
        file->link.options.path = path;
        return true;
    }
    JsonNode root;
    if (!json_read_file(path, &root, error)) {
        return false;
    }
    JsonNode city = json_member(&root, "city"), buildings = json_member(&root, "buildings");
    JsonNode map = json_member(&root, "map"), additions = json_member(&root, "additions");
    int generator = 1;
    bool valid = json_read_version(&root, "format", CITY_FILE_FORMAT, error) &&
                 json_read_version(&root, "generator", GENERATOR_VERSION, error) &&
                 read_optional_int(&root, "generator", 1, GENERATOR_VERSION, &generator, error);
    file->options = file_defaults(generator, LAYOUT_GRID);
    valid = valid && json_read_object(&root, keys, COUNT_OF(keys), error) &&
            (!map.json ||
             (map_link_read(&map, path, &file->link, error) && check_map_options(&city, error))) &&
            (!city.json || read_options(&city, &file->options, error)) &&
            (!additions.json || additions_read(&additions, path, &file->additions, error)) &&
            (!buildings.json || read_entries(&buildings, file, error));
    json_decref(root.json);
    if (!valid) {
        city_file_free(file);
    }
    return valid;
}

void city_file_free(CityFile *file) {
    for (size_t i = 0; i < file->entries.count; i++) {
        plan_free(&file->entries.items[i].plan);
    }
    array_free(&file->entries);
    additions_free(&file->additions);
    map_link_free(&file->link);
}

bool city_file_load_map(CityFile *file, Error *warning, Error *error) {
    *warning = (Error){.status = STATUS_OK};
    if (file->link.options.path && !map_link_load(&file->link, warning, error)) {
        return false;
    }
    for (size_t i = 0; i < file->entries.count; i++) {
        file->entries.items[i].x += file->link.moved_x;
        file->entries.items[i].z += file->link.moved_z;
    }
    file->options =
        file->link.map ? map_city_options(file->link.map, file->options.seed) : file->options;
    return true;
}

static bool store_once(City *city, const Entry *entry, Error *error) {
    const Entry *earlier = city_find_entry(city, entry->x, entry->z);
    if (!earlier || earlier->plan.floors == 0) {
        return city_store(city, entry, error);
    }
    // A removal adds nothing to a building at its corner, which displaces the same.
    if (entry->plan.floors == 0) {
        return true;
    }
    // It may stand in a notch at the other's corner.
    Entry renamed = *entry;
    if (!floors_meet(&entry->plan, entry_space(entry), &earlier->plan, entry_space(earlier)) &&
        city_free_corner(city, &renamed)) {
        return city_store(city, &renamed, error);
    }
    return fail(error, STATUS_BAD_INPUT, "the building at %d,%d overlaps an earlier one there",
                entry->x, entry->z);
}

CityProfile city_file_profile(const CityFile *file, const CityOptions *options) {
    return file->model      ? model_city_profile(&file->model->set, options)
           : file->link.map ? map_profile(file->link.map, options)
                            : generated_profile(options);
}

City *city_file_create(const CityFile *file, const CityOptions *options, Error *error) {
    if (file->model) {
        return model_city_create(&file->model->set, file->model->digest, options, error);
    }
    // Under the file's own seed, the city knows the buildings that were baked from it.
    CityOptions first = *options;
    first.seed = file->entries.count > 0 ? file->options.seed : options->seed;
    const MapLink *link = &file->link;
    City *city = link->map ? map_city_create(link->map, &first, error) : city_create(&first, error);
    MemoryWatch watch = {.name = file->path};
    for (size_t i = 0; city && i < file->entries.count; i++) {
        Error reason;
        const Entry *entry = &file->entries.items[i];
        if (!store_once(city, entry, &reason) ||
            !memory_watch(&watch, array_bytes(&entry->plan.grid), 0, &reason)) {
            if (reason.out_of_memory) {
                error_set(error, reason.status, "%s", reason.message);
                blame_memory(error);
            } else {
                error_set(error, reason.status, "%s: buildings[%zu]: %s", file->path, i,
                          reason.message);
            }
            city_destroy(city);
            return NULL;
        }
    }
    if (city && first.seed != options->seed) {
        city_reseed(city, options->seed);
    }
    if (city && !(map_link_apply(link, city, file->warner, error) &&
                  additions_open(&file->additions, city, file->warner, error))) {
        city_destroy(city);
        return NULL;
    }
    return city;
}

City *city_file_load(const char *path, Error *error) {
    CityFile file;
    if (!city_file_read(path, &file, error)) {
        return NULL;
    }
    Error warning;
    City *city = city_file_load_map(&file, &warning, error)
                     ? city_file_create(&file, &file.options, error)
                     : NULL;
    city_file_free(&file);
    return city;
}
