//! A whole number of any size.

use std::error::Error;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, MulAssign};

use dashu_int::UBig;

use super::Modulus;

/// An exact count, however large. It displays in decimal, compares, converts, adds and multiplies.
///
/// ```
/// # use grid_io::count::Count;
/// let large = &Count::from(u64::MAX) * &Count::from(10);
/// assert_eq!(large.to_string(), "184467440737095516150");
/// assert!(large > u64::MAX);
/// assert!(u64::try_from(&large).is_err());
/// assert_eq!(u128::try_from(&large), Ok(184467440737095516150));
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) UBig);

/// A [`Count`] does not fit the integer type that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CountOverflow;

impl fmt::Display for CountOverflow {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("the count is too large for this integer type")
    }
}

impl Error for CountOverflow {}

impl Count {
    /// Whether the count is 0.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// Computes `self - other`, or returns `None` if that would be negative.
    pub fn checked_sub(self, other: &Self) -> Option<Self> {
        (self >= *other).then(|| Self(self.0 - &other.0))
    }

    /// The remainder on division by `modulus`.
    pub fn remainder(&self, modulus: Modulus) -> u64 {
        &self.0 % modulus.get()
    }

    /// The nearest `f64`, which is infinite from about 1.8·10³⁰⁸.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }

    /// The count's bytes, least significant first. Use them to convert it to the type of another
    /// big-integer crate.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_le_bytes().into_vec()
    }

    /// The count with these bytes, least significant first.
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Self(UBig::from_le_bytes(bytes))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        #[cfg(feature = "tuned")]
        if let Some(digits) = crate::internal::tuned::long_numbers::decimal(&self.0) {
            return out.pad_integral(true, "", &digits);
        }
        fmt::Display::fmt(&self.0, out)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl From<u64> for Count {
    #[inline]
    fn from(value: u64) -> Self {
        Self(value.into())
    }
}

macro_rules! convert_into {
    ($($integer:ty),*) => {$(
        impl TryFrom<&Count> for $integer {
            type Error = CountOverflow;

            fn try_from(count: &Count) -> Result<Self, CountOverflow> {
                Self::try_from(&count.0).map_err(|_| CountOverflow)
            }
        }

        impl TryFrom<Count> for $integer {
            type Error = CountOverflow;

            fn try_from(count: Count) -> Result<Self, CountOverflow> {
                Self::try_from(&count)
            }
        }
    )*};
}

convert_into!(u32, u64, u128, usize, i64);

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        u64::try_from(self) == Ok(*other)
    }
}

impl PartialOrd<u64> for Count {
    fn partial_cmp(&self, other: &u64) -> Option<std::cmp::Ordering> {
        Some(self.cmp(&Self::from(*other)))
    }
}

impl Add for &Count {
    type Output = Count;

    #[inline]
    fn add(self, other: Self) -> Count {
        Count(&self.0 + &other.0)
    }
}

impl Add<&Count> for Count {
    type Output = Count;

    #[inline]
    fn add(mut self, other: &Count) -> Count {
        self += other;
        self
    }
}

impl AddAssign<&Count> for Count {
    #[inline]
    fn add_assign(&mut self, other: &Count) {
        self.0 += &other.0;
    }
}

impl Mul for &Count {
    type Output = Count;

    fn mul(self, other: Self) -> Count {
        #[cfg(feature = "tuned")]
        if let Some(product) = crate::internal::tuned::long_numbers::product(&self.0, &other.0) {
            return Count(product);
        }
        Count(&self.0 * &other.0)
    }
}

impl MulAssign<u64> for Count {
    #[inline]
    fn mul_assign(&mut self, factor: u64) {
        self.0 *= factor;
    }
}

impl Sum for Count {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        Self(counts.map(|count| count.0).sum())
    }
}
