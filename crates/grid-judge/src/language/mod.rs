//! Programs in each language: reading and editing their source, building them, and starting them.
//! Nothing here knows a problem.
//!
//! To add a language, write a file with its [`Language`] and its [`Toolchain`], and name it in
//! [`list::ALL`]. A module imports only from the rows below its own.
//!
//! | module | job |
//! |---|---|
//! | `program` | builds and runs a source in any language |
//! | `list`, `solution` | the known languages; how the judge sees a solution |
//! | `c`, `csharp`, `go`, `java`, `javascript`, `kotlin`, `python`, `rust`, `swift` | one language each |
//! | `jvm` | the runtime that Java and Kotlin share |
//! | `interface` | what a language must tell the judge |
//! | `stack_trace`, `tools`, `tracing` | reading a crash; finding and calling compilers; recording what each line does |
//! | `run`, `source` | what a run is given and gives; source code as text |

mod c;
mod csharp;
mod go;
mod interface;
mod java;
mod javascript;
mod jvm;
mod kotlin;
pub mod list;
mod program;
mod python;
mod run;
mod rust;
pub mod solution;
pub mod source;
mod stack_trace;
mod swift;
mod tools;
pub mod tracing;

pub use interface::{Language, Toolchain};
pub use program::{Built, Call, CompileError, Program, Variants, tells_of_a_denial};
pub use tools::{BuildOptions, Companion, Leniency, Optimisation, Toolbox};
