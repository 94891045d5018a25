program_tests += files(
  'cases_test.c',
  'commands_test.c',
  'compare_test.c',
  'costs_test.c',
  'invented.c',
  'pictures_test.c',
  'reports_test.c',
  'runner_test.c',
  'scale_test.c',
  'score_test.c',
  'statistics_test.c',
  'sweep_test.c',
)
