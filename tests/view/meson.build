core_tests += files(
  'motion_test.c',
  'tour_test.c',
)
