//! Someone's program in any language, built and ready to be run on one input after another.

mod batches;
mod build;
mod compile_error;
mod denial;
mod experiments;
mod input_files;
mod messages;
mod running;
mod variants;

pub use build::{Built, Program};
pub use compile_error::CompileError;
pub use denial::tells_of_a_denial;
pub use running::Call;
pub use variants::Variants;
