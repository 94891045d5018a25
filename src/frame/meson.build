scene_sources += files(
  'daylight.c',
  'cascades.c',
  'bounds.c',
  'appearing.c',
  'camera.c',
  'regen.c',
  'settings.c',
  'stats.c',
  'strategy.c',
)
