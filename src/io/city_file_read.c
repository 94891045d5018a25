#include "base/numbers.h"
#include "io/city_file.h"
#include "io/json_read.h"
#include "io/plan_text.h"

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

static bool read_options(const JsonNode *city, CityOptions *options, Error *error) {
    static const char *const keys[] = {"size",   "seed",  "district", "avenue", "road",   "lot",
                                       "floors", "rooms", "windows",  "empty",  "threads"};
    JsonNode seed = json_member(city, "seed"), windows = json_member(city, "windows");
    JsonNode empty = json_member(city, "empty");
    int64_t seed_value = options->seed;
    double share = (double)options->windows_ppm / PPM;
    int threads; // belongs to a machine rather than to a city, so it is checked but not used
    bool valid =
        json_read_object(city, keys, COUNT_OF(keys), error) &&
        read_pair(city, "size", MAX_MAP_CELLS, &options->width, &options->depth, error) &&
        (!seed.json || json_read_whole(&seed, 0, UINT32_MAX, &seed_value, error)) &&
        read_optional_int(city, "district", 0, MAX_DISTRICT_CELLS, &options->district, error) &&
        read_optional_int(city, "avenue", 0, MAX_MAP_CELLS, &options->avenue, error) &&
        read_optional_int(city, "road", 1, MAX_ROAD, &options->road, error) &&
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

static bool read_look(const JsonNode *building, Entry *entry, Error *error) {
    const char *styles[STYLE_COUNT], *colours[COLOUR_COUNT];
    style_names(styles);
    colour_names(colours);
    JsonNode style = json_member(building, "style"), colour = json_member(building, "colour");
    JsonNode roof = json_member(building, "roof");
    int style_index = 0, colour_index = 0, order = 0;
    bool valid =
        (!style.json || json_read_word(&style, styles, STYLE_COUNT, &style_index, error)) &&
        (!colour.json || json_read_word(&colour, colours, COLOUR_COUNT, &colour_index, error)) &&
        (!roof.json || entry->plan.floors == 0 || read_roof(&roof, entry, error)) &&
        read_optional_int(building, "order", 0, UINT8_MAX, &order, error);
    entry->look.style = (uint8_t)style_index;
    entry->look.colour = (uint8_t)colour_index;
    entry->order = (uint8_t)order;
    return valid;
}

static bool read_entry(const JsonNode *building, Entry *entry, Error *error) {
    static const char *const keys[] = {"x", "z", "storeys", "style", "colour", "roof", "order"};
    JsonNode x = json_member(building, "x"), z = json_member(building, "z");
    JsonNode storeys = json_member(building, "storeys");
    return json_read_object(building, keys, COUNT_OF(keys), error) &&
           json_read_int(&x, 0, MAX_MAP_CELLS - 1, &entry->x, error) &&
           json_read_int(&z, 0, MAX_MAP_CELLS - 1, &entry->z, error) &&
           read_plan(&storeys, &entry->plan, error) && read_look(building, entry, error);
}

static bool read_entries(const JsonNode *buildings, CityFile *file, Error *error) {
    size_t count;
    bool valid = json_read_array(buildings, &count, error);
    for (size_t i = 0; valid && i < count; i++) {
        JsonNode building = json_item(buildings, i);
        valid = (array_push(&file->entries, (Entry){0}) || fail_memory(error)) &&
                read_entry(&building, &file->entries.items[i], error);
        json_object_clear(building.json); // so that the plans reuse the text's memory
    }
    return valid;
}

bool city_file_read(const char *path, CityFile *file, Error *error) {
    static const char *const keys[] = {"format", "generator", "city", "buildings"};
    *file = (CityFile){.path = path, .options = city_options_default()};
    JsonNode root;
    if (!json_read_file(path, &root, error)) {
        return false;
    }
    JsonNode city = json_member(&root, "city"), buildings = json_member(&root, "buildings");
    bool valid = json_read_version(&root, "format", CITY_FILE_FORMAT, error) &&
                 json_read_version(&root, "generator", GENERATOR_VERSION, error) &&
                 json_read_object(&root, keys, COUNT_OF(keys), error) &&
                 (!city.json || read_options(&city, &file->options, error)) &&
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
}

static bool store_once(City *city, const Entry *entry, Error *error) {
    const Entry *earlier = city_find_entry(city, entry->x, entry->z);
    if (!earlier || earlier->plan.floors == 0) {
        return city_store(city, entry, error);
    }
    // A removal adds nothing to a building at its corner, which displaces the same.
    return entry->plan.floors == 0 ||
           fail(error, STATUS_BAD_INPUT, "the building at %d,%d overlaps an earlier one there",
                entry->x, entry->z);
}

City *city_file_create(const CityFile *file, const CityOptions *options, Error *error) {
    City *city = city_create(options, error);
    for (size_t i = 0; city && i < file->entries.count; i++) {
        Error reason;
        if (!store_once(city, &file->entries.items[i], &reason)) {
            if (reason.out_of_memory) {
                fail_memory(error);
            } else {
                error_set(error, reason.status, "%s: buildings[%zu]: %s", file->path, i,
                          reason.message);
            }
            city_destroy(city);
            return NULL;
        }
    }
    return city;
}

City *city_file_load(const char *path, Error *error) {
    CityFile file;
    if (!city_file_read(path, &file, error)) {
        return NULL;
    }
    City *city = city_file_create(&file, &file.options, error);
    city_file_free(&file);
    return city;
}
