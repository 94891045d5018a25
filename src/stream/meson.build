scene_sources += files(
  'stream.c',
  'request.c',
  'mesh_cache.c',
)
