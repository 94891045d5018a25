program_tests += files(
  'arguments_test.c',
  'failure_test.c',
  'generate_test.c',
  'headless_viewer.c',
  'manual_test.c',
  'outputs_test.c',
  'program.c',
  'render_test.c',
  'soak_test.c',
  'viewer_test.c',
  'window_test.c',
)
