program_tests += files(
  'arguments_test.c',
  'failure_test.c',
  'generate_test.c',
  'manual_test.c',
  'program.c',
  'render_test.c',
)
