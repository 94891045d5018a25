#include "editor/history.h"

#include "city/edit.h"

static bool exchange_stance(Swap *swap, City *city, Error *error) {
    Stance present = city_addition(city, swap->addition - 1)->stance;
    if (!city_set_stance(city, swap->addition - 1, swap->stance)) {
        return fail_memory(error);
    }
    swap->stance = present;
    return true;
}

// Exchanges what the swap holds with what the city has at its corner.
static bool exchange(Swap *swap, City *city, Error *error) {
    if (swap->addition) {
        return exchange_stance(swap, city, error);
    }
    int x = swap->entry.x, z = swap->entry.z;
    const Entry *present = city_find_entry(city, x, z);
    Swap taken = {present != NULL, city_entry_rank(city, x, z), .entry = {.x = x, .z = z}};
    if (present && !entry_copy(&taken.entry, present)) {
        return fail_memory(error);
    }
    if (!swap->stored) {
        city_unstore(city, x, z);
    } else if (!city_store(city, &swap->entry, error)) {
        plan_free(&taken.entry.plan);
        return false;
    } else if (swap->rank != 0) {
        city_restore_rank(city, x, z, swap->rank);
    }
    plan_free(&swap->entry.plan);
    *swap = taken;
    return true;
}

// Takes over the swap's plan.
static bool record(History *history, City *city, Swap swap, Error *error) {
    bool done =
        array_reserve(&history->open.swaps, 1) ? exchange(&swap, city, error) : fail_memory(error);
    if (done) {
        history->open.swaps.items[history->open.swaps.count++] = swap;
    } else {
        plan_free(&swap.entry.plan);
    }
    return done;
}

bool history_store(History *history, City *city, const Entry *entry, Error *error) {
    Swap swap = {.stored = true};
    return entry_copy(&swap.entry, entry) ? record(history, city, swap, error) : fail_memory(error);
}

bool history_drop(History *history, City *city, int x, int z, Error *error) {
    return record(history, city, (Swap){.entry = {.x = x, .z = z}}, error);
}

bool history_arrange(History *history, City *city, size_t addition, Stance stance, Error *error) {
    return record(history, city, (Swap){.addition = addition, .stance = stance}, error);
}

static void edit_free(Edit *edit) {
    for (size_t i = 0; i < edit->swaps.count; i++) {
        plan_free(&edit->swaps.items[i].entry.plan);
    }
    array_free(&edit->swaps);
}

static void forget_from(History *history, size_t first) {
    while (history->edits.count > first) {
        edit_free(&history->edits.items[--history->edits.count]);
    }
}

bool history_commit(History *history, Focus before, Focus after, Error *error) {
    if (!array_reserve(&history->edits, 1)) {
        return fail_memory(error);
    }
    forget_from(history, history->done++);
    history->open.before = before;
    history->open.after = after;
    history->open.number = ++history->edits_made;
    history->edits.items[history->edits.count++] = history->open;
    history->open = (Edit){0};
    return true;
}

// Only a lack of memory can stop it, and then it takes back the swaps that it made.
static bool replay(Edit *edit, City *city, bool backwards, Error *error) {
    size_t count = edit->swaps.count;
    for (size_t i = 0; i < count; i++) {
        if (!exchange(&edit->swaps.items[backwards ? count - 1 - i : i], city, error)) {
            while (i-- > 0) {
                exchange(&edit->swaps.items[backwards ? count - 1 - i : i], city, NULL);
            }
            return false;
        }
    }
    return true;
}

void history_roll_back(History *history, City *city) {
    replay(&history->open, city, true, NULL);
    edit_free(&history->open);
}

bool history_undo(History *history, City *city, Focus *focus, Error *error) {
    if (history->done == 0) {
        return fail(error, STATUS_BAD_INPUT, "there is nothing to undo");
    }
    if (!replay(&history->edits.items[history->done - 1], city, true, error)) {
        return false;
    }
    *focus = history->edits.items[--history->done].before;
    return true;
}

bool history_redo(History *history, City *city, Focus *focus, Error *error) {
    if (history->done == history->edits.count) {
        return fail(error, STATUS_BAD_INPUT, "there is nothing to redo");
    }
    if (!replay(&history->edits.items[history->done], city, false, error)) {
        return false;
    }
    *focus = history->edits.items[history->done++].after;
    return true;
}

uint64_t history_version(const History *history) {
    return history->done > 0 ? history->edits.items[history->done - 1].number : 0;
}

void history_free(History *history) {
    forget_from(history, 0);
    array_free(&history->edits);
    history->done = 0;
}
