core_sources += files('c_locale.c', 'files.c', 'libc.c', 'machine.c', 'process.c', 'startup.c', 'win32.c', 'zone_rules.c')
add_project_arguments(
  '-DPRINTF_DIALECT=gnu_printf',
  '-D__USE_MINGW_ANSI_STDIO=1', # C99's printf, which rounds as glibc's does
  '-D_WIN32_WINNT=0x0A00',
  '-include' + meson.current_source_dir() / 'libc.h',
  '-Wa,-muse-unaligned-vector-move', # gcc spills AVX registers to a stack that is not aligned for them
  language: 'c',
)
add_project_link_arguments(
  '-Wl,--stack,8388608', # as on Linux
  '-Wl,--undefined=qsort', # libc.c is wanted even where nothing else calls it
  '-Wl,--exclude-libs,ALL', # or the DLL would export the core and its dependencies
  language: 'c',
)
system_needs += cc.find_library('winmm')
program_resources += import('windows').compile_resources(
  'program.rc',
  depend_files: 'program.manifest',
  include_directories: include_directories('.'),
)
