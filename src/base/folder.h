// Listing folders and making them. Failures leave their cause in errno.
#pragma once

#include "base/array.h"

typedef ARRAY(char *) FolderListing;

// The names but for . and .., in strcmp's order. After a failure there are none.
bool folder_list(const char *path, FolderListing *names);
void folder_listing_free(FolderListing *names);

// With its parents; true if it is then there to write into. Many processes may do this at once.
bool folder_make(const char *path, bool private);
