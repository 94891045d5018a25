#include "editor/commit.h"

#include "base/numbers.h"
#include "building/proxy.h"
#include "map/map_city.h"

#include <math.h>
#include <string.h>

bool editor_begin_draft(Editor *editor, Error *error) {
    editor->grid = editor_grid(editor);
    return entry_copy(&editor->draft, &editor->building) || fail_memory(error);
}

static bool seat(const Editor *editor, Entry *seated, Error *error) {
    return seat_draft(editor->grid, &editor->draft, city_options(editor->city), seated) ||
           fail(error, STATUS_BAD_INPUT, "that is off the map");
}

bool editor_check_site(const Editor *editor, Error *error) {
    const Entry *building = &editor->building;
    bool replacing = editor_has_selection(editor) && !editor_drafts_beside(editor);
    const Entry *old = replacing ? city_find_entry(editor->city, building->x, building->z) : NULL;
    Entry seated;
    return editor->draft.plan.floors == 0 ||
           (seat(editor, &seated, error) && city_can_store(editor->city, &seated, old, error));
}

typedef struct Clearing {
    ARRAY(Lot) lots;
} Clearing;

static bool note_unstored(void *context, const Building *building) {
    Clearing *clearing = context;
    return building->revision != 0 || array_push(&clearing->lots, building->lot);
}

typedef struct Demolition {
    Editor *editor;
    Error *error;
} Demolition;

static bool is_replaced(const City *city, int x, int z) {
    const Entry *entry = city_find_entry(city, x, z);
    return entry && !entry_corrects(entry);
}

static bool remove_piece(void *context, int x, int z) {
    const Demolition *demolition = context;
    Editor *editor = demolition->editor;
    return is_replaced(editor->city, x, z) ||
           history_store(&editor->history, editor->city, &(Entry){.x = x, .z = z},
                         demolition->error);
}

// A map's building goes with all its parts, as a file can only name the whole.
static bool store_removal(Editor *editor, int x, int z, Error *error) {
    Demolition demolition = {editor, error};
    Building building;
    if (is_replaced(editor->city, x, z) || !editor_find(editor, x, z, &building)) {
        return true;
    }
    return building.footprint ? city_mapped_pieces(editor->city, x, z, remove_piece, &demolition)
                              : remove_piece(&demolition, x, z);
}

// What the old building displaced, by its lot or its corner, would come back now that it has
// changed.
static bool keep_ground_clear(Editor *editor, const Entry *old, Error *error) {
    Clearing clearing = {0};
    bool done = city_visit_area(editor->city, entry_lot_rect(old), note_unstored, &clearing) ||
                fail_memory(error);
    for (size_t i = 0; done && i < clearing.lots.count; i++) {
        done = store_removal(editor, clearing.lots.items[i].x, clearing.lots.items[i].z, error);
    }
    array_free(&clearing.lots);
    return done && store_removal(editor, old->x, old->z, error);
}

// Two buildings may stand at one corner, as in the notch of an L, but each needs a name of its own.
static bool name_apart(const City *city, Entry *entry, Error *error) {
    const Entry *namesake = city_find_entry(city, entry->x, entry->z);
    return !namesake || namesake->plan.floors == 0 || city_free_corner(city, entry) ||
           fail(error, STATUS_BAD_INPUT, "too many buildings have their corners at %d,%d", entry->x,
                entry->z);
}

// A building that only turns gives back what it swept, or a full turn would leave a crater.
static bool store(Editor *editor, Entry *seated, bool replacing, Error *error) {
    const Entry *old = &editor->building;
    bool remains = seated->plan.floors > 0;
    bool same_corner = replacing && remains && seated->x == old->x && seated->z == old->z;
    if (replacing && !same_corner &&
        !history_drop(&editor->history, editor->city, old->x, old->z, error)) {
        return false;
    }
    if (remains && !((same_corner || name_apart(editor->city, seated, error)) &&
                     history_store(&editor->history, editor->city, seated, error))) {
        return false;
    }
    bool turned = same_corner && seated->angle != old->angle;
    return !replacing || turned || keep_ground_clear(editor, old, error);
}

static bool same_building(const Entry *a, const Entry *b) {
    return a->x == b->x && a->z == b->z && a->shift.x == b->shift.x && a->shift.z == b->shift.z &&
           a->angle == b->angle && memcmp(&a->look, &b->look, sizeof a->look) == 0 &&
           plan_equal(&a->plan, &b->plan);
}

bool editor_finish_edit(Editor *editor, bool stored, Focus after, Error *error) {
    if (!stored || !history_commit(&editor->history, editor_focus(editor), after, error)) {
        history_roll_back(&editor->history, editor->city);
        return false;
    }
    return editor_select(editor, after, error);
}

bool editor_commit(Editor *editor, bool beside, int storey, Error *error) {
    Entry *draft = &editor->draft, seated = {0};
    bool replacing = editor_has_selection(editor) && !beside;
    if (replacing && same_building(draft, &editor->building)) {
        return true;
    }
    if (!entry_crop(draft, error) || (draft->plan.floors > 0 && !seat(editor, &seated, error))) {
        return false;
    }
    if (!replacing && seated.plan.floors == 0) {
        return true;
    }
    bool stored = store(editor, &seated, replacing, error);
    return editor_finish_edit(editor, stored,
                              (Focus){seated.plan.floors > 0, seated.x, seated.z, .storey = storey},
                              error);
}

// What is built in its place most likely stands as it did.
bool editor_remove_mapped(Editor *editor, Error *error) {
    Focus focus = editor->mapped;
    Building building;
    ProxyBox boxes[MAX_PROXY_BOXES];
    if (editor_find(editor, focus.x, focus.z, &building) &&
        building_proxy(&building, NO_STOREY_LIMIT, boxes) > 0) {
        double degrees = atan2((double)boxes[0].sin, (double)boxes[0].cos) * 180 / PI;
        editor->ground_angle = degrees_wrapped(round(remainder(degrees, 90) * 10) / 10);
    }
    return editor_finish_edit(editor, store_removal(editor, focus.x, focus.z, error), (Focus){0},
                              error);
}
