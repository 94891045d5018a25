#include "stream/mesh_cache.h"

// The slot that holds the key, or the free one where it belongs.
static Resident *slot_for(const MeshCache *cache, uint64_t key) {
    size_t mask = cache->slot_count - 1;
    size_t index = key & mask;
    while (cache->slots[index].mesh.number && cache->slots[index].key != key) {
        index = (index + 1) & mask;
    }
    return &cache->slots[index];
}

Resident *mesh_cache_find(const MeshCache *cache, uint64_t key) {
    Resident *slot = cache->count ? slot_for(cache, key) : NULL;
    return slot && slot->mesh.number ? slot : NULL;
}

bool mesh_cache_reserve(MeshCache *cache, size_t extra) {
    size_t slot_count = cache->slot_count ? cache->slot_count : 256;
    while (slot_count < 2 * (cache->count + extra)) {
        slot_count *= 2;
    }
    if (slot_count == cache->slot_count) {
        return true;
    }
    MeshCache grown = {.slots = calloc(slot_count, sizeof(Resident)), .slot_count = slot_count};
    if (!grown.slots) {
        return false;
    }
    for (size_t i = 0; i < cache->slot_count; i++) {
        if (cache->slots[i].mesh.number) {
            mesh_cache_insert(&grown, cache->slots[i]);
        }
    }
    free(cache->slots);
    *cache = grown;
    return true;
}

void mesh_cache_insert(MeshCache *cache, Resident resident) {
    *slot_for(cache, resident.key) = resident;
    cache->count++;
    cache->bytes += resident.bytes;
}

// Frees a slot and moves up the entries that had probed past it.
static void remove_at(MeshCache *cache, size_t index) {
    cache->count--;
    cache->bytes -= cache->slots[index].bytes;
    cache->slots[index] = (Resident){0};
    for (size_t mask = cache->slot_count - 1;
         cache->slots[index = (index + 1) & mask].mesh.number;) {
        Resident moved = cache->slots[index];
        cache->slots[index] = (Resident){0};
        *slot_for(cache, moved.key) = moved;
    }
}

void mesh_cache_evict(MeshCache *cache, size_t bytes, uint64_t frame, const MeshSink *sink) {
    // Halving the age in each pass drops the oldest first, without sorting.
    for (uint64_t age = frame; age > 0 && cache->bytes > bytes; age /= 2) {
        for (size_t i = 0; i < cache->slot_count && cache->bytes > bytes; i++) {
            const Resident *slot = &cache->slots[i];
            while (slot->mesh.number && slot->last_frame + age <= frame) {
                sink->release(sink->context, slot->mesh);
                remove_at(cache, i);
            }
        }
    }
}

void mesh_cache_clear(MeshCache *cache, bool reseeded, const MeshSink *sink) {
    for (size_t i = 0; i < cache->slot_count; i++) {
        const Resident *slot = &cache->slots[i];
        while (slot->mesh.number && !(reseeded && slot->lasting)) {
            sink->release(sink->context, slot->mesh);
            remove_at(cache, i);
        }
    }
}
