#include "io/json_read.h"
#include "base/system/files.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct JsonSource {
    FILE *file;
    size_t bytes, whole; // so far, and in all where that is known
    int failure;         // an errno
    MemoryWatch watch;
    Error over_budget;
    bool utf16;
} JsonSource;

static size_t read_some(void *buffer, size_t size, void *context) {
    JsonSource *source = context;
    size_t count = source->bytes > MAX_JSON_BYTES ? 0 : fread(buffer, 1, size, source->file);
    source->failure = ferror(source->file) ? errno : 0;
    bool first = source->bytes == 0 && count > 3;
    source->bytes += count;
    double share = source->whole > 0 ? (double)source->bytes / (double)source->whole : 0;
    if (!memory_watch(&source->watch, count, share, &source->over_budget)) {
        return (size_t)-1;
    }
    if (first) {
        source->utf16 = memchr(buffer, 0, 4) != NULL;
    }
    if (first && memcmp(buffer, "\xEF\xBB\xBF", 3) == 0) {
        count -= 3;
        memmove(buffer, (char *)buffer + 3, count);
    }
    return count;
}

// Jansson says where it stopped. For the usual slips of typing, this says why.
static const char *likely_cause(const char *complaint) {
    static const char *const CAUSES[][2] = {
        {"string or '}' expected near '}'", "; JSON allows no comma after the last item"},
        {"unexpected token near ']'", "; JSON allows no comma after the last item"},
        {"near '/'", "; JSON allows no comments"},
        {"near '#'", "; JSON allows no comments"},
        {"near '''", "; JSON needs plain double quotes"},
        {"near '“'", "; JSON needs plain double quotes"},
    };
    for (size_t i = 0; i < COUNT_OF(CAUSES); i++) {
        if (ends_with(complaint, CAUSES[i][0])) {
            return CAUSES[i][1];
        }
    }
    return "";
}

static bool fail_load(const char *path, const JsonSource *source, const json_error_t *fault,
                      Error *error) {
    if (source->over_budget.status != STATUS_OK) {
        error_set(error, STATUS_FAILED, "%s", source->over_budget.message);
        return blame_memory(error);
    }
    if (source->failure) {
        return fail(error, STATUS_BAD_INPUT, "cannot read %s: %s", path, strerror(source->failure));
    }
    if (source->bytes > MAX_JSON_BYTES) {
        return fail(error, STATUS_BAD_INPUT, "%s: larger than the limit of %d MiB", path,
                    MAX_JSON_BYTES >> 20);
    }
    if (source->utf16) {
        return fail(error, STATUS_BAD_INPUT, "%s: not UTF-8 text; save it as UTF-8", path);
    }
    // Jansson leaves the text empty for most failed allocations.
    if (!fault->text[0] || json_error_code(fault) == json_error_out_of_memory) {
        return fail_memory(error);
    }
    return fail(error, STATUS_BAD_INPUT, "%s:%d:%d: %s%s", path, fault->line, fault->column,
                fault->text, likely_cause(fault->text));
}

bool json_read_file(const char *path, JsonNode *root, Error *error) {
    *root = (JsonNode){.key = path};
    JsonSource source = {.file = fopen(path, "rb"), .watch.name = path};
    json_error_t fault = {0};
    if (!source.file) {
        source.failure = errno;
        if (file_stamp(path).kind == FILE_FOLDER) { // Windows says only that it may not be opened
            source.failure = EISDIR;
        }
        return fail_load(path, &source, &fault, error);
    }
    source.whole = (size_t)stream_stamp(source.file).size;
    source.bytes = source.whole > MAX_JSON_BYTES ? source.whole : 0;
    size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY;
    root->json = json_load_callback(read_some, &source, flags, &fault);
    fclose(source.file);
    if (!root->json) {
        return fail_load(path, &source, &fault, error);
    }
    if (!json_is_object(root->json)) {
        json_expected(root, "an object in { }", error);
        json_decref(root->json);
        return false;
    }
    return true;
}

JsonNode json_member(const JsonNode *object, const char *key) {
    return (JsonNode){.json = json_object_get(object->json, key), .parent = object, .key = key};
}

JsonNode json_item(const JsonNode *array, size_t index) {
    return (JsonNode){.json = json_array_get(array->json, index), .parent = array, .index = index};
}

static void append_place(const JsonNode *node, char *text, size_t size) {
    if (node->parent) {
        append_place(node->parent, text, size);
    }
    size_t used = strlen(text);
    if (node->key) {
        const char *joint = !node->parent ? "" : !node->parent->parent ? ": " : ".";
        snprintf(text + used, size - used, "%s%s", joint, node->key);
    } else {
        snprintf(text + used, size - used, "[%zu]", node->index);
    }
}

void json_error_set(const JsonNode *node, Error *error, const char *format, ...) {
    char place[sizeof error->message] = "", message[sizeof error->message];
    append_place(node, place, sizeof place);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    error_set(error, STATUS_BAD_INPUT, "%s: %s", place, message);
}

bool json_expected(const JsonNode *node, const char *what, Error *error) {
    const json_t *json = node->json;
    if (!json) {
        return json_fail(node, error, "missing; expected %s", what);
    }
    switch (json_typeof(json)) {
    case JSON_STRING:
        return json_fail(node, error, "expected %s, not the text \"%.40s\"", what,
                         json_string_value(json));
    case JSON_ARRAY:
        return json_fail(node, error, "expected %s, not a list of %zu", what,
                         json_array_size(json));
    case JSON_OBJECT:
        return json_fail(node, error, "expected %s, not an object", what);
    case JSON_REAL:
        return json_fail(node, error, "expected %s, not %.12g", what, json_real_value(json));
    default:
        return json_fail(node, error, "expected %s, not %s", what,
                         json_is_null(json)   ? "null"
                         : json_is_true(json) ? "true"
                                              : "false");
    }
}

bool json_read_object(const JsonNode *node, const char *const *keys, size_t count, Error *error) {
    if (!json_is_object(node->json)) {
        return json_expected(node, "an object in { }", error);
    }
    for (void *at = json_object_iter(node->json); at; at = json_object_iter_next(node->json, at)) {
        const char *key = json_object_iter_key(at);
        size_t known = 0;
        while (known < count && strcmp(keys[known], key) != 0) {
            known++;
        }
        if (known == count) {
            Advice advice = suggest_advice(key, keys, count);
            return json_fail(node, error, "unknown key '%.40s'; %s", key, advice.text);
        }
    }
    return true;
}

bool json_read_array(const JsonNode *node, size_t *count, Error *error) {
    *count = json_array_size(node->json);
    return json_is_array(node->json) || json_expected(node, "a list in [ ]", error);
}

bool json_read_bool(const JsonNode *node, bool *value, Error *error) {
    *value = json_is_true(node->json);
    return json_is_boolean(node->json) || json_expected(node, "true or false", error);
}

static bool is_between(const json_t *json, double min, double max) {
    return json_is_number(json) && json_number_value(json) >= min && json_number_value(json) <= max;
}

bool json_read_real(const JsonNode *node, double min, double max, double *value, Error *error) {
    *value = json_number_value(node->json);
    if (is_between(node->json, min, max)) {
        return true;
    }
    char what[96];
    snprintf(what, sizeof what, "a number from %.12g to %.12g", min, max);
    return json_expected(node, what, error);
}

bool json_read_whole(const JsonNode *node, int64_t min, int64_t max, int64_t *value, Error *error) {
    double number = json_number_value(node->json);
    bool valid = is_between(node->json, (double)min, (double)max) && number == floor(number);
    *value = valid ? (int64_t)number : min;
    if (valid) {
        return true;
    }
    char what[96];
    if (min == max) {
        snprintf(what, sizeof what, "the number %" PRId64, min);
    } else {
        snprintf(what, sizeof what, "a whole number from %" PRId64 " to %" PRId64, min, max);
    }
    return json_expected(node, what, error);
}

bool json_read_int(const JsonNode *node, int min, int max, int *value, Error *error) {
    int64_t whole;
    bool valid = json_read_whole(node, min, max, &whole, error);
    *value = (int)whole;
    return valid;
}

bool json_read_word(const JsonNode *node, const char *const *words, size_t count, int *index,
                    Error *error) {
    const char *typed = json_string_value(node->json);
    if (!typed) {
        return json_expected(node, "a name in quotes", error);
    }
    for (size_t i = 0; i < count; i++) {
        if (strcasecmp(typed, words[i]) == 0) {
            *index = (int)i;
            return true;
        }
    }
    Advice advice = suggest_advice(typed, words, count);
    return json_fail(node, error, "unknown name '%.40s'; %s", typed, advice.text);
}

bool json_read_version(const JsonNode *root, const char *key, int newest, Error *error) {
    JsonNode node = json_member(root, key);
    if (json_number_value(node.json) > newest) {
        return json_fail(&node, error, "%.12g is newer than this citymark, which reads up to %d",
                         json_number_value(node.json), newest);
    }
    int version;
    return !node.json || json_read_int(&node, 1, newest, &version, error);
}
