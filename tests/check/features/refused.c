// flags: -std=gnu23
// refused: decimal floating types
_Decimal64 price; // error: decimal floating types
// refused: `_Imaginary`
double _Imaginary root; // error: imaginary types
