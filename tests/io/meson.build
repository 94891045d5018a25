core_tests += files(
)
