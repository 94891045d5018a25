core_tests += files(
  'stream_test.c',
)
churn = executable(
  'churn',
  'churn.c',
  dependencies: scene_dep,
  build_by_default: not get_option('tests').disabled(),
)
test('churn', churn, timeout: 600)
