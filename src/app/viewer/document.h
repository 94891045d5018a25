// The city as a document: saving it, and seeing to it that no edit and no file is lost.
#pragma once

#include "app/viewer/state.h"

// Tells the user of edits that an earlier viewer left, and of a file in the way of saving.
void document_open(Viewer *viewer);

// Unless the user chose to quit, unsaved edits stay in the recovery file.
void document_close(Viewer *viewer);

bool document_unsaved(const Viewer *viewer);

// Keeps the recovery file up to date. `seconds` have passed since the last call.
void document_back_up(Viewer *viewer, double seconds);

// To the file that -o names, the one that was opened, or else a new one. It may ask first.
void document_save(Viewer *viewer);

// To a new file beside that one, or else in the current folder. Later saves go there too.
void document_save_as_new(Viewer *viewer);

// Does it now, or asks first.
void document_request(Viewer *viewer, Pending action);

// The safe answer saves the edits or keeps both files; the lossy one does not.
typedef enum Answer { ANSWER_SAFE, ANSWER_LOSSY, ANSWER_CANCEL, ANSWER_COUNT } Answer;
void document_answer(Viewer *viewer, Answer answer);
