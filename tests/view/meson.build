core_tests += files(
  'horizon_test.c',
  'motion_test.c',
  'tour_test.c',
  'pilot_test.c',
  'walker_test.c',
)
