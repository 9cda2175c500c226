//! Problems: what the judge asks of one, and the two kinds that answer.
//!
//! Each module imports only from the rows below its own, which a test checks.
//!
//! | module | job |
//! |---|---|
//! | [`builtin`], [`package`] | the two kinds of problem: written in Rust, and given as data |
//! | [`folder`], [`oracle`], [`maker`] | the parts of a package: its files' roles; what is valid and right; new inputs |
//! | `interface` | the [`Problem`] trait, its cases, and the rules for comparing outputs |

pub mod builtin;
pub mod folder;
mod interface;
pub mod maker;
pub mod oracle;
pub mod package;

pub use interface::*;
