scene_sources += files(
  'selection.c',
  'far_selection.c',
  'horizon.c',
  'detail.c',
)
