scene_sources += files(
  'camera.c',
  'regen.c',
  'settings.c',
  'stats.c',
  'strategy.c',
)
