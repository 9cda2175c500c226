//! Exact and modular counts.

mod exact;
mod modulus;

pub use exact::{Count, CountOverflow};
pub use modulus::{InvalidModulus, Modulus};
