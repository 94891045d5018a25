# scripts/fuzz builds these with clang, and runs them.
foreach target : ['city_file', 'options', 'path_file', 'plan']
  executable(
    target,
    target + '.c',
    'fuzz.c',
    link_args: '-fsanitize=fuzzer',
    dependencies: app_dep,
    build_by_default: false,
  )
endforeach
if with_maps
  executable(
    'map_file',
    'map_file.c',
    'fuzz.c',
    link_args: '-fsanitize=fuzzer',
    link_with: map_reader_parts,
    dependencies: core_dep,
    build_by_default: false,
  )
endif
