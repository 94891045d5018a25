#include "map/place_matches.h"

#include "base/numbers.h"
#include "base/suggest.h"
#include "map/module.h"

#include <stdio.h>
#include <string.h>

enum { MOST_WORDS = 12, NO_FIT = -1 };

typedef struct NameQuery {
    NameKey whole, words[MOST_WORDS];
    int word_count;
} NameQuery;

PlaceText place_text(const Map *map, const MapPlace *place) {
    PlaceText text = {.name = map->text.items + place->traits.text};
    text.address = strchr(text.name, '\0') + 1;
    text.kind = strchr(text.address, '\0') + 1;
    text.keys = strchr(text.kind, '\0') + 1;
    return text;
}

static NameQuery query_of(const MapModule *module, const char *text) {
    NameQuery query = {.whole = module->fold_name(text)};
    while (*text && query.word_count < MOST_WORDS) {
        char word[MAX_MAP_TEXT];
        size_t length = strcspn(text, " ,-");
        snprintf(word, sizeof word, "%.*s", (int)min_size(length, sizeof word), text);
        query.words[query.word_count] = module->fold_name(word);
        query.word_count += query.words[query.word_count].text[0] != '\0';
        text += length + (text[length] != '\0');
    }
    return query;
}

static int count_words_in(const NameQuery *query, const char *keys) {
    int count = 0;
    for (int i = 0; i < query->word_count; i++) {
        count += strstr(keys, query->words[i].text) != NULL;
    }
    return count;
}

// The very name, then a name that begins so, then one that holds the text, then its words.
static int misfit_of(const NameQuery *query, const char *keys) {
    if (count_words_in(query, keys) < query->word_count) {
        return NO_FIT;
    }
    const char *whole = query->whole.text;
    int misfit = 3;
    for (const char *at = strstr(keys, whole); at; at = strstr(at + 1, whole)) {
        misfit = min_int(misfit, at[-1] != '\n' ? 2 : at[strlen(whole)] != '\n');
    }
    return misfit;
}

// Slips in a whole name or in its start count least, and then the share of the text that is absent.
static int loose_misfit_of(const NameQuery *query, const char *keys) {
    const char *whole = query->whole.text;
    int length = (int)strlen(whole), allowed = (length + 1) / 4, least = allowed + 1, held = 0;
    for (const char *key = keys + 1; *key; key = strchr(key, '\n') + 1) {
        int own = (int)strcspn(key, "\n");
        if (own >= length - allowed) {
            int cut = own > length + allowed;
            least = min_int(least, edit_distance(whole, length, key, cut ? length : own) + cut);
        }
    }
    for (int i = 0; i < query->word_count; i++) {
        held += strstr(keys, query->words[i].text) ? (int)strlen(query->words[i].text) : 0;
    }
    return least <= allowed    ? 1 + least
           : 3 * held > length ? 2 + allowed + max_int(length - held, 0)
                               : NO_FIT;
}

static int by_merit(const void *first, const void *second) {
    const PlaceMatch *a = first, *b = second;
    PlaceTraits p = a->place->traits, q = b->place->traits;
    const int differences[] = {a->misfit - b->misfit,
                               (p.class == PLACE_NAMESAKE) - (q.class == PLACE_NAMESAKE),
                               q.fame - p.fame, p.class - q.class};
    for (size_t i = 0; i < COUNT_OF(differences); i++) {
        if (differences[i] != 0) {
            return differences[i];
        }
    }
    return (a->place > b->place) - (a->place < b->place);
}

bool match_places(const Map *map, const char *text, bool loosely, PlaceMatches *matches) {
    if (map->places.count == 0) {
        return true;
    }
    NameQuery query = query_of(map_module(NULL), text);
    for (size_t i = 0; query.whole.text[0] && i < map->places.count; i++) {
        const MapPlace *place = &map->places.items[i];
        int misfit = (loosely ? loose_misfit_of : misfit_of)(&query, place_text(map, place).keys);
        if (misfit != NO_FIT && !array_push(matches, (PlaceMatch){place, misfit, false})) {
            return false;
        }
    }
    if (matches->count > 1) {
        qsort(matches->items, matches->count, sizeof *matches->items, by_merit);
    }
    return true;
}
