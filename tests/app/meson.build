program_tests += files(
  'program.c',
)
