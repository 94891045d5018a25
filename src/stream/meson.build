scene_sources += files(
  'stream.c',
  'order.c',
  'mesh_cache.c',
)
