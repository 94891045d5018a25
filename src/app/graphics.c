#include "app/graphics.h"

#include "app/command.h"
#include "app/session.h"

static bool create_renderer(Graphics *graphics, const TextureSet *textures, GlLoader loader,
                            int device, Error *error) {
    if (!loader) {
        graphics->headless = headless_create_on(device, error);
        if (!graphics->headless) {
            return false;
        }
        loader = headless_load;
    }
    RendererDesc desc = {
        .loader = loader, .textures = textures, .debug = getenv("CITYMARK_GL_DEBUG") != NULL};
    graphics->renderer = renderer_create(&desc, error);
    return graphics->renderer != NULL;
}

bool graphics_open(Graphics *graphics, const Arguments *arguments, Pool *pool,
                   GlLoader window_loader, Error *error) {
    *graphics = (Graphics){0};
    TextureSet *textures = load_textures(arguments->draw.textures, pool, error);
    bool opened =
        textures && create_renderer(graphics, textures, window_loader, arguments->device, error);
    free(textures);
    return opened;
}

void graphics_close(Graphics *graphics) {
    if (graphics->renderer) {
        const char *first = NULL;
        int complaints = renderer_debug_messages(graphics->renderer, &first);
        if (complaints > 0) {
            tell_user("GL debug output, first of %d: %s", complaints, first);
        }
        renderer_destroy(graphics->renderer);
    }
    if (graphics->headless) {
        headless_destroy(graphics->headless);
    }
    *graphics = (Graphics){0};
}
