scene_sources += files(
  'font.c',
  'overlay.c',
)
