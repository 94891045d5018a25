scene_sources += files(
  'actions.c',
  'building_grid.c',
  'commit.c',
  'editor.c',
  'history.c',
  'marks.c',
  'pointer.c',
  'stroke.c',
)
