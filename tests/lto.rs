//! `-flto`: it optimises across units, and its objects stay ordinary for every other tool.

use crate::support::Folder;

/// Without `absent.o`, a program links only if the optimiser has seen into `answer`.
fn objects() -> Folder {
    let folder = Folder::with(&[
        ("main.c", "int answer(void); void absent(void); int main(void) { if (answer() != 42) absent(); }"),
        ("answer.c", "int data = 1; static volatile int own; int answer(void) { own; return 42; }"),
        ("absent.c", "void absent(void) {}"),
        ("plain.c", "int plain;"),
    ]);
    folder.shell(
        "portico -O2 -g -flto -c main.c; portico -c absent.c plain.c
        portico -O2 -flto=auto -fno-fat-lto-objects -fPIC -fcf-protection=none -gdwarf-4 -c answer.c",
    );
    folder
}

#[test]
fn it_reaches_into_objects_and_archives() {
    let folder = objects();
    folder.shell(
        "mkdir 'a b' thin; ar rc 'a b/libanswer.a' plain.o answer.o; ranlib 'a b/libanswer.a'
        ar rcT thin/libanswer.a answer.o
        for rest in answer.o '-O1 answer.c' thin/libanswer.a '-Lthin -lanswer' '-l:libanswer.a -L thin'; do
            portico -flto main.o $rest; ./a.out
        done
        portico -flto main.o -L'a b' -lanswer; ./a.out
        portico -flto -static -fuse-ld=gold main.o 'a b/libanswer.a'; ./a.out",
    );
    folder.portico(&["-flto", "-fno-lto", "main.o", "answer.o"]).assert_refused("absent");
}

#[test]
fn libraries_are_chosen_as_without_it() {
    let folder = objects();
    folder.write("other.c", "int answer(void) { return 7; }");
    folder.shell(
        "mkdir first; ar rc libanswer.a answer.o; portico -c other.c; ar rc first/libanswer.a other.o",
    );
    folder.portico(&["-flto", "main.o", "-Lfirst", "-L.", "-lanswer"]).assert_refused("absent");
    let headers = folder.shell(
        "portico -flto -shared answer.o -o libanswer.so; portico -flto main.o absent.o -L. -lanswer; readelf -d a.out",
    );
    assert!(headers.contains("[libanswer.so]"), "{headers}");
}

#[test]
fn other_tools_see_ordinary_objects() {
    let folder = objects();
    let symbols = folder.shell("ar rcs libanswer.a answer.o; nm -s libanswer.a");
    assert!(["answer in answer.o", " D data", " b own"].iter().all(|it| symbols.contains(it)), "{symbols}");
    folder.shell(
        "cc main.o absent.o libanswer.a; ./a.out
        ld -r main.o absent.o -o part.o; portico -flto part.o answer.o; ./a.out
        portico -flto -r main.o absent.o -o part.o; cc part.o answer.o; ./a.out
        for name in main answer; do objcopy --redefine-sym answer=reply $name.o renamed-$name.o; done
        portico -flto renamed-main.o renamed-answer.o absent.o; ./a.out; nm a.out | grep -q ' reply'",
    );
}

#[test]
fn units_that_cannot_be_merged_still_link() {
    let own = |name: &str, value: u32| {
        format!(
            "static int own __attribute__((used)) = {value};\n\
             int {name}(void) {{ int v; __asm__(\"movl own(%%rip), %0\" : \"=r\"(v)); return v; }}"
        )
    };
    let main = "int one(void), two(void), wide(void); int main(void) { return one() + two() + wide() != 5; }";
    let folder = Folder::with(&[
        ("main.c", main),
        ("one.c", &own("one", 1)),
        ("two.c", &own("two", 2)),
        ("wide.c", "int wide(void) { return sizeof L'a'; }"),
    ]);
    if cfg!(target_arch = "x86_64") {
        folder.shell(
            "portico -O2 -flto -fshort-wchar -c wide.c; portico -O2 -flto main.c one.c two.c wide.o; ./a.out",
        );
    }
}

#[test]
fn initializers_keep_their_order_and_exceptions_cross_units() {
    let common = "#include <stdio.h>\n\
        struct Mark { const char *name; Mark(const char *name) : name(name) { fputs(name, stdout); }\n\
        ~Mark() { fputs(name, stdout); } };\ninline Mark shared(\"s\");\nvoid fail();\n";
    let folder = Folder::with(&[
        ("common.h", common),
        ("a.cpp", "static Mark mark(\"a\"); int main() { try { fail(); } catch (int) { Mark(\"-\"); } }"),
        ("b.cpp", "static Mark mark(\"b\"); void fail() { Mark local(\"l\"); throw 1; }"),
        ("c.cpp", "__attribute__((constructor(200))) static void early() { fputs(\"0\", stdout); }"),
    ]);
    let build = "portico++ -O2 -flto -ffunction-sections -fdata-sections -include common.h a.cpp b.cpp c.cpp";
    assert_eq!(folder.shell(&format!("{build}; ./a.out")), "0sabll--bas");
}
