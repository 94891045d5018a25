// Blocks of memory that are made once, by whichever thread wants them first, and then read without
// a lock. Clearing and trimming cost what is held, however many slots there are.
#pragma once

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Making an item may need items of a later kind, never of its own or an earlier one.
typedef enum CacheKind { CACHE_TILE, CACHE_DISTRICTS, CACHE_KINDS } CacheKind;

// The start of a block from malloc.
typedef struct CacheItem {
    struct CacheItem *next, *previous;
    size_t slot, bytes;
    atomic_uint_least64_t last_used;
    unsigned grace; // frames by which it seems younger than it is, for being costly to make
} CacheItem;

enum { CACHE_LOCKS = 127 };

typedef struct Cache {
    _Atomic(CacheItem *) *slots;
    atomic_uint_least64_t frame;
    pthread_mutex_t making[CACHE_KINDS][CACHE_LOCKS];
    pthread_mutex_t listing;
    CacheItem *newest;
    size_t count;
    atomic_size_t bytes;
} Cache;

// Returns an item with `bytes` and `grace` set, or NULL when memory runs out.
typedef CacheItem *(*CacheMaker)(void *context);

bool cache_init(Cache *cache, size_t places);
void cache_free(Cache *cache);

// NULL if it is not made yet. Any thread.
static inline CacheItem *cache_find(const Cache *cache, CacheKind kind, size_t place) {
    CacheItem *item =
        atomic_load_explicit(&cache->slots[place * CACHE_KINDS + kind], memory_order_acquire);
    if (item && atomic_load_explicit(&item->last_used, memory_order_relaxed) != cache->frame) {
        atomic_store_explicit(&item->last_used, cache->frame, memory_order_relaxed);
    }
    return item;
}

// Finds the item or makes it. Unless it may `wait`, gives NULL if another thread is busy there.
// Any thread.
CacheItem *cache_get(Cache *cache, CacheKind kind, size_t place, bool wait, CacheMaker make,
                     void *context);

// These need the cache to themselves.
void cache_drop(Cache *cache, CacheItem *item);
void cache_clear(Cache *cache);
void cache_evict(Cache *cache, size_t max_bytes);
