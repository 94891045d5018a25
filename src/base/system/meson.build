# Each system has a folder that implements the headers here, and says how to build for it.
on_windows = host_machine.system() == 'windows'
system_needs = []
program_resources = [] # for each executable that takes file names
subdir(on_windows ? 'windows' : 'posix')
