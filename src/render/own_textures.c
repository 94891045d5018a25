#include "render/own_textures.h"

#include "render/gl_names.h"

// Of the shared array, which depends on the device.
typedef struct ImageShape {
    GLint width, height, last_level;
} ImageShape;

static ImageShape shape_of(GLuint texture) {
    ImageShape shape = {0};
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glGetTexLevelParameteriv(GL_TEXTURE_2D_ARRAY, 0, GL_TEXTURE_WIDTH, &shape.width);
    glGetTexLevelParameteriv(GL_TEXTURE_2D_ARRAY, 0, GL_TEXTURE_HEIGHT, &shape.height);
    glGetTexParameteriv(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, &shape.last_level);
    return shape;
}

static GLuint create_array(ImageShape shape, int layers) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, shape.last_level);
    for (int level = 0; level <= shape.last_level; level++) {
        glTexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, shape.width >> level,
                     shape.height >> level, layers, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    }
    return texture;
}

static GLuint copy_layers(GLuint shared, const Material *layers, int count) {
    ImageShape shape = shape_of(shared);
    GLuint texture = create_array(shape, count), source = 0;
    GLint read_before = 0;
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &read_before);
    glGenFramebuffers(1, &source);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
    for (int level = 0; level <= shape.last_level; level++) {
        for (int layer = 0; layer < count; layer++) {
            glFramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, shared, level,
                                      (GLint)layers[layer]);
            glCopyTexSubImage3D(GL_TEXTURE_2D_ARRAY, level, 0, 0, layer, 0, 0, shape.width >> level,
                                shape.height >> level);
        }
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)read_before);
    glDeleteFramebuffers(1, &source);
    return texture;
}

GLuint own_texture(OwnTextures *own, const Materials *materials, Material surface) {
    if (!own->textures[surface]) {
        Material layers[MAX_SURFACE_IMAGES];
        int count = surface_images(surface, layers);
        own->textures[surface] = copy_layers(materials->textures, layers, count);
        gl_name(GL_TEXTURE, own->textures[surface], MATERIALS[layers[0]].name);
    }
    return own->textures[surface];
}

GLuint own_surfaces(OwnTextures *own) {
    if (!own->surfaces) {
        own->surfaces = surface_table_create(true);
    }
    return own->surfaces;
}

void own_textures_free(OwnTextures *own) {
    glDeleteTextures(MAX_SURFACES, own->textures);
    glDeleteBuffers(1, &own->surfaces);
}
