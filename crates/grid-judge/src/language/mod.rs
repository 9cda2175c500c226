//! Programs in each language: reading and editing their source, building them, and starting them.
//! Nothing here knows a problem.

pub mod solution;
pub mod source;
pub mod toolchain;
