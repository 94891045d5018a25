// Circles a metro, or the city file or map that is named, with one draw call for each region.
//
//     cc draw_city.c $(pkg-config --cflags --libs citymark glfw3 gl)
#define GL_GLEXT_PROTOTYPES // beyond Linux, use a loader such as glad instead
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <citymark.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REGION_CELLS = 64, ACROSS = 6, MOST_MATERIALS = 128, SIDE = CITYMARK_TEXTURE_SIZE };

static const char *const VERTEX_SHADER =
    "#version 330 core\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec2 uv;\n"
    "layout(location = 3) in vec4 tint_and_layer;\n"
    "uniform vec3 origin;\n"
    "uniform float turn, aspect;\n"
    "out vec3 texel, light;\n"
    "mat2 rotation(float a) { return mat2(cos(a), sin(a), -sin(a), cos(a)); }\n"
    "void main() {\n"
    "    vec3 seen = origin + position;\n"
    "    seen.xz = rotation(turn) * seen.xz;\n"
    "    seen.yz = rotation(0.5) * seen.yz - vec2(40.0, 450.0);\n"
    "    gl_Position = vec4(seen.xy * vec2(2.0 / aspect, 2.0), -seen.z - 40.0, -seen.z);\n"
    "    texel = vec3(uv, tint_and_layer.a);\n"
    "    light = tint_and_layer.rgb / 255.0 * (0.75 + 0.3 * dot(normal, vec3(0.5, 0.8, 0.3)));\n"
    "}";
static const char *const FRAGMENT_SHADER =
    "#version 330 core\n"
    "uniform sampler2DArray images;\n"
    "in vec3 texel, light;\n"
    "out vec4 colour;\n"
    "void main() { colour = vec4(texture(images, texel).rgb * light, 1.0); }";

typedef struct Batch {
    GLuint vertex_array;
    GLsizei index_count;
    float origin[3]; // from the middle of the city
} Batch;

static citymark_error error = {.message = "out of memory"};

static void need(bool succeeded, const char *reason) {
    if (!succeeded) {
        fprintf(stderr, "draw_city: %s\n", reason);
        exit(1);
    }
}

// Each material takes a layer of one array texture, so that a draw need not stop for it.
static uint8_t layer_of(const char *material) {
    static char names[MOST_MATERIALS][64];
    static uint8_t rgb[SIDE * SIDE * 3];
    uint8_t layer = 0;
    while (*names[layer] && strcmp(names[layer], material) != 0) {
        need(++layer < MOST_MATERIALS, "too many materials");
    }
    if (!*names[layer]) {
        snprintf(names[layer], sizeof names[layer], "%s", material);
        need(citymark_texture(material, rgb, &error), error.message);
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, SIDE, SIDE, 1, GL_RGB,
                        GL_UNSIGNED_BYTE, rgb);
    }
    return layer;
}

static void add_buffer(GLenum target, const void *data, size_t bytes) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)bytes, data, GL_STATIC_DRAW);
}

static void add_attribute(GLuint index, GLint count, GLenum type, GLsizei stride, size_t offset) {
    glVertexAttribPointer(index, count, type, GL_FALSE, stride, (void *)offset); // NOLINT
    glEnableVertexAttribArray(index);
}

// No two parts share a vertex, so each vertex can carry its part's tint and layer.
static Batch upload(citymark_mesh *mesh, const double middle[3]) {
    uint8_t(*paints)[4] = mesh ? calloc(mesh->vertex_count + 1, sizeof *paints) : NULL;
    need(paints != NULL, error.message);
    for (const citymark_part *part = mesh->parts; part != mesh->parts + mesh->part_count; part++) {
        uint8_t paint[4] = {part->tint[0], part->tint[1], part->tint[2], layer_of(part->material)};
        for (uint32_t i = 0; i < part->index_count; i++) {
            memcpy(paints[mesh->indices[part->first_index + i]], paint, sizeof paint);
        }
    }
    Batch batch = {.index_count = (GLsizei)mesh->index_count};
    for (int axis = 0; axis < 3; axis++) {
        batch.origin[axis] = (float)(mesh->origin[axis] - middle[axis]);
    }
    glGenVertexArrays(1, &batch.vertex_array);
    glBindVertexArray(batch.vertex_array);
    add_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh->indices, mesh->index_count * sizeof(uint32_t));
    add_buffer(GL_ARRAY_BUFFER, mesh->vertices, mesh->vertex_count * sizeof(citymark_vertex));
    add_attribute(0, 3, GL_FLOAT, sizeof(citymark_vertex), offsetof(citymark_vertex, position));
    add_attribute(1, 3, GL_FLOAT, sizeof(citymark_vertex), offsetof(citymark_vertex, normal));
    add_attribute(2, 2, GL_FLOAT, sizeof(citymark_vertex), offsetof(citymark_vertex, uv));
    add_buffer(GL_ARRAY_BUFFER, paints, mesh->vertex_count * sizeof *paints);
    add_attribute(3, 4, GL_UNSIGNED_BYTE, 0, 0);
    free(paints);
    citymark_mesh_destroy(mesh);
    return batch;
}

// The buildings of the regions round the middle, and then the ground under them all.
static void upload_city(citymark_city *city, Batch batches[ACROSS * ACROSS + 1]) {
    citymark_options size = citymark_city_options(city);
    double middle[3] = {size.width * 1.5, 0, size.depth * 1.5};
    middle[1] = citymark_city_height(city, middle[0], middle[2]);
    int side = ACROSS * REGION_CELLS;
    citymark_region all = {(size.width - side) / 2, (size.depth - side) / 2, side, side};
    citymark_mesh_options how = {.detail = CITYMARK_DETAIL_BOX};
    for (int i = 0; i < ACROSS * ACROSS; i++) {
        citymark_region region = {all.x + i % ACROSS * REGION_CELLS,
                                  all.z + i / ACROSS * REGION_CELLS, REGION_CELLS, REGION_CELLS};
        *batches++ = upload(citymark_mesh_region(city, &region, &how, &error), middle);
        citymark_city_trim(city, 16 << 20);
    }
    *batches = upload(citymark_mesh_ground(city, &all, &error), middle);
}

static GLuint use_program(void) {
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, i == 0 ? &VERTEX_SHADER : &FRAGMENT_SHADER, NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    return program;
}

int main(int argc, char **argv) {
    citymark_options metro = citymark_layout_options(CITYMARK_LAYOUT_METRO);
    citymark_city *city =
        argc > 1 ? citymark_city_load(argv[1], &error) : citymark_city_create(&metro, &error);
    need(city != NULL, error.message);
    need(glfwInit(), "cannot open a display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    const char *credit = citymark_city_credit(city);
    GLFWwindow *window = glfwCreateWindow(960, 540, credit ? credit : "draw_city", NULL, NULL);
    need(window != NULL, "cannot open a window with OpenGL 3.3");
    glfwMakeContextCurrent(window);

    Batch batches[ACROSS * ACROSS + 1];
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGB8, SIDE, SIDE, MOST_MATERIALS, 0, GL_RGB,
                 GL_UNSIGNED_BYTE, NULL);
    upload_city(city, batches);
    glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
    citymark_city_destroy(city);

    GLuint program = use_program();
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glClearColor(0.62F, 0.76F, 0.92F, 1);
    for (int width, height; !glfwWindowShouldClose(window); glfwPollEvents()) {
        glfwGetFramebufferSize(window, &width, &height);
        glViewport(0, 0, width, height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glUniform1f(glGetUniformLocation(program, "aspect"), (float)width / (float)height);
        glUniform1f(glGetUniformLocation(program, "turn"), (float)glfwGetTime() / 10);
        for (int i = 0; i <= ACROSS * ACROSS; i++) {
            glUniform3fv(glGetUniformLocation(program, "origin"), 1, batches[i].origin);
            glBindVertexArray(batches[i].vertex_array);
            glDrawElements(GL_TRIANGLES, batches[i].index_count, GL_UNSIGNED_INT, NULL);
        }
        glfwSwapBuffers(window);
    }
    glfwTerminate();
    return 0;
}
