scene_sources += files(
  'scene_batches.c',
  'scene_selection.c',
  'selection.c',
  'far_selection.c',
  'horizon.c',
  'land_selection.c',
  'detail.c',
)
