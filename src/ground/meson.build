core_sources += files(
  'backdrop.c',
  'builder.c',
  'cutting.c',
  'land_cover.c',
  'site_plan.c',
  'sweep.c',
)
