map_reader = []
if not with_maps
  subdir_done()
endif
pbf = static_library(
  'pbf',
  'pbf.cpp',
  cpp_args: '-DOSMIUM_WITH_LZ4',
  override_options: ['cpp_std=c++17', 'optimization=2', 'warning_level=1'],
  dependencies: map_needs,
  gnu_symbol_visibility: 'inlineshidden',
)
map_reader_parts = static_library(
  'map_reader',
  files(
    'banks.c',
    'building_tags.c',
    'degrees.c',
    'draft.c',
    'driving_side.c',
    'frame.c',
    'geojson.c',
    'geojson_feature.c',
    'geos.c',
    'ground_tags.c',
    'index.c',
    'inference.c',
    'input.c',
    'left_hand_lands.c',
    'osm_assemble.c',
    'osm_store.c',
    'osm_xml.c',
    'parts.c',
    'passages.c',
    'place.c',
    'read.c',
    'rings.c',
    'sea.c',
    'structures.c',
    'neighbourhoods.c',
    'tags.c',
    'values.c',
    'vast_areas.c',
  ),
  c_args: strict,
  link_with: pbf,
  dependencies: [core_dep, map_needs],
  gnu_symbol_visibility: 'hidden',
)
map_reader = shared_module(
  'citymark-maps',
  name_prefix: '',
  name_suffix: 'so',
  link_whole: map_reader_parts,
  dependencies: [core_dep, map_needs],
  link_language: 'cpp',
  install: true,
  install_dir: map_folder,
)
