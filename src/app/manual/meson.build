# Both are printed by running a program, which a cross build may be unable to do.
manuals = []
if not meson.can_run_host_binaries()
  subdir_done()
endif

manuals += custom_target(
  output: 'citymark.1',
  command: executable('man-page', 'man_page.c', c_args: strict, dependencies: app_dep),
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)
manuals += custom_target(
  'completion-script',
  input: 'citymark.bash',
  output: 'citymark',
  command: [executable('completion', 'completion.c', c_args: strict, dependencies: app_dep), '@INPUT@'],
  capture: true,
  install: true,
  install_dir: get_option('datadir') / 'bash-completion/completions',
)
