#include "bench/micro/rig.h"

#include "io/textures.h"

BenchRig rig_open(void) {
    Error error;
    BenchRig rig = {.pool = pool_create(0)};
    need_memory(rig.pool);
    need(headless_create(&error), &error);
    TextureSet *textures = textures_load(&(TextureSource){.pool = rig.pool}, &error);
    need(textures, &error);
    rig.renderer = renderer_create(&(RendererDesc){headless_load, textures, false}, &error);
    need(rig.renderer, &error);
    free(textures);
    return rig;
}

Workload rig_workload(City *city) {
    Workload workload = {city, draw_settings_default(),
                         .motion = {MOTION_FIXED, .fov = DEFAULT_FOV}};
    workload.settings.quality = QUALITY_LOW;
    return workload;
}

Player rig_player(const BenchRig *rig, const Workload *workload) {
    Player player = {
        rig, workload,
        .subject = {.strategy = workload->settings.strategy, .camera = workload->motion.kind}};
    Error error;
    need(player_load(&player, &error), &error);
    return player;
}

double rig_frame(Player *player) {
    Sample sample;
    Error error;
    need(player_round(player, 0, 1, &sample, &error), &error);
    return sample.values[MEASURE_FRAME];
}
