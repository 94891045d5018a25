scene_sources += files(
  'daylight.c',
  'cascades.c',
  'bounds.c',
  'appearing.c',
  'auto_scale.c',
  'camera.c',
  'ground_blocks.c',
  'mesh_data.c',
  'regen.c',
  'settings.c',
  'stats.c',
  'strategy.c',
)
