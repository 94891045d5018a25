#include "base/cache.h"

#include <stdlib.h>

// Most items take microseconds to make, which is less than falling asleep and waking does.
enum { TRIES_BEFORE_SLEEP = 2000 };

bool cache_init(Cache *cache, size_t places) {
    *cache = (Cache){.slots = calloc(places * CACHE_KINDS, sizeof *cache->slots)};
    pthread_mutex_init(&cache->listing, NULL);
    for (int i = 0; i < CACHE_KINDS * CACHE_LOCKS; i++) {
        pthread_mutex_init(&cache->making[i / CACHE_LOCKS][i % CACHE_LOCKS], NULL);
    }
    return cache->slots != NULL;
}

void cache_free(Cache *cache) {
    cache_clear(cache);
    for (int i = 0; i < CACHE_KINDS * CACHE_LOCKS; i++) {
        pthread_mutex_destroy(&cache->making[i / CACHE_LOCKS][i % CACHE_LOCKS]);
    }
    pthread_mutex_destroy(&cache->listing);
    free(cache->slots);
}

static void lock_soon(pthread_mutex_t *lock) {
    for (int i = 0; i < TRIES_BEFORE_SLEEP; i++) {
        if (pthread_mutex_trylock(lock) == 0) {
            return;
        }
    }
    pthread_mutex_lock(lock);
}

static void publish(Cache *cache, CacheItem *item, size_t slot) {
    item->slot = slot;
    item->previous = NULL;
    atomic_init(&item->last_used, cache->frame);
    lock_soon(&cache->listing);
    item->next = cache->newest;
    if (item->next) {
        item->next->previous = item;
    }
    cache->newest = item;
    cache->count++;
    cache->bytes += item->bytes;
    pthread_mutex_unlock(&cache->listing);
    atomic_store_explicit(&cache->slots[slot], item, memory_order_release);
}

CacheItem *cache_get(Cache *cache, CacheKind kind, size_t place, bool wait, CacheMaker make,
                     void *context) {
    CacheItem *item = cache_find(cache, kind, place);
    if (item) {
        return item;
    }
    pthread_mutex_t *lock = &cache->making[kind][place % CACHE_LOCKS];
    if (wait) {
        lock_soon(lock);
    } else if (pthread_mutex_trylock(lock) != 0) {
        return NULL;
    }
    item = cache_find(cache, kind, place);
    if (!item) {
        item = make(context);
        if (item) {
            publish(cache, item, place * CACHE_KINDS + kind);
        }
    }
    pthread_mutex_unlock(lock);
    return item;
}

void cache_drop(Cache *cache, CacheItem *item) {
    *(item->previous ? &item->previous->next : &cache->newest) = item->next;
    if (item->next) {
        item->next->previous = item->previous;
    }
    atomic_store_explicit(&cache->slots[item->slot], NULL, memory_order_relaxed);
    cache->count--;
    cache->bytes -= item->bytes;
    free(item);
}

void cache_clear(Cache *cache) {
    for (CacheItem *item = cache->newest, *next; item; item = next) {
        next = item->next;
        cache_drop(cache, item);
    }
}

static int by_last_use(const void *a, const void *b) {
    CacheItem *first = *(CacheItem *const *)a, *second = *(CacheItem *const *)b;
    uint64_t first_use = first->last_used + first->grace;
    uint64_t second_use = second->last_used + second->grace;
    return (first_use > second_use) - (first_use < second_use);
}

static void drop_oldest(Cache *cache, size_t max_bytes) {
    CacheItem **items = malloc(cache->count * sizeof *items);
    if (!items) {
        cache_clear(cache);
        return;
    }
    size_t count = 0;
    for (CacheItem *item = cache->newest; item; item = item->next) {
        items[count++] = item;
    }
    qsort(items, count, sizeof *items, by_last_use);
    // Idle items go until there is some room to spare, so that the next frames need not sort.
    for (size_t i = 0; i < count; i++) {
        bool idle = items[i]->last_used + items[i]->grace < cache->frame;
        if (cache->bytes <= (idle ? max_bytes - max_bytes / 8 : max_bytes)) {
            break;
        }
        cache_drop(cache, items[i]);
    }
    free(items);
}

void cache_evict(Cache *cache, size_t max_bytes) {
    if (cache->bytes > max_bytes) {
        drop_oldest(cache, max_bytes);
    }
    cache->frame++;
}
