//! What a build gives: a way to start the program, or the compiler's complaint.

use std::any::Any;
use std::ffi::OsString;

/// A program and its arguments.
pub type Words = Vec<OsString>;

pub fn words(words: &[&str]) -> Words {
    words.iter().map(OsString::from).collect()
}

pub enum Compiled {
    Built(Recipe),
    /// The compiler refused the source, with these diagnostics.
    Rejected(String),
}

/// How to run what was built.
pub struct Recipe {
    pub launch: Launch,
    /// The name of the judge's copy of the source, by which the runtime's messages will call it.
    pub file_name: String,
    /// A command that starts the runtime and does nothing. The program is not charged for the
    /// memory that this takes.
    pub idle: Option<Words>,
    pub leniencies: Vec<Leniency>,
    /// What the toolchain must remember to build the source again, in a type that only it knows.
    pub build_state: Option<Box<dyn Any + Send + Sync>>,
}

impl Recipe {
    pub fn new(launch: Launch, file_name: &str) -> Self {
        let file_name = file_name.to_owned();
        Self { launch, file_name, idle: None, leniencies: Vec::new(), build_state: None }
    }
}

/// How a program is started.
#[derive(Clone)]
pub enum Launch {
    Words(Words),
    /// A virtual machine. It is given the flags that `heap` makes from the memory limit in bytes,
    /// and then the name of the `entry` point.
    Hosted {
        runtime: Words,
        heap: fn(u64) -> Words,
        entry: String,
    },
    /// An interpreter. The `text` is put in the working directory of each run, beside any input file.
    Script {
        interpreter: Words,
        text: String,
    },
    /// The user's own command line.
    Shell(String),
}

/// Something in a source that this judge accepted, but that a real judge would refuse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Leniency {
    Package,
    ClassName(String),
    NewKindOfMain {
        /// The version of this machine's JDK, if it cannot run that kind of `main` either.
        old_jdk: Option<u32>,
    },
    EsModule,
    /// The source builds only in this dialect, which is not the usual one.
    Dialect(&'static str),
    PrecompiledHeader,
    SecureFunctions,
    VoidMain,
    OddSpace {
        line: usize,
    },
}
