// The renderer's own bookkeeping: its objects, its memory and the size of its picture.
#include "base/numbers.h"
#include "engine/rig.h"
#include "render/fill_floor.h"
#include "render/pass_timer.h"

#include <criterion/criterion.h>
#include <glad/gl.h>
#include <string.h>

static Rig rig;
static Shot shot, reference;

static void open_rig(void) {
    rig_open(&rig, 100);
    rig_look(&rig, (Vec3){-20, 70, -20}, (Vec3){120, 0, 120});
}

static void close_rig(void) {
    rig_close(&rig);
}

TestSuite(renderer, .init = open_rig, .fini = close_rig);

Test(renderer, a_leak_of_any_kind_of_object_shows) {
    const struct {
        ObjectKind kind;
        PFNGLGENBUFFERSPROC make;
        PFNGLDELETEBUFFERSPROC delete;
    } kinds[] = {
        {OBJECT_BUFFER, glGenBuffers, glDeleteBuffers},
        {OBJECT_VERTEX_ARRAY, glGenVertexArrays, glDeleteVertexArrays},
        {OBJECT_TEXTURE, glGenTextures, glDeleteTextures},
        {OBJECT_SAMPLER, glGenSamplers, glDeleteSamplers},
        {OBJECT_RENDERBUFFER, glGenRenderbuffers, glDeleteRenderbuffers},
        {OBJECT_FRAMEBUFFER, glGenFramebuffers, glDeleteFramebuffers},
        {OBJECT_QUERY, glGenQueries, glDeleteQueries},
    };
    ptrdiff_t before = gl_objects_in_all();
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        ptrdiff_t of_kind = gl_objects_alive(kinds[i].kind);
        GLuint names[3] = {0};
        kinds[i].make(2, names);
        cr_expect_eq(gl_objects_alive(kinds[i].kind), of_kind + 2);
        kinds[i].delete(3, names);
    }
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    GLuint program = glCreateProgram(), shader = glCreateShader(GL_VERTEX_SHADER);
    cr_expect_eq(gl_objects_in_all(), before + 3);
    glDeleteSync(fence);
    glDeleteProgram(program);
    glDeleteShader(shader);
    cr_expect_eq(gl_objects_in_all(), before);
}

Test(renderer, a_scaled_frame_is_the_smaller_frame_enlarged) {
    for (Quality quality = QUALITY_LOW; quality <= QUALITY_HIGH; quality++) {
        rig.step.settings.quality = quality;
        rig.step.settings.width = RIG_WIDTH / 4;
        rig.step.settings.height = RIG_HEIGHT / 4;
        rig.step.settings.scale = 1;
        rig_shoot(&rig, &reference); // which draws the shadow maps for the next two
        rig_shoot(&rig, &reference);
        rig.step.settings.width = RIG_WIDTH / 4 * 3;
        rig.step.settings.height = RIG_HEIGHT / 4 * 3;
        rig.step.settings.scale = 1.0 / 3;
        rig_shoot(&rig, &shot);
        cr_expect_eq(shot.stats.triangles, reference.stats.triangles);
        // Enlarged three times, every third pixel has its centre on a drawn one's.
        int worst = 0;
        for (int i = 0; i < RIG_PIXELS / 16 * 3; i++) {
            int x = i / 3 % (RIG_WIDTH / 4), y = i / 3 / (RIG_WIDTH / 4);
            int at = ((3 * y + 1) * rig.step.settings.width + 3 * x + 1) * 3 + i % 3;
            worst = max_int(worst, abs(shot.rgb[at] - reference.rgb[i]));
        }
        cr_expect_leq(worst, 2);
    }
}

Test(renderer, going_back_to_the_whole_scale_gives_the_same_picture) {
    rig_shoot(&rig, &reference);
    rig.step.settings.scale = MIN_SCALE;
    rig_shoot(&rig, &shot);
    cr_expect_gt(differing_pixels(&reference, &shot), RIG_PIXELS / 4);
    rig.step.settings.scale = 1;
    rig_shoot(&rig, &shot);
    cr_expect_eq(differing_pixels(&reference, &shot), 0);
}

static GLenum GLAD_API_PTR out_of_memory_once(void) {
    static int calls;
    return calls++ == 0 ? GL_OUT_OF_MEMORY : GL_NO_ERROR;
}

Test(renderer, a_driver_out_of_memory_fails_the_frame_and_the_next_is_whole) {
    glad_glGetError = out_of_memory_once;
    Error error = {0};
    cr_expect(!engine_step(rig.engine, &rig.step, &shot.stats, &error));
    cr_expect(error.out_of_memory && strstr(error.message, "--max-memory"), "%s", error.message);
    rig_shoot(&rig, &shot);
    cr_expect_gt(shot.stats.buildings, 0);
}

Test(renderer, the_fill_layer_is_timed_over_many_layers) {
    FillFloor *floor = fill_floor_create(16, 16, NULL);
    GLuint query = 0, pixels = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    cr_expect_gt(fill_layer_time(floor), 0);
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &pixels);
    cr_expect(pixels >= 4 * 16 * 16 && pixels % (16 * 16) == 0, "%u", pixels);
    glDeleteQueries(1, &query);
    fill_floor_destroy(floor);
}

// Mesa gives its software renderer this name, and the renderer then takes it for a GPU.
static void open_rig_as_gpu(void) {
    setenv("force_gl_renderer", "Stand-in", 1);
    open_rig();
}

TestSuite(pass_times, .init = open_rig_as_gpu, .fini = close_rig);

Test(pass_times, arrive_late_and_only_for_the_passes_that_ran) {
    rig_shoot(&rig, &shot);
    cr_expect(!shot.stats.has_pass_ms);
    for (int frame = 0; frame < TIMED_FRAMES; frame++) {
        rig_shoot(&rig, &shot);
    }
    cr_assert(shot.stats.has_pass_ms);
    const double *ms = shot.stats.pass_ms;
    cr_expect_eq(ms[GPU_PASS_SHADOWS], 0);
    cr_expect_gt(ms[GPU_PASS_BUILDINGS] + ms[GPU_PASS_BOXES] + ms[GPU_PASS_SHADING], 0);
}
