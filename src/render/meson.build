gl_sources += files(
  'program.c',
)
