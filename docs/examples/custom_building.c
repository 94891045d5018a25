// Makes a two-storey house in code, and writes house.json and house.glb.
#include <citymark.h>
#include <stdio.h>

static const char *const GROUND = "+w+-+w+\n"
                                  "|^d. .w\n"
                                  "+-+ + +\n"
                                  "  w. .|\n"
                                  "  +d+w+\n";
static const char *const UPPER = "+w+w+\n"
                                 "|. .w\n"
                                 "+w+w+\n";

static bool build(citymark_city *city, citymark_plan *house, citymark_error *error) {
    return citymark_plan_set_storey(house, 0, GROUND, error) &&
           citymark_plan_set_storey(house, 1, UPPER, error) &&
           citymark_plan_set_edge(house, 1, 1, 0, CITYMARK_POS_X, CITYMARK_DOOR, error) &&
           citymark_plan_set_look(house, "brick", "ivory", error) &&
           citymark_city_place(city, 5, 5, house, error) &&
           citymark_city_save(city, "house.json", error) &&
           citymark_export(city, "house.glb", NULL, error);
}

int main(void) {
    citymark_options options = citymark_default_options();
    options.width = options.depth = 16;
    options.empty = true;

    citymark_error error;
    citymark_city *city = citymark_city_create(&options, &error);
    citymark_plan *house = city ? citymark_plan_create(3, 2, 2, &error) : NULL;
    bool built = house && build(city, house, &error);
    if (!built) {
        fprintf(stderr, "%s\n", error.message);
    }
    citymark_plan_destroy(house);
    citymark_city_destroy(city);
    return built ? 0 : 1;
}
