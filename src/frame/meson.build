scene_sources += files(
  'camera.c',
  'font.c',
  'overlay.c',
  'regen.c',
  'settings.c',
  'stats.c',
  'strategy.c',
)
