//! `-fsanitize=address`. `make test-builds` runs these, since they need LLVM's run-time library.

use crate::support::{Folder, run};

const FAULTS: &str = r#"
#include <cstdlib>
#include <cstring>
int global[4];
int get(const int *values, int index);
__attribute__((no_sanitize("address"))) static int unchecked(volatile int *values) { return values[4]; }
int main(int, char **arguments) {
    int local[4] = {}, *volatile heap = new int[4]();
    switch (*arguments[1]) {
    case 'h': return get(heap, 4);
    case 's': return get(local, 4);
    case 'g': return get(global, 4);
    case 'f': delete[] heap; return get(heap, 0);
    case 'e': { { int inner[2] = {}; heap = inner; } return *heap; }
    case 'm': std::free(heap); return 0;
    case 'u': unchecked(heap);
    }
    try { throw get(heap, 3); } catch (int) { delete[] heap; }
    return !__SANITIZE_ADDRESS__;
}
"#;

#[test]
#[ignore = "needs compiler-rt"]
fn faults_are_caught_and_sound_code_runs() {
    let get = "int get(const int *values, int index) { return values[index]; }";
    let folder = Folder::with(&[("main.cpp", FAULTS), ("get.cpp", get)]);
    for options in
        ["-O0 -g", "-O2 -flto", "-O1 -static-libasan -ffunction-sections -fdata-sections -Wl,--gc-sections"]
    {
        let build = |rest: &[&str]| {
            let options: Vec<_> = options.split(' ').chain(["-fsanitize=address"]).collect();
            folder.portico(&[&options, rest].concat()).output()
        };
        build(&["-shared", "-fPIC", "get.cpp", "-o", "libget.so"]);
        build(&["main.cpp", "./libget.so"]);
        for (choice, report) in [
            ("h", "heap-buffer-overflow"),
            ("s", "stack-buffer-overflow"),
            ("g", "global-buffer-overflow"),
            ("f", "heap-use-after-free"),
            ("e", "stack-use-after-scope"),
            ("m", "alloc-dealloc-mismatch"),
        ] {
            // The optimiser may drop a read of what is dead.
            if choice != "e" || options.starts_with("-O0") && cfg!(feature = "llvm22") {
                run(folder.command("./a.out", &[choice]).env("ASAN_OPTIONS", "symbolize=0"))
                    .assert_refused(report);
            }
        }
        // A container may forbid the tracing that the search for leaks needs.
        run(folder.command("./a.out", &["u"]).env("ASAN_OPTIONS", "detect_leaks=0")).output();
    }
    folder.portico(&["-fsanitize=address", "-static", "main.cpp", "get.cpp"]).assert_refused("'-static'");
}

#[test]
#[cfg(target_arch = "x86_64")]
#[ignore = "needs compiler-rt"]
fn trampolines_stay_where_they_can_run() {
    let source = "int call(int (*function)(void)) { return function(); }\n\
        int main(int count, char **) { int get(void) { return count; } return call(get) != 1; }";
    Folder::with(&[("a.c", source)])
        .shell("portico -fsanitize=address a.c; ASAN_OPTIONS=detect_leaks=0 ./a.out");
}
