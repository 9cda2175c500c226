//! Building and starting a program, with one file for each family of languages. Nothing here knows
//! a problem.

mod builder;
mod c_family;
mod c_shortcuts;
mod c_source;
mod compile_error;
mod denial;
mod heap;
mod input_files;
mod installation;
mod java_source;
mod jvm;
pub mod language;
mod native;
mod program;
mod running;
mod sampler;
mod screen;
mod scripts;
mod toolbox;
mod trace;
mod variants;

pub use builder::{BuildOptions, Companion, Leniency, Optimisation};
pub use compile_error::CompileError;
pub use denial::tells_of_a_denial;
pub use language::Language;
pub use program::{Built, Program};
pub use running::Call;
pub use toolbox::Toolbox;
pub use variants::Variants;
