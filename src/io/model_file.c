// assimp trusts its input, reports no progress and cannot be stopped. So it reads in a process of
// its own, which may crash, run out of memory or be interrupted, and sends the set through a pipe.
#include "io/model_file.h"

#include "base/interrupt.h"
#include "base/memory.h"
#include "base/system/files.h"
#include "base/system/process.h"
#include "base/text.h"
#include "io/model_module.h"

#include <errno.h>
#include <stdatomic.h>

const char *const MODEL_UNIT_NAMES[MODEL_UNIT_COUNT] = {"auto", "m", "cm", "mm", "ft", "in"};
const char *const UP_AXIS_NAMES[UP_AXIS_COUNT] = {"auto", "y", "z"};

// MODEL_FORMAT_COUNT if it is no model. The contents decide before the name does.
static ModelFormat format_of(const char *path) {
    static const char *const MAGIC[MODEL_FORMAT_COUNT] = {
        [MODEL_GLB] = "glTF", [MODEL_FBX] = "Kaydara FBX", [MODEL_IFC] = "ISO-10303-21"};
    char start[16] = "";
    // What is read from a pipe would be lost.
    FILE *file = file_stamp(path).kind == FILE_REGULAR ? fopen(path, "rb") : NULL;
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    ModelFormat named = MODEL_FORMAT_COUNT;
    for (ModelFormat format = 0; format < MODEL_FORMAT_COUNT; format++) {
        if (MAGIC[format] && strncmp(start, MAGIC[format], strlen(MAGIC[format])) == 0) {
            return format;
        }
        named = ends_with(path, MODEL_ENDINGS[format]) ? format : named;
    }
    return named == MODEL_GLB && start[0] == '{' ? MODEL_GLTF : named;
}

bool model_file_recognised(const char *path) {
    return format_of(path) != MODEL_FORMAT_COUNT;
}

typedef struct ModelErrand {
    const ModelModule *module;
    ModelJob job;
    FILE *sending, *receiving;
} ModelErrand;

// What the child leaves for its parent. Of the set's arrays, only the counts mean anything there.
typedef struct ModelReceipt {
    atomic_bool written;
    bool read;
    ModelFile file;
    Error error;
} ModelReceipt;

#define EACH_ARRAY(DO)                                                                             \
    DO(vertices) DO(colours) DO(indices) DO(primitives) DO(meshes) DO(materials) DO(nodes)

static size_t pixel_count(const ModelImage *image) {
    return (size_t)image->width * (size_t)image->height;
}

static void send_items(const void *items, size_t size, size_t count, FILE *pipe) {
    if (count > 0) {
        fwrite(items, size, count, pipe);
    }
}

static void read_and_send(const void *context, void *mailbox) {
    const ModelErrand *errand = context;
    ModelReceipt *receipt = mailbox;
    fclose(errand->receiving);
    receipt->read = errand->module->read(&errand->job, &receipt->file, &receipt->error);
    memory_give_back();
    receipt->written = true;
    const ModelSet *set = &receipt->file.set;
    if (!receipt->read) {
        return;
    }
#define SEND(name)                                                                                 \
    send_items(set->name.items, sizeof *set->name.items, set->name.count, errand->sending);
    EACH_ARRAY(SEND)
    for (size_t i = 0; i < set->images.count; i++) {
        const ModelImage *image = &set->images.items[i];
        send_items(image, sizeof *image, 1, errand->sending);
        send_items(image->pixels, sizeof(ModelColour), pixel_count(image), errand->sending);
    }
    fflush(errand->sending);
}

// NULL if there are none, or once anything has failed.
static void *receive_items(size_t size, size_t count, FILE *pipe, bool *whole) {
    void *items = *whole && count > 0 ? malloc(size * count) : NULL;
    *whole = *whole && (count == 0 || (items && fread(items, size, count, pipe) == count));
    return items;
}

static bool receive(const ModelSet *sent, FILE *pipe, ModelSet *set) {
    bool whole = true;
#define RECEIVE(name)                                                                              \
    set->name.items = receive_items(sizeof *set->name.items, sent->name.count, pipe, &whole);      \
    set->name.count = set->name.capacity = sent->name.count;
    EACH_ARRAY(RECEIVE)
    whole = whole && array_reserve(&set->images, sent->images.count);
    while (whole && set->images.count < sent->images.count) {
        ModelImage image = {0};
        whole = fread(&image, sizeof image, 1, pipe) == 1;
        image.pixels = receive_items(sizeof(ModelColour), pixel_count(&image), pipe, &whole);
        set->images.items[set->images.count++] = image;
    }
    return whole;
}

static bool fail_too_much(Error *error) {
    bool at_ceiling = memory_limit() == memory_ceiling();
    error_set(error, STATUS_FAILED, "reading it needs more than the %s of memory %s",
              memory_text(memory_limit()).text,
              at_ceiling ? "that there is room for" : "of the budget; try a larger --max-memory");
    return blame_memory(error);
}

static bool await(Subtask *child, Error *error) {
    enum { WATCH_MS = 5 };
    const ModelReceipt *receipt = child->mailbox;
    ProcessEnd end = {0};
    while (!receipt->written && !process_wait(&child->process, WATCH_MS, &end)) {
        if (!keep_going(error)) {
            return false;
        }
        if (process_resident_bytes(&child->process) > memory_limit()) {
            return fail_too_much(error);
        }
    }
    if (receipt->written ? receipt->error.out_of_memory : end.killed) {
        return fail_too_much(error);
    }
    if (!receipt->written) {
        return fail(error, STATUS_BAD_INPUT, "it is damaged or cut short, and crashed the reader");
    }
    *error = receipt->error;
    return receipt->read;
}

static bool run_errand(ModelErrand *errand, ModelFile *file, Error *error) {
    if (!pipe_open(&errand->receiving, &errand->sending)) {
        return fail(error, STATUS_FAILED, "cannot start the reader: %s", strerror(errno));
    }
    Subtask child;
    bool read =
        subtask_start(&child, read_and_send, errand, &(ModelReceipt){0}, sizeof(ModelReceipt)) ||
        fail(error, STATUS_FAILED, "cannot start the reader: %s", strerror(errno));
    fclose(errand->sending);
    read = read && await(&child, error);
    if (read) {
        const ModelFile *sent = &((const ModelReceipt *)child.mailbox)->file;
        *file = *sent;
        file->set = (ModelSet){0};
        read = receive(&sent->set, errand->receiving, &file->set) || fail_too_much(error);
    }
    subtask_close(&child);
    fclose(errand->receiving);
    return read;
}

// An image is in the driver too, with its mipmaps.
static size_t lasting_bytes(const ModelSet *set) {
    size_t bytes = 0;
#define ADD(name) bytes += array_bytes(&set->name);
    EACH_ARRAY(ADD)
    for (size_t i = 0; i < set->images.count; i++) {
        bytes += pixel_count(&set->images.items[i]) * sizeof(ModelColour) * 7 / 3;
    }
    return bytes;
}

static void name_file(const char *path, Error *message) {
    Error cause = *message;
    error_set(message, cause.status, "%.150s: %s", path, cause.message);
    message->out_of_memory = cause.out_of_memory;
}

bool model_read(const char *path, ModelHints hints, ModelFile *file, Error *error) {
    *file = (ModelFile){0};
    Error cause = {0};
    ModelErrand errand = {.job = {path, format_of(path), hints}};
    if (errand.job.format == MODEL_FORMAT_COUNT) {
        error_set(&cause, STATUS_BAD_INPUT, "a model is .glb, .gltf, .obj, .fbx, .dae or .ifc");
    } else if ((errand.module = model_module(&cause)) && run_errand(&errand, file, &cause)) {
        model_set_seal(&file->set);
        file->claimed = lasting_bytes(&file->set);
        memory_claim((ptrdiff_t)file->claimed);
        for (int i = 0; i < file->warning_count; i++) {
            name_file(path, &file->warnings[i]);
        }
        return true;
    }
    model_file_free(file);
    name_file(path, &cause);
    if (error) {
        *error = cause;
    }
    return false;
}

void model_file_free(ModelFile *file) {
    memory_claim(-(ptrdiff_t)file->claimed);
    model_set_free(&file->set);
    *file = (ModelFile){0};
}
