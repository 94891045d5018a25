gl_sources += files(
  'headless.c',
  'window.c',
)
