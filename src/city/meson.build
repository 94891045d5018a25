core_sources += files(
  'edit.c',
)
