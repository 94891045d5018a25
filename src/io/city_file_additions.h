// The "additions" member of a city file: other programs' files, and where they stand.
#pragma once

#include "city/additions.h"
#include "io/model_file.h"

struct JsonNode;

typedef enum PlaceKind {
    PLACE_UNSTATED,
    PLACE_METRES,  // x and z
    PLACE_DEGREES, // latitude and longitude
    PLACE_EITHER,  // as suits the city
} PlaceKind;

// An addition as it is asked for.
typedef struct AdditionRequest {
    char *path;
    bool saved; // a city file names it, and must not lose it whatever has become of it
    PlaceKind place_kind;
    double place[2];
    Stance stance; // but for its origin and `own_place`
    ModelHints hints;
} AdditionRequest;

typedef ARRAY(AdditionRequest) AdditionRequests;

// Appends. `city_path` is the file that the member is in.
bool additions_read(const struct JsonNode *member, const char *city_path,
                    AdditionRequests *requests, Error *error);
void additions_free(AdditionRequests *requests);

// Hears of what does not stop a city from opening. The function may be NULL.
typedef struct Warner {
    void (*warn)(void *context, const char *message);
    void *context;
} Warner;

PRINTF_LIKE(2, 3) void warn_that(Warner warner, const char *format, ...);

// Reads the files, and adds them to the city.
bool additions_open(const AdditionRequests *requests, City *city, Warner warner, Error *error);

// The member for a city that is saved as `city_path`, as text for the caller to free. It is empty
// if there are none.
char *additions_text(const City *city, const char *city_path, Error *error);
