core_tests += files(
  'city_test.c',
  'entries_test.c',
  'helpers.c',
  'interior_test.c',
  'outlined_test.c',
  'placement_test.c',
  'plan_checker.c',
  'raycast_test.c',
  'rooms_test.c',
  'greens_test.c',
)
