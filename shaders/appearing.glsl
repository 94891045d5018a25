// The twin of frame/appearing.c, which explains it.

float remaining(float progress) {
    float t = progress / 0.4;
    float bounce = max(max(1.0 - t * t, (t - 1.0) * (2.0 - t)), max((t - 2.0) * (2.5 - t), 0.0));
    return scene.ease == 0 ? 1.0 - smoothstep(0.0, 1.0, progress) : scene.ease == 1 ? 1.0 - progress : bounce;
}

// How far above its place a building is. One that has not started is far below the ground.
float appearing_lift(float order, float height) {
    bool rising = scene.rise_speed > 0.0;
    float progress = (scene.appear_age - order) * scene.appear_delay / (rising ? height / scene.rise_speed : scene.drop_seconds);
    float lift = (rising ? -height : scene.drop_height) * remaining(clamp(progress, 0.0, 1.0));
    return progress > 0.0 ? lift : -2.0 * height - 300.0;
}
