//! The compilers of C and C++, and the flags with which they are called.

use super::source;
use crate::language::tools::{Builder, Recipe, Words, words};
use crate::process::system;

/// What differs between C and C++.
pub struct Family {
    pub file: &'static str,
    /// The variable that names another compiler, perhaps with flags.
    pub variable: &'static str,
    pub compilers: [&'static str; 2],
    /// The language standards that a source is tried in, with the usual one first.
    pub dialects: &'static [Dialect],
    pub flags: &'static [&'static str],
}

pub struct Dialect {
    pub name: &'static str,
    pub flag: &'static str,
}

pub const C: Family = Family {
    file: "solution.c",
    variable: "CC",
    compilers: ["gcc", "clang"],
    dialects: &[
        Dialect { name: "C11", flag: "-std=gnu11" },
        Dialect { name: "C2x", flag: "-std=gnu2x" },
        Dialect { name: "C90", flag: "-std=gnu90" },
    ],
    // GCC 14 and clang refuse old-style C that Baekjoon took.
    flags: &[
        "-fpermissive",
        "-Wno-error=implicit-function-declaration",
        "-Wno-error=implicit-int",
        "-Wno-error=incompatible-pointer-types",
        "-Wno-error=int-conversion",
        "-Wno-error=return-type",
    ],
};

pub const CPP: Family = Family {
    file: "solution.cpp",
    variable: "CXX",
    compilers: ["g++", "clang++"],
    // Older standards are tried too, because later ones added library names, such as `visit` and
    // `size`, that clash with the variables of older solutions.
    dialects: &[
        Dialect { name: "C++17", flag: "-std=gnu++17" },
        Dialect { name: "C++20", flag: "-std=gnu++2a" },
        Dialect { name: "C++14", flag: "-std=gnu++14" },
        Dialect { name: "C++23", flag: "-std=gnu++2b" },
        Dialect { name: "C++11", flag: "-std=gnu++11" },
    ],
    // These are errors for clang, and only warnings for GCC.
    flags: &["-Wno-c++11-narrowing", "-Wno-register", "-Wno-reserved-user-defined-literal"],
};

/// The flags of every build. Without `FOR_LINUX`, testlib would demand CRLF line ends on Windows.
const COMMON_FLAGS: &[&str] =
    &["-w", "-DONLINE_JUDGE", "-DBOJ", "-DFOR_LINUX", "-fsigned-char", "-Isupplied"];

pub const FOR_SPEED: &[&str] = &["-O2"];
/// With these flags GCC makes no code for functions that are never called, which is most of
/// testlib. A build then takes half as long as with `-O0`.
pub const FOR_A_QUICK_BUILD: &[&str] = &["-Og", "-fwhole-program"];
pub const SANITIZED: &[&str] =
    &["-Og", "-g1", "-fsanitize=address,undefined", "-D_GLIBCXX_ASSERTIONS"];

impl Family {
    pub fn is_cpp(&self) -> bool {
        self.file == CPP.file
    }
}

/// A compiler, with the flags under which one source builds.
#[derive(Clone)]
pub struct Compiler {
    pub command: Words,
    pub dialect: &'static str,
    pub is_cpp: bool,
    /// Whether the source was built as [`source::as_on_the_judge`] changes it.
    pub changes_the_source: bool,
    /// The user's globals that were renamed, because this machine's library declares the same names.
    pub renamed: Vec<&'static str>,
    /// Whether builds try the [shortcuts](super::shortcuts) first.
    pub takes_shortcuts: bool,
}

impl Compiler {
    pub fn usual(builder: &Builder<'_>, family: &Family) -> Self {
        Self {
            command: [builder.tool.words.clone(), words(COMMON_FLAGS), words(family.flags)]
                .concat(),
            dialect: family.dialects[0].flag,
            is_cpp: family.is_cpp(),
            changes_the_source: false,
            renamed: Vec::new(),
            takes_shortcuts: builder.options.takes_shortcuts,
        }
    }

    /// The compiler that built a program. A program that came from the cache has none.
    pub fn of(recipe: &Recipe) -> Option<&Self> {
        recipe.build_state.as_ref()?.downcast_ref()
    }

    /// The text to build for an edited copy of the source.
    pub fn clean_copy(&self, source: &str) -> String {
        let changed = self.changes_the_source.then(|| source::as_on_the_judge(source));
        source::renamed(changed.flatten().as_deref().unwrap_or(source), &self.renamed)
    }

    /// The command that builds `file` into an executable.
    pub fn command(&self, file: &str, flags: &[&str]) -> Words {
        [self.command.clone(), words(&[self.dialect, file]), words(flags), system_flags()].concat()
    }

    /// The command that builds `file` into an object or a precompiled header.
    pub fn partial_command(&self, file: &str, flags: &[&str]) -> Words {
        // `-pthread` defines a macro, and GCC ignores a precompiled header that was built without it.
        let threads = if cfg!(unix) { words(&["-pthread"]) } else { Words::new() };
        [self.command.clone(), words(&[self.dialect]), words(flags), threads, words(&[file])]
            .concat()
    }
}

/// The flags that make this system's executables behave as Baekjoon's did.
fn system_flags() -> Words {
    // MinGW is asked to need no DLLs of its own, and for a `printf` that knows all of C99.
    let flags =
        if cfg!(windows) { ["-static", "-D__USE_MINGW_ANSI_STDIO=1"] } else { ["-lm", "-pthread"] };
    let mut flags = words(&flags);
    flags.extend(system::linker_stack_flag().map(Into::into));
    flags
}
