gl_sources += files(
  'fill_floor.c',
  'program.c',
  'timer.c',
)
