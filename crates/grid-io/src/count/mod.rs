//! Exact and modular counts.

#[doc(hidden)]
pub mod arithmetic;
mod exact;
mod modulus;
#[doc(hidden)]
pub mod sweep;
#[doc(hidden)]
pub mod walks;

pub use exact::{Count, CountOverflow};
pub use modulus::{InvalidModulus, Modulus};
