// Reading JSON that people may have typed, with messages that name the file and the place:
//
//     town.json:3:17: '}' expected near '"seed"'
//     town.json: buildings[2].x: expected a whole number from 0 to 99999, not "5"
//
// All errors but running out of memory are STATUS_BAD_INPUT.
#pragma once

#include "base/error.h"

#include <jansson.h>
#include <stdint.h>

enum { MAX_JSON_BYTES = 512 << 20 };

// A value and the way to it. A node points to its parent, which must outlive it.
typedef struct JsonNode {
    json_t *json; // NULL for a member that is missing
    const struct JsonNode *parent;
    const char *key; // the file's name at the root; NULL for an item of an array
    size_t index;
} JsonNode;

// Reads a file whose root is an object. After success, free it with json_decref(root->json).
bool json_read_file(const char *path, JsonNode *root, Error *error);

JsonNode json_member(const JsonNode *object, const char *key);
JsonNode json_item(const JsonNode *array, size_t index);

// Fills `error` with the node's place and this message.
PRINTF_LIKE(3, 4) void json_error_set(const JsonNode *node, Error *error, const char *format, ...);
#define json_fail(node, error, ...) (json_error_set((node), (error), __VA_ARGS__), false)

// Fails, saying what was expected and what is there instead.
bool json_expected(const JsonNode *node, const char *what, Error *error);

// Each of these fails on a missing member too; test `node.json` first for an optional one.
// An object may have only the given keys, and an unknown one gets the nearest suggested.
bool json_read_object(const JsonNode *node, const char *const *keys, size_t count, Error *error);
bool json_read_array(const JsonNode *node, size_t *count, Error *error);
bool json_read_bool(const JsonNode *node, bool *value, Error *error);
bool json_read_real(const JsonNode *node, double min, double max, double *value, Error *error);
bool json_read_whole(const JsonNode *node, int64_t min, int64_t max, int64_t *value, Error *error);
bool json_read_int(const JsonNode *node, int min, int max, int *value, Error *error);

// One of these words, in any letter case.
bool json_read_word(const JsonNode *node, const char *const *words, size_t count, int *index,
                    Error *error);

// Checks a version such as "format", which is 1 if missing. Call it before checking the keys,
// which a newer file may have more of.
bool json_read_version(const JsonNode *root, const char *key, int newest, Error *error);
