# The entry's name is the window's app id and class, which is how a desktop finds the icon.
configure_file(
  input: 'citymark.desktop.in',
  output: 'citymark.desktop',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: get_option('datadir') / 'applications',
)
install_data('citymark.svg', install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
