// What a file that the user picks or drops is for.
#pragma once

typedef enum FileRole {
    ROLE_OF_CITY, // or a map or a model; also whatever is unknown, as `view` then says what it is
    ROLE_OF_ELEVATION,
    ROLE_OF_PATH,
    ROLE_OF_TRACK,
} FileRole;

// By its name and its first bytes.
FileRole file_role(const char *path);

// Such as "map", by the name alone. NULL if it is nothing that the viewer opens.
const char *file_role_title(const char *name);
