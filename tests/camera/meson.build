core_tests += files(
  'motion_test.c',
  'path_test.c',
  'path_walls_test.c',
  'pilot_test.c',
  'posts_test.c',
  'sights_test.c',
  'tour_test.c',
  'visit_test.c',
  'walker_test.c',
)
