// flags: -std=c++20
// refused: modules
module;                // error: modules
export module shapes;  // error: modules
import <vector>;       // error: modules
import other.part;     // error: modules
export int area();     // error: modules
struct Names { int module, import; };
