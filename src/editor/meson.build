scene_sources += files(
  'actions.c',
  'commit.c',
  'editor.c',
  'history.c',
  'marks.c',
  'stroke.c',
)
