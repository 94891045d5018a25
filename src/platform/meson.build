gl_sources += files(
  'gpu_kind.c',
  'headless.c',
  'window.c',
)
