float single(float);
double twice(double);
double pair(double, double);

void calls(void *pointer) {
    __builtin_tgmath(single, twice, 1);
    __builtin_tgmath(single, 1); // error: too few arguments
    __builtin_tgmath(1, twice, 1); // error: a function with a fixed list of parameters
    __builtin_tgmath(single, pair, 1); // error: as many parameters as the first
    __builtin_tgmath(twice, twice, 1); // error: parameters differ
    __builtin_tgmath(single, twice, pointer); // error: must be a number
    __builtin_tgmath(single, twice, 1.0L); // error: one of the functions takes
}
