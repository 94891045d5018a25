scene_sources += files(
  'selection.c',
  'horizon.c',
  'detail.c',
)
