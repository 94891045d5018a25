// State between draws, its order, the upload methods and the size of chunks: all give the same
// pixels, and none of the state is for show.
#include "engine/rig.h"

#include <criterion/criterion.h>
#include <glad/gl.h>
#include <string.h>

static Rig rig;
static Shot shot, reference;
static Strategy *const strategy = &rig.step.settings.strategy;

static void open_rig(void) {
    rig_open(&rig, 60);
    rig_look(&rig, (Vec3){-15, 45, -25}, (Vec3){80, 10, 80});
    rig.step.settings.forward = true;
    *strategy = (Strategy){
        .merge = MERGE_RUNS, .batch = BATCH_BUILDING, .detail = DETAIL_SHELL, .cull = CULL_FRUSTUM};
}

static void close_rig(void) {
    rig_close(&rig);
}

TestSuite(state, .init = open_rig, .fini = close_rig);

static void shoot_with(DrawState state, DrawSort sort, Shot *into) {
    strategy->state = state;
    strategy->sort = sort;
    rig_shoot(&rig, into);
}

static void expect_all_states_alike(void) {
    shoot_with(STATE_SHARED, SORT_DEPTH, &reference);
    for (DrawState state = STATE_UNIFORM; state < STATE_COUNT; state++) {
        for (DrawSort sort = 0; sort <= (state >= STATE_TEXTURE ? SORT_STATE : SORT_DEPTH);
             sort++) {
            shoot_with(state, sort, &shot);
            cr_expect_eq(differing_pixels(&reference, &shot), 0, "%s %s, %s by %s: %d pixels",
                         BATCH_NAMES[strategy->batch], DETAIL_NAMES[strategy->detail],
                         STATE_NAMES[state], SORT_NAMES[sort], differing_pixels(&reference, &shot));
            cr_expect_eq(shot.stats.triangles, reference.stats.triangles);
        }
    }
}

Test(state, every_state_and_order_gives_the_same_pixels_in_every_batch_mode) {
    for (Batch batch = BATCH_SEGMENT; batch <= BATCH_POOLED; batch++) {
        strategy->batch = batch;
        expect_all_states_alike();
    }
}

Test(state, so_do_boxes_and_rooms_at_night) {
    rig.step.settings.hour = 22;
    strategy->merge = MERGE_FULL;
    strategy->detail = DETAIL_BOX;
    expect_all_states_alike();
    strategy->detail = DETAIL_FULL;
    rig.step.settings.cutaway = 2;
    expect_all_states_alike();
}

Test(state, a_transform_for_each_draw_needs_no_forward_shading) {
    rig.step.settings.forward = false;
    rig_shoot(&rig, &reference);
    shoot_with(STATE_UNIFORM, SORT_DEPTH, &shot);
    cr_expect_eq(differing_pixels(&reference, &shot), 0);
}

// The second frame is counted, as the first also sets up its programs and textures.
static FrameStats warm_stats(DrawState state, DrawSort sort) {
    shoot_with(state, sort, &shot);
    rig_shoot(&rig, &shot);
    return shot.stats;
}

Test(state, each_level_adds_its_changes_and_sorting_saves_them) {
    FrameStats shared = warm_stats(STATE_SHARED, SORT_DEPTH);
    FrameStats uniform = warm_stats(STATE_UNIFORM, SORT_DEPTH);
    FrameStats block = warm_stats(STATE_BLOCK, SORT_DEPTH);
    FrameStats texture = warm_stats(STATE_TEXTURE, SORT_DEPTH);
    FrameStats program = warm_stats(STATE_PROGRAM, SORT_DEPTH);
    FrameStats sorted = warm_stats(STATE_PROGRAM, SORT_STATE);
    uint64_t buildings = shared.buildings;
    uint64_t submeshes = texture.draws - shared.draws + buildings;
    cr_assert_gt(buildings, 10);
    cr_expect_eq(uniform.draws, shared.draws);
    cr_expect_eq(uniform.uniform_updates, shared.uniform_updates + buildings);
    cr_expect_eq(uniform.texture_binds, shared.texture_binds);
    cr_expect_eq(block.uniform_updates, shared.uniform_updates);
    cr_expect_eq(block.range_binds, shared.range_binds + buildings);
    cr_expect_geq(submeshes, 3 * buildings);
    cr_expect_eq(texture.uniform_updates, shared.uniform_updates + submeshes);
    cr_expect_gt(texture.texture_binds, shared.texture_binds + submeshes - buildings);
    cr_expect_eq(texture.program_switches, shared.program_switches);
    cr_expect_gt(program.program_switches, shared.program_switches + buildings);
    cr_expect_eq(sorted.draws, program.draws);
    cr_expect_leq(sorted.texture_binds, shared.texture_binds + MATERIAL_COUNT / 2);
    cr_expect_leq(sorted.program_switches, shared.program_switches + ROLE_COUNT);
}

Test(state, pooling_saves_a_switch_of_buffers_for_each_draw) {
    FrameStats own = warm_stats(STATE_SHARED, SORT_DEPTH);
    strategy->batch = BATCH_POOLED;
    for (DrawState state = STATE_SHARED; state <= STATE_BLOCK; state++) {
        FrameStats pooled = warm_stats(state, SORT_DEPTH);
        cr_expect_eq(pooled.draws, own.draws);
        cr_expect_eq(pooled.buffer_switches, own.buffer_switches - own.buildings + 1);
    }
}

// Stand-ins for four of the driver's functions, which lose one call in the midst of the buildings.
static PFNGLUNIFORM4UIPROC set_transform;
static PFNGLBINDTEXTUREPROC bind_texture;
static PFNGLUSEPROGRAMPROC use_program;
static PFNGLBINDBUFFERRANGEPROC bind_range;
static int calls_to_loss;

static void GLAD_API_PTR lose_range(GLenum target, GLuint index, GLuint name, GLintptr offset,
                                    GLsizeiptr size) {
    if (--calls_to_loss != 0) {
        bind_range(target, index, name, offset, size);
    }
}

static void GLAD_API_PTR lose_transform(GLint at, GLuint x, GLuint y, GLuint z, GLuint w) {
    if (--calls_to_loss != 0) {
        set_transform(at, x, y, z, w);
    }
}

static void GLAD_API_PTR lose_texture(GLenum target, GLuint name) {
    if (target != GL_TEXTURE_2D_ARRAY || --calls_to_loss != 0) {
        bind_texture(target, name);
    }
}

static void GLAD_API_PTR lose_program(GLuint name) {
    if (--calls_to_loss != 0) {
        use_program(name);
    }
}

static void expect_a_loss_to_show(DrawState state, int call) {
    calls_to_loss = -1;
    shoot_with(state, state < STATE_TEXTURE ? SORT_DEPTH : SORT_STATE, &reference);
    calls_to_loss = call;
    rig_shoot(&rig, &shot);
    cr_expect_gt(differing_pixels(&reference, &shot), 10, "%s", STATE_NAMES[state]);
}

Test(state, the_picture_is_wrong_if_one_change_is_left_out) {
    set_transform = glad_glUniform4ui;
    bind_texture = glad_glBindTexture;
    use_program = glad_glUseProgram;
    glad_glUniform4ui = lose_transform;
    expect_a_loss_to_show(STATE_UNIFORM, 2);
    glad_glUniform4ui = set_transform;
    bind_range = glad_glBindBufferRange;
    glad_glBindBufferRange = lose_range;
    expect_a_loss_to_show(STATE_BLOCK, 2);
    glad_glBindBufferRange = bind_range;
    glad_glBindTexture = lose_texture;
    expect_a_loss_to_show(STATE_TEXTURE, 3);
    glad_glBindTexture = bind_texture;
    glad_glUseProgram = lose_program;
    expect_a_loss_to_show(STATE_PROGRAM, 3);
}

Test(state, every_upload_method_gives_the_same_pixels_in_buffers_that_held_another_city) {
    static const Batch BATCHES[] = {BATCH_WALL, BATCH_BUILDING, BATCH_POOLED, BATCH_INSTANCED,
                                    BATCH_INDIRECT};
    rig_shoot(&rig, &reference);
    for (size_t i = 0; i < COUNT_OF(BATCHES) * UPLOAD_COUNT; i++) {
        strategy->batch = BATCHES[i / UPLOAD_COUNT];
        strategy->upload = (UploadMethod)(i % UPLOAD_COUNT);
        if (!strategy_check(strategy, NULL) || renderer_refusal(rig.renderer, strategy->batch)) {
            continue;
        }
        for (uint32_t seed = 2; seed > 0; seed--) {
            city_reseed(rig.city, seed);
            rig_shoot(&rig, &shot);
        }
        cr_expect_eq(differing_pixels(&reference, &shot), 0, "%s by %s",
                     BATCH_NAMES[strategy->batch], UPLOAD_NAMES[strategy->upload]);
    }
}

Test(state, larger_chunks_are_fewer_draws_of_the_same_picture) {
    static const int SIDES[] = {1, 20, 32, MAX_CHUNK_CELLS};
    strategy->cull = CULL_NONE;
    rig_shoot(&rig, &reference);
    strategy->batch = BATCH_CHUNK;
    uint64_t draws[COUNT_OF(SIDES)];
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        strategy->chunk = SIDES[i];
        rig_shoot(&rig, &shot);
        cr_expect_eq(differing_pixels(&reference, &shot), 0);
        draws[i] = shot.stats.draws - (reference.stats.draws - reference.stats.buildings);
    }
    cr_expect_eq(draws[0], reference.stats.buildings);
    // No lot has its corner in the last row of 20 cells, nor in one of the quarters of 32.
    cr_expect(draws[1] == 6 && draws[2] == 3 && draws[3] == 1);
}

Test(state, a_combination_that_means_nothing_is_refused_with_its_reason) {
    const struct {
        Strategy strategy;
        const char *reason;
    } cases[] = {
        {{.batch = BATCH_INSTANCED, .state = STATE_UNIFORM}, "all buildings at once"},
        {{.batch = BATCH_WALL, .state = STATE_UNIFORM, .sort = SORT_STATE}, "no order saves"},
        {{.batch = BATCH_INDIRECT, .upload = UPLOAD_ORPHAN}, "one buffer"},
        {{.batch = BATCH_MULTIDRAW, .state = STATE_BLOCK}, "all buildings at once"},
        {{.batch = BATCH_POOLED, .upload = UPLOAD_ORPHAN}, "one buffer"},
        {{.batch = BATCH_POOLED, .cull = CULL_HIZ}, "goes with --batch indirect"},
        {{.batch = BATCH_BUILDING, .chunk = 16}, "--chunk goes with --batch chunk"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error = {0};
        *strategy = cases[i].strategy;
        cr_expect(!engine_step(rig.engine, &rig.step, &shot.stats, &error));
        cr_expect(strstr(error.message, cases[i].reason), "%s", error.message);
    }
}
