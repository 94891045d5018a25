// Any bytes are refused, or are a city that saves and loads as itself.
#include "io/city_file.h"
#include "fuzz.h"

static void require_same_entries(const City *a, const City *b) {
    require(city_entry_count(a) == city_entry_count(b));
    for (size_t i = 0; i < city_entry_count(a); i++) {
        const Entry *first = city_entry(a, i), *second = city_entry(b, i);
        require(first->x == second->x && first->z == second->z);
        require(plan_equal(&first->plan, &second->plan));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    CityFile file;
    if (!city_file_read(file_holding(data, size), &file, &error)) {
        require_refusal(&error);
        return 0;
    }
    City *city = city_file_create(&file, &file.options, &error);
    city_file_free(&file);
    if (!city) {
        require_refusal(&error);
        return 0;
    }
    remove(spare_file()); // replacing a file would wait for the disk
    require(city_file_save(spare_file(), city, &error));
    City *again = city_file_load(spare_file(), &error);
    require(again);
    require_same_entries(city, again);
    city_destroy(again);
    city_destroy(city);
    return 0;
}
