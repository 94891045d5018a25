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
