program_tests += files(
  '../base/sample_polygons.c',
  'cracks_test.c',
  'engine_test.c',
  'far_test.c',
  'footprint_test.c',
  'golden.c',
  'golden_test.c',
  'indoors_test.c',
  'metro_test.c',
  'night_test.c',
  'quality_test.c',
  'renderer_test.c',
  'resident_test.c',
  'rig.c',
  'state_test.c',
  'strategies_test.c',
  'turned_test.c',
  'variants_test.c',
)
if with_models
  program_tests += files('scene_test.c')
endif
