scene_sources += files(
  'backlog.c',
  'layout_queue.c',
  'mesh_cache.c',
  'request.c',
  'residency.c',
  'scene_meshes.c',
  'stream.c',
  'submeshes.c',
  'waves.c',
)
