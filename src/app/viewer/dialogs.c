#include "app/viewer/dialogs.h"

#include "app/viewer/search.h"

const DialogHandlers DIALOGS[DIALOG_COUNT] = {
    [DIALOG_BROWSER] = {browser_draw, browser_input},
    [DIALOG_FORM] = {form_draw, form_input},
    [DIALOG_SEARCH] = {search_draw, search_input},
    [DIALOG_WORK] = {work_draw, work_input},
};
