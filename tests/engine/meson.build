program_tests += files(
  'cracks_test.c',
  'engine_test.c',
  'golden_test.c',
  'renderer_test.c',
  'rig.c',
  'strategies_test.c',
)
