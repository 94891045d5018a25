scene_sources += files(
  'motion.c',
  'orbits.c',
  'path_gaze.c',
  'path_track.c',
  'path_walls.c',
  'pilot.c',
  'spline.c',
  'swing.c',
  'tour.c',
  'tour_sights.c',
  'track.c',
  'walker.c',
)
