core_sources += files(
  'bridges/constraints.c',
  'bridges/decks.c',
  'bridges/heights.c',
  'bridges/profiles.c',
  'bridges/tunnels.c',
  'bridges/way_graph.c',
  'cover.c',
  'cut_roads.c',
  'dress.c',
  'drives.c',
  'entrance.c',
  'excerpt.c',
  'footprints.c',
  'footprints_file.c',
  'form.c',
  'formats.c',
  'geo.c',
  'id_index.c',
  'index.c',
  'landmarks.c',
  'load.c',
  'lots.c',
  'map.c',
  'map_city.c',
  'map_haunts.c',
  'map_sights.c',
  'mapped.c',
  'occupancy.c',
  'options.c',
  'place_matches.c',
  'places.c',
  'projection.c',
  'relief/relief.c',
  'relief/shores.c',
  'relief/streets.c',
  'relief/waters.c',
  'roads.c',
  'seas.c',
  'seating.c',
  'site.c',
  'streetscape.c',
  'vernacular.c',
  'vicinity.c',
  'walls.c',
)

# The reader is a module, built in reader/ once the core is. Here the core learns whether it will be.
maps = get_option('maps')
map_needs = []
with_maps = not maps.disabled() and add_languages('cpp', native: false, required: maps)
if with_maps
  foreach name : ['expat', 'geos', 'liblz4', 'libtiff-4', 'libutf8proc', 'libzip', 'proj', 'yajl', 'zlib']
    map_needs += dependency(
      name,
      version: {'geos': '>=3.11', 'libtiff-4': '>=4.5'}.get(name, []),
      include_type: 'system',
      required: maps,
    )
  endforeach
  map_needs += cc.find_library('bz2', has_headers: 'bzlib.h', required: maps)
  # It has no pkg-config file, and systems keep its headers in different folders.
  geotiff = cc.find_library('geotiff', required: maps)
  geotiff_headers = []
  foreach folder : ['/usr/include/geotiff', '/usr/include/libgeotiff']
    geotiff_headers += import('fs').is_dir(folder) and not meson.is_cross_build() ? ['-isystem' + folder] : []
  endforeach
  with_maps = geotiff.found() and cc.has_header('geotiff.h', args: geotiff_headers, required: maps)
  map_needs += declare_dependency(dependencies: geotiff, compile_args: geotiff_headers)
  foreach need : map_needs
    with_maps = with_maps and need.found()
  endforeach
  foreach header : ['osmium/version.hpp', 'protozero/version.hpp']
    with_maps = with_maps and meson.get_compiler('cpp').has_header(header, required: maps)
  endforeach
endif
subdir('elevation')
