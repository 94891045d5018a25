program_tests += files(
  'cracks_test.c',
  'engine_test.c',
  'far_test.c',
  'golden_test.c',
  'renderer_test.c',
  'rig.c',
  'outlines_test.c',
  '../base/sample_polygons.c',
  'state_test.c',
  'strategies_test.c',
  'turned_test.c',
  'variants_test.c',
)
