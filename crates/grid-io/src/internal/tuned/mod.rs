//! Code that only the solvers' fast method, `auto`, needs. A minimal copy of a solver has only the
//! textbook methods, and leaves this module out.

#[cfg(feature = "count")]
pub mod float_modulus;
#[cfg(feature = "count")]
pub(crate) mod long_numbers;
#[cfg(feature = "count")]
pub mod numbers;
#[cfg(feature = "count")]
pub mod sweep;
mod threads;
#[cfg(feature = "count")]
pub mod vectors;

pub use threads::in_parallel;

pub use super::words::free_bits;
