scene_sources += files(
  'actions.c',
  'arranging.c',
  'building_grid.c',
  'commit.c',
  'correcting.c',
  'editor.c',
  'history.c',
  'marks.c',
  'pointer.c',
  'stroke.c',
)
