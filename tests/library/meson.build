core_tests += files(
)
program_tests += files(
)
