scene_sources += files(
  'font.c',
  'glyphs.c',
  'keymap.c',
  'overlay.c',
)
