//! Building and starting a program, with one file for each family of languages. Nothing here knows
//! a problem.

#[path = "../tools/builder.rs"]
mod builder;
#[path = "../c/search.rs"]
mod c_family;
#[path = "../c/shortcuts.rs"]
mod c_shortcuts;
#[path = "../c/source.rs"]
mod c_source;
#[path = "../program/compile_error.rs"]
mod compile_error;
#[path = "../program/denial.rs"]
mod denial;
#[path = "../jvm/heap.rs"]
mod heap;
#[path = "../program/input_files.rs"]
mod input_files;
#[path = "../tools/installation.rs"]
mod installation;
#[path = "../java/source.rs"]
mod java_source;
#[path = "../jvm/mod.rs"]
mod jvm;
#[path = "../list.rs"]
pub mod language;
#[path = "../rust.rs"]
mod native;
#[path = "../program/mod.rs"]
mod program;
#[path = "../program/running.rs"]
mod running;
#[path = "../c/sampler.rs"]
mod sampler;
#[path = "../program/batches.rs"]
mod screen;
#[path = "../javascript.rs"]
mod scripts;
#[path = "../tools/toolbox.rs"]
mod toolbox;
#[path = "../stack_trace.rs"]
mod trace;
#[path = "../program/variants.rs"]
mod variants;

pub use builder::{BuildOptions, Companion, Leniency, Optimisation};
pub use compile_error::CompileError;
pub use denial::tells_of_a_denial;
pub use language::Language;
pub use program::{Built, Program};
pub use running::Call;
pub use toolbox::Toolbox;
pub use variants::Variants;
