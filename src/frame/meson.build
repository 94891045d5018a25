scene_sources += files(
  'camera.c',
  'settings.c',
  'stats.c',
  'strategy.c',
)
