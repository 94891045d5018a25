# scripts/fuzz builds these and runs them: with libFuzzer, or else only on their saved inputs.
if '-fsanitize=fuzzer-no-link' in get_option('c_args')
  fuzzer = declare_dependency(sources: 'fuzz.c', link_args: '-fsanitize=fuzzer')
else
  fuzzer = declare_dependency(sources: ['fuzz.c', 'replay.c'])
endif
foreach target : ['city_file', 'options', 'path_file', 'plan']
  executable(
    target,
    target + '.c',
    dependencies: [app_dep, fuzzer],
    build_by_default: false,
  )
endforeach
foreach target : with_maps ? ['elevation_file', 'map_file'] : []
  executable(
    target,
    target + '.c',
    link_with: map_reader_parts,
    dependencies: [core_dep, fuzzer],
    build_by_default: false,
  )
endforeach
if with_models
  executable(
    'model_file',
    'model_file.c',
    link_with: model_reader_parts,
    dependencies: [core_dep, model_needs, fuzzer],
    build_by_default: false,
  )
endif
