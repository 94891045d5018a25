report_files = custom_target(
  input: 'report/page.css',
  output: 'embedded_report_files.c',
  command: [embed, '@OUTPUT@', 'EMBEDDED_REPORT_FILES', '@INPUT@'],
)
bench_sources = files(
  'advice.c',
  'cases.c',
  'compare.c',
  'cost_fit.c',
  'costs.c',
  'heats.c',
  'least_squares.c',
  'lineup.c',
  'pictures.c',
  'player.c',
  'report/chart.c',
  'report/common.c',
  'report/cost_sheet.c',
  'report/csv.c',
  'report/findings.c',
  'report/html.c',
  'report/image.c',
  'report/json.c',
  'report/scale_sheets.c',
  'report/scale_verdict.c',
  'report/scene_census.c',
  'report/score_card.c',
  'report/sheets.c',
  'report/side_by_side.c',
  'report/sweep.c',
  'report/sweep_data.c',
  'report/sweep_verdict.c',
  'report/table.c',
  'report/text.c',
  'report/verdict.c',
  'results.c',
  'runner.c',
  'saved_report.c',
  'score.c',
  'size_search.c',
  'statistics.c',
  'stress.c',
  'suites.c',
  'switches.c',
  'system.c',
  'workload.c',
)
bench_needs = [gl_dep, declare_dependency(include_directories: '..')]
bench = static_library('bench', bench_sources, report_files, c_args: strict, dependencies: bench_needs)
bench_dep = declare_dependency(link_with: bench, dependencies: bench_needs)

# Small programs for scripts/measure.
executable('layout-bench', 'micro/layout.c', c_args: strict, dependencies: core_dep)
executable('meshing-bench', 'micro/meshing.c', c_args: strict, dependencies: core_dep)
