gl_sources += files(
  'staging.c',
  'engine.c',
  'budget.c',
)
