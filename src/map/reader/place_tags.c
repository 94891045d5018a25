// What tags say of a thing as a place to be found: its names, its address, its kind and its fame.
#include "map/reader/tag_keys.h"

#include "base/numbers.h"
#include "map/reader/names.h"

#include <stdio.h>
#include <string.h>

int tags_fame(const Tags *tags) {
    int fame = 2 * affirmed(tags, WIKIDATA) + 3 * affirmed(tags, WIKIPEDIA) +
               2 * affirmed(tags, HISTORIC) + 2 * affirmed(tags, HERITAGE) +
               3 * is(tags, TOURISM, " attraction ") +
               2 * is(tags, TOURISM, " attraction museum ") +
               3 * is(tags, BUILDING, " cathedral castle palace ");
    int names = *tags_other_names(tags) ? tags->other_name_count : 0;
    // In a town of two languages, everything has two names.
    return fame > 0 ? fame + clamp_int(names - 2, 0, 8) : 0;
}

// The key that says best what it is, or TAG_KEY_COUNT.
static TagKey telling_key(const Tags *tags) {
    static const TagKey KEYS[] = {AMENITY,  TOURISM, HISTORIC, LEISURE, SHOP,     MAN_MADE,
                                  BUILDING, PLACE,   HIGHWAY,  RAILWAY, WATERWAY, WATER,
                                  NATURAL,  LANDUSE, OTHER,    CLASS};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        if (affirmed(tags, KEYS[i]) && !is(tags, KEYS[i], " yes ")) {
            return KEYS[i];
        }
    }
    return TAG_KEY_COUNT;
}

static PlaceClass class_of(const Tags *tags, bool built) {
    if (built) {
        return PLACE_BUILDING;
    }
    if (is(tags, HIGHWAY, " bus_stop platform elevator motorway_junction traffic_signals ") ||
        is(tags, RAILWAY, " tram_stop stop platform subway_entrance ") ||
        is(tags, TOURISM, " information ") ||
        is(tags, AMENITY, " parking parking_entrance bicycle_rental taxi charging_station ") ||
        (telling_key(tags) == TAG_KEY_COUNT && tags_fame(tags) == 0)) {
        return PLACE_NAMESAKE;
    }
    if (is(tags, PLACE, " square ")) {
        return PLACE_SITE;
    }
    if (affirmed(tags, PLACE)) {
        return PLACE_DISTRICT;
    }
    if (affirmed(tags, HIGHWAY) || affirmed(tags, WATERWAY) || line_traits(tags).kind) {
        return PLACE_WAY;
    }
    return is(tags, TOURISM, " viewpoint ") ? PLACE_VIEWPOINT : PLACE_SITE;
}

static const char *kind_of(const Tags *tags, bool built) {
    TagKey key = telling_key(tags);
    if (key == HIGHWAY && class_of(tags, built) == PLACE_WAY) {
        return is(tags, HIGHWAY, " footway path steps cycleway track ") ? "path" : "street";
    }
    return key != TAG_KEY_COUNT ? tag(tags, key) : built ? "building" : "place";
}

static bool append(MapText *text, const char *from, size_t length) {
    if (!array_reserve(text, length)) {
        return false;
    }
    memcpy(text->items + text->count, from, length);
    text->count += length;
    return true;
}

// Once, however many languages spell it alike. `first` is where the place's keys begin.
static bool append_key(MapText *text, size_t first, const char *name) {
    char line[sizeof(NameKey) + 2];
    size_t length = (size_t)snprintf(line, sizeof line, "\n%s\n", fold_name(name).text);
    return length == 2 || memmem(text->items + first, text->count - first, line, length) ||
           append(text, line + 1, length - 1);
}

typedef struct ListItem {
    char text[MAX_MAP_TEXT];
} ListItem;

// Steps over an item of a list, and the mark after it.
static ListItem next_item(const char **list, const char *marks) {
    ListItem item;
    size_t length = strcspn(*list, marks);
    copy_printable(item.text, sizeof item.text, *list, length);
    *list += length + ((*list)[length] != '\0');
    return item;
}

static bool append_keys(MapText *text, const Tags *tags, const char *street) {
    size_t first = text->count;
    const char *article = strchr(tag(tags, WIKIPEDIA), ':'); // after its language
    bool kept = append(text, "\n", 1) && append_key(text, first, tag(tags, NAME)) &&
                (!article || article[1] == '/' || append_key(text, first, article + 1));
    for (const char *list = tags_other_names(tags); kept && *list;) {
        kept = append_key(text, first, next_item(&list, ";").text);
    }
    for (const char *list = tag(tags, HOUSE_NUMBER); kept && *street && *list;) {
        ListItem number = next_item(&list, ";,");
        char address[2 * MAX_MAP_TEXT];
        snprintf(address, sizeof address, "%s %s", street, number.text);
        kept = append_key(text, first, address);
        snprintf(address, sizeof address, "%s %s", number.text, street);
        kept = kept && append_key(text, first, address);
    }
    return kept && append(text, "", 1);
}

bool describe_place(const Tags *tags, bool built, MapText *text, PlaceTraits *place) {
    *place = (PlaceTraits){0};
    const char *street = *tag(tags, STREET) ? tag(tags, STREET) : tag(tags, ADDRESS_PLACE);
    bool addressed = *street && *tag(tags, HOUSE_NUMBER);
    ListItem name = next_item(&(const char *){tags_other_names(tags)}, ";");
    const char *shown = *tag(tags, NAME) ? tag(tags, NAME) : name.text;
    bool border = telling_key(tags) == OTHER && is(tags, OTHER, " administrative maritime ");
    if (border || (!addressed && !*shown)) {
        return true;
    }
    char address[2 * MAX_MAP_TEXT] = "";
    if (addressed) {
        snprintf(address, sizeof address, "%s %s", street, tag(tags, HOUSE_NUMBER));
    }
    *place = (PlaceTraits){(uint32_t)text->count, (uint8_t)class_of(tags, built),
                           (uint8_t)tags_fame(tags)};
    const char *kind = kind_of(tags, built);
    return append(text, shown, strlen(shown) + 1) && append(text, address, strlen(address) + 1) &&
           append(text, kind, strlen(kind) + 1) && append_keys(text, tags, street);
}
