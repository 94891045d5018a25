# Each system has a folder that implements the headers here, and says how to build for it.
on_windows = host_machine.system() == 'windows'
system_needs = []
program_resources = [] # for each executable that takes file names
module_loader = files((on_windows ? 'windows' : 'posix') / 'shared_object.c')
module_ending = on_windows ? 'dll' : 'so'
subdir(on_windows ? 'windows' : 'posix')
