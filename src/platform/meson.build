gl_sources += files(
  'window.c',
)
