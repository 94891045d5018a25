// Growable arrays. Zero is a valid empty array; setting `count` to 0 keeps the memory for reuse.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof((fixed_array)[0]))

// Returns the items moved to a block that holds `needed`, or unmoved when memory runs out.
void *array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

// Makes room for `extra` more items. False, with the array unchanged, when memory runs out.
#define array_reserve(array, extra)                                                                \
    ((array)->count + (extra) <= (array)->capacity ||                                              \
     ((array)->items = array_grow((array)->items, &(array)->capacity, (array)->count + (extra),    \
                                  sizeof *(array)->items),                                         \
      (array)->count + (extra) <= (array)->capacity))

// Appends one value. False when memory runs out.
#define array_push(array, ...)                                                                     \
    (array_reserve((array), 1) && ((array)->items[(array)->count++] = (__VA_ARGS__), true))

// The memory that it holds, in use or not.
#define array_bytes(array) ((array)->capacity * sizeof *(array)->items)

#define array_free(array)                                                                          \
    (free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))
