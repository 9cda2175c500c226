//! The number that a count is reduced by.

use std::error::Error;
use std::fmt;
use std::str::FromStr;

/// The number that a count is reduced by: any number from 1 to 2⁶³ − 1, prime or not.
///
/// ```
/// # use grid_io::count::Modulus;
/// assert_eq!(Modulus::new(1_000_000_007)?.get(), 1_000_000_007);
/// assert!(Modulus::new(0).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Modulus(u64);

/// The error for a number or a text that is not a valid [`Modulus`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InvalidModulus;

impl fmt::Display for InvalidModulus {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "a modulus is a whole number from 1 to {}", Modulus::MAX)
    }
}

impl Error for InvalidModulus {}

impl Modulus {
    /// The largest modulus, 2⁶³ − 1.
    pub const MAX: Self = Self(u64::MAX / 2);

    /// Makes a modulus of `value`.
    ///
    /// # Errors
    /// `value` is 0, or is 2⁶³ or more.
    pub const fn new(value: u64) -> Result<Self, InvalidModulus> {
        if value.cast_signed() > 0 { Ok(Self(value)) } else { Err(InvalidModulus) }
    }

    /// The modulus as a plain integer.
    #[inline]
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl FromStr for Modulus {
    type Err = InvalidModulus;

    fn from_str(text: &str) -> Result<Self, InvalidModulus> {
        Self::new(text.parse().map_err(|_| InvalidModulus)?)
    }
}

impl fmt::Display for Modulus {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
