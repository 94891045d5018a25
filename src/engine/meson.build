gl_sources += files(
  'scene_staging.c',
  'staging.c',
  'far_staging.c',
  'engine.c',
  'budget.c',
)
