scene_sources += files(
  'selection.c',
  'far_selection.c',
  'horizon.c',
  'land_selection.c',
  'detail.c',
)
