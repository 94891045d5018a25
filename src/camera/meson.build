scene_sources += files(
  'motion.c',
  'path_gaze.c',
  'path_track.c',
  'pilot.c',
  'spline.c',
  'swing.c',
  'tour.c',
  'tour_sights.c',
  'track.c',
  'walker.c',
)
