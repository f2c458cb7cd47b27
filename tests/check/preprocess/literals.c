_Static_assert('ab' == 0x6162, ""); // warning: multi-character
_Static_assert('abcde' == 0x62636465, ""); // warning: too long
_Static_assert('\e' == 27 && '\101' == 'A' && '\x41' == 'A' && U'\U0001F600' == 0x1f600 && L'é' == 0xe9, "");
_Static_assert(sizeof "\u00e9" == 3 && sizeof u"😀" == 6 && sizeof U"😀" == 8 && sizeof "\1234" == 3, "");
_Static_assert(sizeof R"x(\n)"\
)x" == 7, "a splice is undone in a raw string");

const char *unknown = "\q"; // warning: unknown escape
const char *wide_hex = "\x100"; // warning: out of range
const char *wide_octal = "\400"; // warning: out of range
const char *no_digits = "\x"; // error: no following hex digits
const char *incomplete = "\u12"; // error: incomplete universal character name
const char *surrogate = "\ud800"; // error: not a valid universal character
const char *basic = "\u0041"; // error: not a valid universal character
int a\u00a0b; // error: not valid in an identifier

int octal = 09; // error: invalid digit "9" in octal
int binary = 0b12; // error: invalid digit "2" in binary
int suffix = 1lul; // error: invalid suffix "lul"
int mixed_case = 1lL; // error: invalid suffix "lL"
int bare_prefix = 0x; // error: invalid suffix "x"
int signed_exponent = 0xe+1; // error: invalid suffix "+1"
double points = 1.2.3; // error: too many decimal points
double exponent = 1e+; // error: exponent has no digits
double hex = 0x1.8; // error: require an exponent
double float_suffix = 1.0fl; // error: invalid suffix "fl"
double decimal = 1.0dd; // error: decimal floating constants are not supported
double octal_digits = 09.5;
