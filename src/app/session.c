#include "app/session.h"

#include "app/aiming.h"
#include "app/command.h"
#include "base/memory.h"
#include "io/textures.h"

static void pass_on_warning(void *context, const char *message) {
    (void)context;
    tell_user("warning: %s", message);
}

bool session_open(Session *session, Arguments *arguments, Error *error) {
    *session = (Session){.pool = pool_create(arguments->threads)};
    if (!session->pool) {
        return fail_memory(error);
    }
    const CityFile *file = &arguments->city_file;
    if (file->warnings > 0) {
        tell_user("warning: %s", file->warning.message);
    }
    if (file->warnings > 1) {
        tell_user("warning: %zu rows in all have a door or a window on a post", file->warnings);
    }
    arguments->city_file.warner = (Warner){pass_on_warning, NULL};
    session->city = city_file_create(&arguments->city_file, &arguments->city, error);
    if (arguments->city_file.entries.count > 0) {
        city_file_free(&arguments->city_file);
        memory_give_back();
    }
    return session->city && aiming_plan(arguments, session->city, error);
}

void session_close(Session *session) {
    city_destroy(session->city);
    pool_destroy(session->pool);
    *session = (Session){0};
}

static void warn(void *context, const char *message) {
    (void)context;
    tell_user("%s", message);
}

TextureSet *load_textures(const char *folder, Pool *pool, Error *error) {
    return textures_load(&(TextureSource){.folder = folder, .pool = pool, .warn = warn}, error);
}
