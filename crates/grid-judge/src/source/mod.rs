//! Source code as text: decoding it, cutting it into tokens and editing it. Nothing here runs it.

mod decode;
pub mod edits;
pub mod tokens;

pub use decode::{OddEncoding, Source};
