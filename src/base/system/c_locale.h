// The library's host may have chosen a locale that prints decimal commas.
#pragma once

// Until the matching end, this thread prints numbers as C does. NULL when memory runs out.
void *c_locale_begin(void);
void c_locale_end(void *earlier);
