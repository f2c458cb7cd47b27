//! Finding the system's GCC and headers, without running anything.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use portico_base::Version;
use portico_target::{Architecture, Target};

/// What Portico presents itself as where no GCC is installed.
const DEFAULT_VERSION: Version = Version { major: 12, minor: 2, patch: 0 };

#[derive(Clone, Debug)]
pub struct Toolchain {
    pub version: Version,
    /// The command that assembles and links for the target, with the options that select it.
    pub command: Vec<String>,
    /// The C library's headers, in the order searched.
    pub system_directories: Vec<PathBuf>,
    /// The C++ library's, which are searched before all others.
    pub cxx_directories: Vec<PathBuf>,
    /// The release of libc++, if those are its headers.
    pub libcxx_version: Option<Version>,
    /// GCC's own headers, for those such as `<quadmath.h>` that Portico does not replace.
    pub gcc_directory: Option<PathBuf>,
}

/// The machine that Portico runs on, which is the default target.
pub(crate) fn host() -> Option<Target> {
    Target::from_triple(match std::env::consts::ARCH {
        "x86_64" => "x86_64-linux-gnu",
        "x86" => "i686-linux-gnu",
        "aarch64" => "aarch64-linux-gnu",
        "arm" => "arm-linux-gnueabihf",
        "riscv64" => "riscv64-linux-gnu",
        "s390x" => "s390x-linux-gnu",
        _ => return None,
    })
}

pub(crate) fn parse_version(text: &str) -> Option<Version> {
    let mut parts = text.split('.').map(str::parse);
    let major = parts.next()?.ok()?;
    let mut part = || parts.next().unwrap_or(Ok(0)).ok();
    Some(Version { major, minor: part()?, patch: part()? })
}

/// The installation under `folder` of the version that `/usr/bin/<command>` links to, or else the newest.
fn installation(folder: &Path, command: &str) -> Option<(Version, PathBuf)> {
    let candidate = |name: &OsStr| {
        let (version, path) = (parse_version(name.to_str()?)?, folder.join(name));
        // The folder's name often has the major version alone. The startup object has it all, in a
        // comment of the form "GCC: (vendor) 12.2.0".
        let object = fs::read(path.join("crtbegin.o")).ok()?;
        let comment = memchr::memmem::find(&object, b"GCC: (").and_then(|start| {
            let comment = std::ffi::CStr::from_bytes_until_nul(&object[start..]).ok()?.to_str().ok()?;
            parse_version(comment.split_once(") ")?.1.split(' ').next()?)
        });
        Some((comment.unwrap_or(version), path))
    };
    let linked = fs::read_link(Path::new("/usr/bin").join(command)).ok();
    let linked = linked.and_then(|link| candidate(link.to_str()?.rsplit_once("gcc-")?.1.as_ref()));
    linked.or_else(|| {
        fs::read_dir(folder).ok()?.flatten().filter_map(|entry| candidate(&entry.file_name())).max()
    })
}

/// The headers of the libstdc++ that came with the GCC installed in `gcc`, a folder `<triple>/<version>`.
fn libstdcxx(gcc: &Path, includes: &[PathBuf], multilib: &str) -> Option<Vec<PathBuf>> {
    let (version, triple) = (gcc.file_name()?, gcc.parent()?.file_name()?);
    let include =
        includes.iter().find(|include| include.join("c++").join(version).join("cstddef").is_file())?;
    let common = include.join("c++").join(version);
    // Debian moves the target's own part under the multiarch folder.
    let multiarch = include.join(triple).join("c++").join(version);
    let mut own = if multiarch.is_dir() { multiarch } else { common.join(triple) };
    own.extend((!multilib.is_empty()).then_some(multilib));
    let backward = common.join("backward");
    Some(vec![common, own, backward])
}

/// The value of `_LIBCPP_VERSION`, which has two digits for each part.
fn libcxx_version(headers: &Path) -> Option<Version> {
    let text = fs::read_to_string(headers.join("__config")).ok()?;
    let digits = text.split_once("define _LIBCPP_VERSION ")?.1.split_whitespace().next()?;
    // Before release 16 the last three digits were all for the patch.
    Some(match digits.parse().ok()? {
        number @ 160_000.. => {
            Version { major: number / 10_000, minor: number / 100 % 100, patch: number % 100 }
        }
        number => Version { major: number / 1000, minor: 0, patch: number % 1000 },
    })
}

impl Toolchain {
    /// Takes libc++ for the C++ library. If it is not installed, there is none.
    pub fn use_libcxx(&mut self) {
        let candidates = self.system_directories.iter().map(|include| include.join("c++/v1"));
        self.cxx_directories = candidates.filter(|headers| headers.is_dir()).collect();
        self.libcxx_version = self.cxx_directories.iter().find_map(|headers| libcxx_version(headers));
    }

    /// Without a sysroot, musl is installed beside the system's own C library, whose headers must stay unseen.
    fn for_musl(target: &Target, sysroot: Option<&Path>) -> Self {
        let triple = &target.triple;
        let gnu = Self::find(&Target { triple: triple.replace("-musl", "-gnu"), ..target.clone() }, None);
        let command = format!("{triple}-gcc");
        let system_directories = match sysroot {
            Some(root) => vec![root.join("usr/local/include"), root.join("usr/include")],
            None => {
                vec![Path::new("/usr/include").join(triple), Path::new("/usr").join(triple).join("include")]
            }
        };
        Self { command: vec![command], system_directories, cxx_directories: Vec::new(), ..gnu }
    }

    pub fn find(target: &Target, sysroot: Option<&Path>) -> Self {
        if target.uses_musl() {
            return Self::for_musl(target, sysroot);
        }
        let host = host();
        let triple = target.triple.as_str();
        let cross_folder = Path::new("/usr/lib/gcc-cross").join(triple);
        let is_native = host.as_ref().is_some_and(|host| host.triple == triple);
        let multilib_host = host.filter(|host| {
            (host.architecture, target.architecture) == (Architecture::X86_64, Architecture::X86)
                && !cross_folder.is_dir()
        });
        let root = sysroot.unwrap_or(Path::new("/"));
        let mut directories = vec![root.join("usr/local/include")];
        let (command, gcc) = if is_native || multilib_host.is_some() {
            let triple = multilib_host.as_ref().map_or(triple, |host| &host.triple);
            directories.push(root.join("usr/include").join(triple));
            let machine = triple.split('-').next().unwrap_or_default();
            let vendors =
                ["linux-gnu", "pc-linux-gnu", "redhat-linux"].map(|rest| format!("{machine}-{rest}"));
            let mut folders = [triple].into_iter().chain(vendors.iter().map(String::as_str));
            let gcc = folders.find_map(|name| installation(&Path::new("/usr/lib/gcc").join(name), "gcc"));
            (
                ["cc"]
                    .into_iter()
                    .chain(multilib_host.is_some().then_some("-m32"))
                    .map(String::from)
                    .collect(),
                gcc,
            )
        } else {
            if sysroot.is_none() {
                directories = vec![Path::new("/usr").join(triple).join("include")];
            }
            directories.push(root.join("usr/include").join(triple));
            let command = format!("{triple}-gcc");
            let gcc = installation(&cross_folder, &command);
            (vec![command], gcc)
        };
        // Debian's cross compilers share this machine's own headers, which suit no other system.
        if sysroot.is_some() || triple.contains("linux") {
            directories.push(root.join("usr/include"));
        }
        let multilib = if multilib_host.is_some() { "32" } else { "" };
        Self {
            cxx_directories: gcc
                .as_ref()
                .and_then(|gcc| libstdcxx(&gcc.1, &directories, multilib))
                .unwrap_or_default(),
            version: gcc.as_ref().map_or(DEFAULT_VERSION, |gcc| gcc.0),
            libcxx_version: None,
            command,
            system_directories: directories,
            gcc_directory: gcc.map(|gcc| gcc.1.join("include")),
        }
    }
}

impl Default for Toolchain {
    /// No headers, and the system's `cc`.
    fn default() -> Self {
        Self {
            version: DEFAULT_VERSION,
            command: vec!["cc".into()],
            system_directories: Vec::new(),
            cxx_directories: Vec::new(),
            libcxx_version: None,
            gcc_directory: None,
        }
    }
}
