scene_sources += files(
)
