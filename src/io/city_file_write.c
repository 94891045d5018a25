// Written by hand, a row to a line, so that a plan reads as a picture and a bake can stream.
// No value needs escaping.
#include "base/output.h"
#include "city/edit.h"
#include "io/city_file.h"
#include "io/json_read.h"
#include "io/plan_text.h"
#include "map/map_city.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>

typedef struct Writer {
    Output output;
    size_t entries;
    // For baking.
    const City *city;
    Entry scratch;
    Error *error;
} Writer;

// With the fewest decimals, but at least one, and in whole numbers, which no locale changes.
static void write_decimal(FILE *file, int64_t scaled, int digits) {
    int64_t unit = 1;
    for (int i = 0; i < digits; i++) {
        unit *= 10;
    }
    int64_t size = scaled < 0 ? -scaled : scaled, fraction = size % unit;
    for (; digits > 1 && fraction % 10 == 0; digits--) {
        fraction /= 10;
    }
    fprintf(file, "%s%" PRId64 ".%0*" PRId64, scaled < 0 ? "-" : "", size / unit, digits, fraction);
}

static bool has_crown(const Look *look) {
    return look->crown != CROWN_PLANT && look->roof.x0 != look->roof.x1;
}

static void write_options(FILE *file, const CityOptions *options) {
    fprintf(file, "  \"city\": {\n    \"size\": [%d, %d], \"seed\": %" PRIu32 ",\n", options->width,
            options->depth, options->seed);
    if (options->layout != LAYOUT_GRID) {
        fprintf(file, "    \"layout\": \"%s\",\n", LAYOUT_NAMES[options->layout]);
    }
    if (options->hills > 0) {
        fprintf(file, "    \"hills\": %d,\n", options->hills);
    }
    fprintf(file, "    \"district\": %d, \"avenue\": %d, \"road\": %d,\n", options->district,
            options->avenue, options->road);
    fprintf(file, "    \"lot\": [%d, %d], \"floors\": [%d, %d], \"rooms\": [%d, %d],\n",
            options->lot.min, options->lot.max, options->floors.min, options->floors.max,
            options->rooms.min, options->rooms.max);
    fputs("    \"windows\": ", file);
    write_decimal(file, options->windows_ppm, 6);
    fprintf(file, ", \"empty\": %s\n  },\n", options->empty ? "true" : "false");
}

static bool begin_file(Writer *writer, const char *path, const City *city, Error *error) {
    const CityOptions *options = city_options(city);
    char *additions = additions_text(city, path, error);
    char *map = additions && city_map(city) ? map_link_text(city, path, error) : NULL;
    bool begun = additions && (map || !city_map(city)) && output_open(&writer->output, path, error);
    if (begun) {
        FILE *file = writer->output.file;
        fprintf(file, "{\n  \"format\": %d,\n  \"generator\": %d,\n", CITY_FILE_FORMAT,
                options->generator);
        if (map) {
            fprintf(file, "  \"map\": %s,\n  \"city\": {\"seed\": %" PRIu32 "},\n", map,
                    options->seed);
        } else {
            write_options(file, options);
        }
        if (*additions) {
            fprintf(file, "  \"additions\": %s,\n", additions);
        }
        fputs("  \"buildings\": [", file);
    }
    free(additions);
    free(map);
    return begun;
}

static bool end_file(Writer *writer, bool written, Error *error) {
    fputs(writer->entries > 0 ? "\n  ]\n}\n" : "]\n}\n", writer->output.file);
    return output_finish(&writer->output, written, error);
}

static void write_look(FILE *file, const Entry *entry) {
    fprintf(file, "\"style\": \"%s\", \"colour\": \"%s\", ", STYLES[entry->look.style].name,
            COLOURS[entry->look.colour].name);
    RoofStructure roof = entry->look.roof;
    if (roof.x0 != roof.x1) {
        fprintf(file, "\"roof\": [%d, %d, %d, %d], ", roof.x0, roof.z0, roof.x1 - roof.x0,
                roof.z1 - roof.z0);
    }
    if (has_crown(&entry->look)) {
        fprintf(file, "\"crown\": \"%s\", ", CROWN_NAMES[entry->look.crown]);
    }
    if (entry->look.roof_shape != ROOF_FLAT) {
        fprintf(file, "\"roof_shape\": \"%s\", ", ROOF_SHAPE_NAMES[entry->look.roof_shape]);
    }
    fputs(entry->look.ridge_across ? "\"roof_orientation\": \"across\", " : "", file);
    fputs(entry->look.ornate ? "\"ornate\": true, " : "", file);
    fputs(entry->look.furnished ? "\"furnished\": true, " : "", file);
    if (entry->look.use != USE_UNKNOWN) {
        fprintf(file, "\"use\": \"%s\", ", USE_NAMES[entry->look.use]);
    }
    if (entry->order > 0) {
        fprintf(file, "\"order\": %d, ", entry->order);
    }
}

static void write_turn(FILE *file, const Entry *entry) {
    if (entry->shift.x != 0 || entry->shift.z != 0) {
        fputs("\"shift\": [", file);
        write_decimal(file, entry->shift.x, 2);
        fputs(", ", file);
        write_decimal(file, entry->shift.z, 2);
        fputs("], ", file);
    }
    if (entry->angle != 0) {
        fputs("\"angle\": ", file);
        write_decimal(file, llround(entry->angle * PPM), 6);
        fputs(", ", file);
    }
}

static void write_storey(FILE *file, const Plan *plan, int storey) {
    for (int row = 0; row <= 2 * plan->depth; row++) {
        char text[MAX_PLAN_ROW + 1];
        plan_row_format(plan, storey, row, text);
        fputs(row == 0 ? "\n      [\"" : "\",\n       \"", file);
        fputs(text, file);
    }
    fputs(storey + 1 < plan->floors ? "\"]," : "\"]", file);
}

static void write_entry(Writer *writer, const Entry *entry) {
    FILE *file = writer->output.file;
    fprintf(file, "%s\n    {\"x\": %d, \"z\": %d, ", writer->entries++ > 0 ? "," : "", entry->x,
            entry->z);
    if (entry->plan.floors > 0) {
        write_turn(file, entry);
        write_look(file, entry);
    }
    fputs("\"storeys\": [", file);
    for (int storey = 0; storey < entry->plan.floors; storey++) {
        write_storey(file, &entry->plan, storey);
    }
    fputs("]}", file);
}

// A running bound on a file's size. One that could not be read back is refused before it is begun.
typedef struct SizeTally {
    size_t bytes;
    Error *error;
} SizeTally;

static bool tally_entry(SizeTally *tally, int width, int depth, int floors) {
    enum { ENTRY_BYTES = 300, ROW_BYTES = 11, STOREY_BYTES = 2, HEADER_BYTES = 1024 };
    int storey_bytes = (2 * depth + 1) * (2 * width + 1 + ROW_BYTES) + STOREY_BYTES;
    tally->bytes += (size_t)(ENTRY_BYTES + floors * storey_bytes);
    return tally->bytes + HEADER_BYTES <= MAX_JSON_BYTES ||
           fail(tally->error, STATUS_BAD_INPUT,
                "the city file would pass %d MiB, the most that can be read back; use a smaller "
                "--size, or leave out --bake",
                MAX_JSON_BYTES >> 20);
}

static bool tally_building(void *context, const Building *building) {
    return tally_entry(context, building->lot.width, building->lot.depth, building->lot.floors);
}

static bool tally_entries(SizeTally *tally, const City *city, bool removals_only) {
    for (size_t i = 0; i < city_entry_count(city); i++) {
        const Plan *plan = &city_entry(city, i)->plan;
        if ((plan->floors == 0 || !removals_only) &&
            !tally_entry(tally, plan->width, plan->depth, plan->floors)) {
            return false;
        }
    }
    return true;
}

bool city_file_save(const char *path, const City *city, Error *error) {
    Writer writer = {0};
    if (!tally_entries(&(SizeTally){.error = error}, city, false) ||
        !begin_file(&writer, path, city, error)) {
        return false;
    }
    for (size_t i = 0; i < city_entry_count(city); i++) {
        const Entry *entry = city_entry(city, i);
        if (entry->plan.floors > 0 || !city_map(city)) { // a map's removals go by id
            write_entry(&writer, entry);
        }
    }
    return end_file(&writer, true, error);
}

static bool bake_building(void *context, const Building *building) {
    Writer *writer = context;
    Entry *entry = &writer->scratch;
    if (!entry_of_building(entry, writer->city, building)) {
        return fail_memory(writer->error);
    }
    write_entry(writer, entry);
    return !ferror(writer->output.file);
}

bool city_file_bake(const char *path, const City *city, Pool *pool, Error *error) {
    Writer writer = {.city = city, .error = error};
    SizeTally tally = {.error = error};
    assert(!city_map(city));
    if (!tally_entries(&tally, city, true) ||
        !city_walk(city, &(CityWalk){.pool = pool, .visit = tally_building, .context = &tally},
                   error) ||
        !begin_file(&writer, path, city, error)) {
        return false;
    }
    CityWalk walk = {.pool = pool, .visit = bake_building, .context = &writer};
    bool walked = city_walk(city, &walk, error);
    plan_free(&writer.scratch.plan);
    for (size_t i = 0; i < city_entry_count(city); i++) {
        if (!city_entry_building(city, i)) {
            write_entry(&writer, city_entry(city, i));
        }
    }
    // A failed write stops the walk, and is reported when the file is closed.
    return end_file(&writer, walked || ferror(writer.output.file), error);
}
