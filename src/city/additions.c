// An addition reaches the tiles as stored things: its buildings, its sites, and a removal for each
// of the source's buildings that those meet.
#include "city/additions.h"

#include "city/state.h"

#include <string.h>

// A model's own ground must not flicker against the city's.
static const double CLEARANCE = 0.01;

// By which footprints may overlap their neighbours, as those of two surveys do.
static const double FOOTPRINT_LEEWAY = 0.5;

Scheme *scheme_create(const char *path) {
    Scheme *scheme = calloc(1, sizeof *scheme);
    char *copy = scheme ? strdup(path) : NULL;
    if (!copy) {
        free(scheme);
        return NULL;
    }
    scheme->path = copy;
    scheme->missing = true;
    model_solid_init(&scheme->solid, &scheme->model);
    return scheme;
}

void scheme_release(Scheme *scheme) {
    if (!scheme || scheme->sharers-- > 0) {
        return;
    }
    if (scheme->footprints) {
        scheme->release(scheme->footprints);
    }
    model_solid_free(&scheme->solid);
    model_set_free(&scheme->model);
    array_free(&scheme->sites);
    free(scheme->path);
    free(scheme);
}

static double ground_height(const City *city, PointXZ place) {
    return terrain_height(city->source.terrain, place);
}

Addition city_try_addition(const City *city, Scheme *scheme, Stance stance) {
    Vec3 pivot = {0}, origin = {stance.origin.x + stance.shift.x, stance.raise,
                                stance.origin.z + stance.shift.z};
    if (stance.own_place) {
        pivot = vec3_lerp(scheme->bounds.min, scheme->bounds.max, 0.5);
        pivot.y = scheme->bounds.min.y;
    } else {
        origin.y += ground_height(city, (PointXZ){origin.x, origin.z});
    }
    origin.y += scheme_is_model(scheme) ? CLEARANCE : 0;
    Rotation turn = rotation_of(stance.angle);
    double along = stance.scale * turn.cos, across = stance.scale * turn.sin;
    Affine transform = {{along, 0, -across}, {0, stance.scale, 0}, {across, 0, along}, {0, 0, 0}};
    transform.origin = vec3_sub(vec3_add(origin, pivot), affine_vector(&transform, pivot));

    Bounds bounds = affine_bounds(&transform, &scheme->bounds);
    Vec3 middle = vec3_lerp(bounds.min, bounds.max, 0.5), size = vec3_sub(bounds.max, bounds.min);
    const CityOptions *options = &city->source.options;
    bool fits = middle.x >= 0 && middle.x < options->width * CELL_METRES && middle.z >= 0 &&
                middle.z < options->depth * CELL_METRES &&
                max_real(max_real(size.x, size.z), size.y) <= MAX_ADDITION_METRES;
    return (Addition){scheme, stance, fits && !scheme->missing && !stance.removed, transform,
                      bounds};
}

typedef struct Derivation {
    City *city;
    Standing *standing;
    uint32_t number; // as in Stored
} Derivation;

// Makes it part of the city at once. NULL when memory runs out, and the block is then freed.
static Stored *derive(const Derivation *work, Stored like) {
    Entries *entries = &work->city->entries;
    Stored *stored = array_reserve(&work->standing->stored, 1) ? malloc(sizeof *stored) : NULL;
    if (!stored) {
        free(like.block);
        return NULL;
    }
    const CityOptions *options = &work->city->source.options;
    *stored = like;
    stored->entry.x = clamp_int(like.cells.x, 0, options->width - 1);
    stored->entry.z = clamp_int(like.cells.z, 0, options->depth - 1);
    stored->addition = work->number;
    stored->serial = UINT32_MAX / 2 + work->number;
    stored->building.revision = ++entries->changes;
    if (!entries_reserve(entries, stored)) {
        stored_free(stored);
        return NULL;
    }
    entries_add(entries, stored);
    return work->standing->stored.items[work->standing->stored.count++] = stored;
}

static bool derive_site(const Derivation *work, TurnedRect site) {
    return derive(work,
                  (Stored){.kind = STORED_SITE, .site = site, .cells = turned_rect_cells(site)});
}

static bool derive_model_sites(const Derivation *work) {
    const Addition *addition = &work->standing->addition;
    const ModelSites *sites = &addition->scheme->sites;
    Rotation turn = rotation_of(addition->stance.angle);
    for (size_t i = 0; i < sites->count; i++) {
        Vec3 corner = affine_point(&addition->transform, sites->items[i].min);
        Vec3 size =
            vec3_scale(vec3_sub(sites->items[i].max, sites->items[i].min), addition->stance.scale);
        if (!derive_site(work, (TurnedRect){{{corner.x, corner.z}, turn, 0}, {size.x, size.z}})) {
            return false;
        }
    }
    return true;
}

static bool derive_building(const Derivation *work, const MadeBuilding *made) {
    Lot lot = made->building.lot;
    Stored *stored = derive(work, (Stored){.kind = STORED_FOOTPRINT,
                                           .building = made->building,
                                           .block = made->block,
                                           .uncounted = made->uncounted,
                                           .whole = made->whole,
                                           .cells = {lot.x, lot.z, lot.width, lot.depth}});
    for (int i = 0; stored && i < made->building.proxy->count; i++) {
        const ProxyBox *box = &made->building.proxy->boxes[i];
        TurnedRect site = {box_space(&made->building, box), {box->width, box->depth}};
        double leeway = min_real(FOOTPRINT_LEEWAY, 0.4 * min_real(box->width, box->depth));
        if (!box->on_roof && !derive_site(work, turned_rect_grown(site, -leeway))) {
            return false;
        }
    }
    return stored != NULL;
}

static bool derive_buildings(const Derivation *work) {
    const Addition *addition = &work->standing->addition;
    const Scheme *scheme = addition->scheme;
    MadeBuildings made = {0};
    bool derived = scheme->build(scheme, &work->city->source, &addition->transform, &made);
    for (size_t i = 0; i < made.count; i++) {
        if (!derived) {
            free(made.items[i].block);
            continue;
        }
        if (work->city->highlights) {
            highlight_footprint(&made.items[i].building);
        }
        derived = derive_building(work, &made.items[i]);
    }
    array_free(&made);
    return derived;
}

typedef struct SiteTest {
    const Derivation *work;
    PlacedLot placed;
} SiteTest;

static bool site_meets_lot(void *context, const Stored *stored) {
    const SiteTest *test = context;
    if (stored->kind != STORED_SITE || stored->addition != test->work->number) {
        return false;
    }
    const CitySource *source = &test->work->city->source;
    Building building;
    source->rules->make_building(source, test->placed, &building);
    return building_meets(&building, stored->site);
}

// With all its parts.
static bool derive_removal(const Derivation *work, PlacedLot placed) {
    const CitySource *source = &work->city->source;
    Building building;
    BuildingList parts = {0};
    source->rules->make_building(source, placed, &building);
    bool removed =
        array_push(&parts, building) &&
        (!source->rules->other_parts || source->rules->other_parts(source, &building, &parts));
    for (size_t i = 0; removed && i < parts.count; i++) {
        Lot lot = parts.items[i].lot;
        removed = derive(work, (Stored){.kind = STORED_REMOVAL, .cells = {lot.x, lot.z, 1, 1}});
    }
    array_free(&parts);
    return removed;
}

static bool clear_sites(Derivation *work) {
    City *city = work->city;
    CitySource *source = &city->source;
    TileRange range = tiles_reaching(city, bounds_cells(&work->standing->addition.bounds));
    LotList lots = {0};
    bool cleared = true;
    for (int z = range.z0; z <= range.z1; z++) {
        for (int x = range.x0; cleared && x <= range.x1; x++) {
            lots.count = 0;
            cleared = source->rules->tile_lots(source, x, z, &lots);
            for (size_t i = 0; cleared && i < lots.count; i++) {
                Lot lot = lots.items[i].lot;
                if (entries_search(&city->entries, (CellRect){lot.x, lot.z, lot.width, lot.depth},
                                   site_meets_lot, &(SiteTest){work, lots.items[i]})) {
                    cleared = derive_removal(work, lots.items[i]);
                }
            }
        }
    }
    array_free(&lots);
    return cleared;
}

static void refresh_under(City *city, const StoredList *list) {
    CellRect cells = list->count > 0 ? list->items[0]->cells : (CellRect){0};
    for (size_t i = 1; i < list->count; i++) {
        cells = rect_union(cells, list->items[i]->cells);
    }
    if (list->count > 0) {
        refresh_tiles(city, cells);
    }
}

static void take_down(City *city, StoredList *list) {
    for (size_t i = list->count; i-- > 0;) {
        entries_remove(&city->entries, list->items[i]);
    }
    refresh_under(city, list);
    for (size_t i = 0; i < list->count; i++) {
        stored_free(list->items[i]);
    }
    array_free(list);
}

static void measure_models(City *city) {
    city->model_bounds = NO_BOUNDS;
    for (size_t i = 0; i < city->additions.count; i++) {
        const Addition *addition = &city->additions.items[i].addition;
        if (addition->stands && scheme_is_model(addition->scheme)) {
            city->model_bounds = bounds_union(&city->model_bounds, &addition->bounds);
        }
    }
}

// The new is made beside the old, under a number of its own, so that a failure changes nothing.
bool city_set_stance(City *city, size_t addition, Stance stance) {
    exclude_readers(city);
    Standing *old = &city->additions.items[addition];
    Standing new = {city_try_addition(city, old->addition.scheme, stance), {0}};
    Derivation work = {city, &new, (uint32_t)addition + 1};
    for (size_t i = 0; i < old->stored.count; i++) {
        old->stored.items[i]->addition = UINT32_MAX;
    }
    // Even one that takes no ground must change the city's version.
    bool made =
        !new.addition.stands ||
        (derive(&work,
                (Stored){.kind = STORED_MARK, .cells = bounds_cells(&new.addition.bounds)}) &&
         (scheme_is_model(new.addition.scheme) ? derive_model_sites : derive_buildings)(&work) &&
         clear_sites(&work));
    if (!made) {
        for (size_t i = 0; i < old->stored.count; i++) {
            old->stored.items[i]->addition = work.number;
        }
        take_down(city, &new.stored);
        return false;
    }
    take_down(city, &old->stored);
    *old = new;
    refresh_under(city, &new.stored);
    measure_models(city);
    return true;
}

bool city_add(City *city, Scheme *scheme, Stance stance) {
    exclude_readers(city);
    if (!array_push(&city->additions, (Standing){.addition.scheme = scheme})) {
        return false;
    }
    if (!city_set_stance(city, city->additions.count - 1, stance)) {
        city->additions.count--;
        return false;
    }
    scheme->sharers++;
    return true;
}

void free_additions(City *city) {
    for (size_t i = 0; i < city->additions.count; i++) {
        Standing *standing = &city->additions.items[i];
        for (size_t n = standing->stored.count; n-- > 0;) {
            entries_remove(&city->entries, standing->stored.items[n]);
            stored_free(standing->stored.items[n]);
        }
        array_free(&standing->stored);
        scheme_release(standing->addition.scheme);
    }
    array_free(&city->additions);
}

size_t city_addition_count(const City *city) {
    return city->additions.count;
}

const Addition *city_addition(const City *city, size_t index) {
    return &city->additions.items[index].addition;
}

static bool has_revision(void *context, const Stored *stored) {
    return stored->building.revision == *(const uint32_t *)context;
}

// NULL for one of the source's.
static const Stored *stored_of(const City *city, const Building *building) {
    uint32_t revision = building->revision;
    CellRect corner = {building->lot.x, building->lot.z, 1, 1};
    return revision ? entries_search(&city->entries, corner, has_revision, &revision) : NULL;
}

size_t city_addition_of(const City *city, const Building *building) {
    const Stored *stored = stored_of(city, building);
    return stored ? stored->addition : 0;
}

bool find_other_parts(const City *city, const Building *part, BuildingList *parts) {
    const Stored *self = stored_of(city, part);
    if (self && self->addition) {
        const StoredList *all = &city->additions.items[self->addition - 1].stored;
        for (size_t i = 0; i < all->count; i++) {
            const Stored *other = all->items[i];
            if (other != self && other->kind == STORED_FOOTPRINT && other->whole == self->whole &&
                !array_push(parts, other->building)) {
                return false;
            }
        }
        return true;
    }
    const CitySource *source = &city->source;
    bool found = !source->rules->other_parts || source->rules->other_parts(source, part, parts);
    for (size_t i = 0; found && i < parts->count; i++) {
        const Stored *entry =
            entries_find(&city->entries, parts->items[i].lot.x, parts->items[i].lot.z);
        parts->items[i] =
            entry && entry->kind == STORED_FOOTPRINT ? entry->building : parts->items[i];
    }
    return found;
}

static bool is_site_under(void *context, const Stored *stored) {
    return stored->addition && stored_takes(stored, *(const TurnedRect *)context);
}

bool city_addition_covers(const City *city, PointXZ place) {
    TurnedRect around = rect_around(place, 1);
    return entries_search(&city->entries, turned_rect_cells(around), is_site_under, &around);
}

ModelContact city_model_contact(const City *city, Bounds body, double step_top) {
    ModelContact all = {-INFINITY, false};
    for (size_t i = 0; i < city->additions.count; i++) {
        const Addition *addition = city_addition(city, i);
        if (addition->stands) {
            ModelContact own =
                model_contact(&addition->scheme->solid, &addition->transform, body, step_top);
            all = (ModelContact){max_real(all.height, own.height), all.blocked || own.blocked};
        }
    }
    return all;
}

ModelInstance city_added_instance(const City *city, const Addition *addition, size_t node) {
    const ModelSet *set = &addition->scheme->model;
    const ModelNode *own = &set->nodes.items[node];
    ModelInstance instance = {set, own->mesh, affine_product(&addition->transform, &own->transform),
                              .buried = true, .highlighted = city->highlights};
    Bounds box = affine_bounds(&instance.transform, &set->meshes.items[own->mesh].bounds);
    Vec3 middle = vec3_lerp(box.min, box.max, 0.5);
    instance.lift =
        (float)(instance.transform.origin.y - ground_height(city, (PointXZ){middle.x, middle.z}));
    return instance;
}
