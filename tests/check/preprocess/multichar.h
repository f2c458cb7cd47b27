int in_header = 'ab';
#pragma GCC diagnostic error "-Wmultichar"
