gl_sources += files(
  'staging.c',
  'far_staging.c',
  'engine.c',
  'budget.c',
)
