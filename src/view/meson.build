scene_sources += files(
  'motion.c',
  'spline.c',
  'tour.c',
  'tour_sights.c',
  'track.c',
)
