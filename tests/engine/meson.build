program_tests += files(
)
