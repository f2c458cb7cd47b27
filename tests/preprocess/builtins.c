// flags: -DFLAG -DVALUE=a=b -DCALL(x)=[x] -DGONE -UGONE
FLAG VALUE CALL(1) GONE // expect: 1 a=b [1] GONE
__LINE__ __FILE__ __INCLUDE_LEVEL__ // expect: 3 "builtins.c" 0
__COUNTER__ __COUNTER__ // expect: 0 1
#define twice(x) x x
twice(__COUNTER__) // expect: 2 2
#define here(x) __LINE__ x
here(
__LINE__) // expect: 8 9
spl\
iced __LINE__ // expect: spliced 11
#line 100 "dir/a\\b.c"
__LINE__ __FILE__ __FILE_NAME__ __BASE_FILE__ // expect: 100 "dir/a\\b.c" "a\\b.c" "builtins.c"
# 7 "marker.c"
__LINE__ __FILE__ // expect: 7 "marker.c"
__PORTICO__ // expect: 1
#define caf\u00e9 same
café // expect: same
