project('tally', 'c', 'cpp', default_options: ['warning_level=3', 'werror=true', 'c_std=c11', 'cpp_std=c++14'])

cc = meson.get_compiler('c')
needs = [cc.find_library('m'), dependency('threads')]
assert(cc.has_argument('-Wshadow') and not cc.has_argument('-fno-such-option'))
probes = [
  '-DSIZEOF_LONG=@0@'.format(cc.sizeof('long')),
  '-DHAVE_SQRT=@0@'.format(cc.has_function('sqrt', dependencies: needs).to_int()),
  '-DHAVE_NO_SUCH_FUNCTION=@0@'.format(cc.has_function('no_such_function').to_int()),
]

tally = both_libraries('tally', 'tally.c', 'read.cpp', c_args: probes, dependencies: needs,
  gnu_symbol_visibility: 'hidden')
test('shared', executable('shared', 'check.c', link_with: tally.get_shared_lib()))
test('static', executable('static', 'check.c', link_with: tally.get_static_lib()))
