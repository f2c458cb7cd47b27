//! `tests/project`, built by each build system with only `CC` and `CXX` set. `make test-builds` runs these.

use std::fs::Permissions;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::support::{Folder, PORTICO, project_root, source_files};

const PROBES: &str = "-DHAVE_SQRT -DSIZEOF_LONG=__SIZEOF_LONG__";

fn project() -> Folder {
    let folder = Folder::new();
    for entry in project_root().join("tests/project").read_dir().unwrap().flatten() {
        std::fs::copy(entry.path(), folder.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    folder
}

#[track_caller]
fn assert_exports_only_the_api(folder: &Folder, library: &str) {
    let symbols = folder.shell(&format!("nm -D --defined-only {library}"));
    assert!(symbols.contains(" T tally\n") && !symbols.contains("tally_read"), "{symbols}");
}

#[test]
#[ignore = "needs Autotools"]
fn autotools_with_libtool() {
    let folder = project();
    folder.shell("autoreconf -i");
    let debian =
        "eval \"$(DEB_BUILD_MAINT_OPTIONS='hardening=+all optimize=+lto' dpkg-buildflags --export=sh)\"";
    for (name, setup) in [("plain", ":"), ("debian", debian)] {
        let log = folder.shell(&format!("mkdir {name}; cd {name}; {setup}; ../configure; make check"));
        assert!(log.contains("dependency style of portico... gcc3") && log.contains("# PASS:  2"), "{log}");
        assert_exports_only_the_api(&folder, &format!("{name}/.libs/libtally.so"));
    }
}

#[test]
#[ignore = "needs CMake"]
fn cmake() {
    let folder = project();
    for (name, options) in [
        ("plain", ""),
        ("ipo", "-G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON"),
    ] {
        let log = folder.shell(&format!("cmake -B {name} {options}; cmake --build {name}; cd {name}; ctest"));
        assert!(
            log.contains("CXX compiler identification is GNU") && log.contains("0 tests failed out of 2"),
            "{log}"
        );
        assert_exports_only_the_api(&folder, &format!("{name}/libtally_SHARED.so"));
    }
}

#[test]
#[ignore = "needs Meson"]
fn meson() {
    let folder = project();
    for (name, options) in
        [("plain", ""), ("lto", "--buildtype=release -Db_lto=true"), ("asan", "-Db_sanitize=address")]
    {
        let log = folder.shell(&format!("meson setup {name} {options}; meson test -C {name}"));
        assert_eq!(log.matches(" OK ").count(), 2, "{log}");
        assert_exports_only_the_api(&folder, &format!("{name}/libtally.so"));
    }
}

/// Compiles the project and some programs of `run/` through `launcher` and without it. Gives how many.
fn assert_same_objects(folder: &Folder, setup: &str, launcher: &str) -> usize {
    let programs = source_files(&project_root().join("tests/run"));
    let plain = programs
        .into_iter()
        .filter(|path| !std::fs::read_to_string(path).is_ok_and(|it| it.contains("flags:")));
    let sources = plain.step_by(25).chain(["tally.c", "read.cpp"].map(Into::into));
    let mut count = 0;
    for source in sources {
        for options in ["-O0 -g", "-O2 -g -flto -fPIC -MD"] {
            let command = format!("portico -w {options} {PROBES} -c '{}'", source.display());
            folder.shell(&format!(
                "{setup}; {command} -o plain.o; {launcher} {command} -o other.o; cmp plain.o other.o"
            ));
            count += 1;
        }
    }
    count
}

#[test]
#[ignore = "needs ccache"]
fn ccache_gives_the_same_objects() {
    let folder = project();
    let setup = "export CCACHE_DIR=\"$PWD/cache\" CCACHE_SLOPPINESS=include_file_mtime,include_file_ctime";
    let count = assert_same_objects(&folder, setup, "ccache");
    assert_same_objects(&folder, setup, "ccache");
    let statistics = folder.shell(&format!("{setup}; ccache --print-stats"));
    let hits = statistics.lines().filter_map(|line| {
        let (name, value) = line.split_once('\t')?;
        name.ends_with("_cache_hit").then(|| value.parse::<usize>().unwrap())
    });
    assert_eq!(hits.sum::<usize>(), count, "{statistics}");
}

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
#[ignore = "needs distcc"]
fn distcc_gives_the_same_objects() {
    let (folder, elsewhere) = (project(), TempDir::new().unwrap());
    // Started by root, the server becomes a user who may be unable to reach the build's own folder.
    std::fs::set_permissions(&elsewhere, Permissions::from_mode(0o1777)).unwrap();
    let there = |name| elsewhere.path().join(name);
    for name in ["portico", "portico-codegen"] {
        std::fs::copy(Path::new(PORTICO).with_file_name(name), there(name)).unwrap();
    }
    std::fs::write(there("compilers"), format!("{}\n", there("portico").display())).unwrap();
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    let mut command = Command::new("distccd");
    command.args(["--daemon", "--no-detach", "--no-fork", "--listen", "127.0.0.1", "--allow", "127.0.0.1"]);
    command.args(["--log-stderr", "--port", &port.to_string()]).stderr(Stdio::null());
    command.env("DISTCC_CMDLIST", there("compilers")).env("TMPDIR", elsewhere.path());
    let mut server = Server(command.spawn().unwrap());
    while TcpStream::connect(("127.0.0.1", port)).is_err() {
        assert!(server.0.try_wait().unwrap().is_none(), "distccd did not start");
        std::thread::yield_now();
    }
    let setup = format!("export DISTCC_DIR=\"$PWD\" DISTCC_HOSTS=127.0.0.1:{port} DISTCC_FALLBACK=0");
    assert_same_objects(&folder, &setup, "distcc");
}

#[test]
#[ignore = "needs musl"]
fn musl_programs_link_both_ways() {
    let folder = project();
    let reader = "#include <stdlib.h>\n#include \"tally.h\"\n#ifdef __GLIBC__\n#error not musl\n#endif\n\
        int tally_read(const char *text, double *numbers, int most) {\n  int count = 0;\n\
        for (char *end; *text && count < most; text = end) {\n\
        numbers[count++] = strtod(text, &end);\n    if (end == text) return -1;\n  }\n  return count;\n}\n";
    folder.write("read.c", reader);
    let target = format!("--target={}-linux-musl", std::env::consts::ARCH);
    for (options, is_dynamic) in [("-O2", true), ("-static", false), ("-O2 -static -flto", false)] {
        let build = format!("portico {target} {options} {PROBES} -pthread check.c tally.c read.c -lm");
        let headers = folder.shell(&format!("{build}; ./a.out; readelf -l a.out"));
        assert_eq!(headers.contains("/ld-musl-"), is_dynamic, "{headers}");
    }
}

#[test]
#[ignore = "needs Eigen and Boost"]
fn programs_that_use_large_template_libraries() {
    let folder = Folder::new();
    for source in source_files(&project_root().join("tests/libraries")) {
        for level in ["-O0", "-O1"] {
            let options = "--verify-il -Wall -Wextra -Werror -isystem /usr/include/eigen3";
            assert_eq!(
                folder.shell(&format!("portico++ {level} {options} '{}'; ./a.out", source.display())),
                ""
            );
        }
    }
}

#[test]
#[ignore = "needs lld"]
fn lld_optimizes_across_units() {
    let main = "int answer(void); void absent(void); int main(void) { if (answer() != 42) absent(); }";
    let folder = Folder::with(&[("main.c", main), ("answer.c", "int answer(void) { return 42; }")]);
    assert_eq!(folder.shell("portico -O2 -flto -fuse-ld=lld main.c answer.c; ./a.out"), "");
}

#[test]
#[ignore = "needs libc++"]
fn libcxx_is_read_whole_and_its_programs_run() {
    let program = project_root().join("tests/libcxx/program.cpp");
    let folder = Folder::new();
    // Its public headers are those whose names have no dot and do not start with an underscore.
    folder.shell(r"ls /usr/include/c++/v1 | grep -E '^[a-z][a-z_]*$' | grep -vxE 'ext|experimental' | sed 's/.*/#include <&>/' > all.cpp");
    assert!(folder.read("all.cpp").lines().count() > 100);
    for standard in ["c++17", "c++20"] {
        let compile = format!("portico++ -stdlib=libc++ -std={standard} --verify-il");
        assert_eq!(folder.shell(&format!("{compile} -w -fsyntax-only -fno-defer-bodies all.cpp")), "");
        for level in ["-O0", "-O2"] {
            assert_eq!(folder.shell(&format!("{compile} {level} '{}'; ./a.out", program.display())), "");
        }
    }
}
