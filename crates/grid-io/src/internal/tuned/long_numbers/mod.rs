//! Multiplying and printing counts of tens of thousands of bits or more.
//!
//! **Idea.** A number can be seen as a polynomial whose coefficients are its digits. To multiply
//! two numbers, this module multiplies their polynomials with the [`ntt`], and then propagates the
//! carries. That works in any base, so a number can be printed without long division: its bits are
//! cut into pieces, and each piece is converted to decimal. Neighbouring pieces are then joined by
//! computing `high · 2ᵏ + low` in decimal, where `k` is the number of bits in the low piece.
//!
//! dashu, the big-integer crate behind a count, has such a transform too, but uses it only if the
//! whole build targets one kind of processor. Each public function here returns `None` where dashu
//! should do the job: the number is too short or too long, or the processor cannot run the
//! transform.

mod ntt;

use std::fmt::Write;

use dashu_int::ops::BitTest;
use dashu_int::{UBig, Word};

use super::vectors::{Level, has_fused_multiply_add};
use crate::internal::arithmetic::from_digits;

/// The bases in which numbers are split into digits for the transform. A coefficient of a product
/// is a sum of at most 2¹⁶ products of two digits. Both bases are small enough to keep that sum
/// below the transform's prime, so computing modulo the prime gives the exact coefficient.
const BINARY_BASE: u64 = 1 << 16;
const DECIMAL_BASE: u64 = 10_u64.pow(DECIMAL_PLACES as u32);
const DECIMAL_PLACES: usize = 5;

/// If a factor has fewer bits than this, dashu multiplies faster than this module does. dashu also
/// prints a number faster if the number has fewer than `8 * MIN_BITS` bits.
const MIN_BITS: usize = 1 << 14;
/// The longest product, and the longest number to print. No count of our solvers is longer.
const MAX_BITS: usize = ntt::MAX_LENGTH * BINARY_BASE.ilog2() as usize;

/// Returns the SIMD instruction set with which to run the transform, given that the shorter factor
/// has `shortest` bits and the product has `total` bits. Returns `None` if dashu would be faster,
/// if the product is too long, or if the processor has no fused multiply-add.
fn level_for(shortest: usize, total: usize) -> Option<Level> {
    let fits = shortest >= MIN_BITS && total <= MAX_BITS;
    fits.then(Level::new).filter(|&level| has_fused_multiply_add(level))
}

/// The work of [`product`] for two factors that each have this many 64-bit words.
pub fn product_cost(words: u64) -> Option<u64> {
    const WORK_PER_WORD: u64 = 150;
    level_for(64 * words as usize, 0).map(|_| WORK_PER_WORD * words)
}

/// Multiplies two long numbers.
pub fn product(left: &UBig, right: &UBig) -> Option<UBig> {
    let [left_bits, right_bits] = [left, right].map(|factor| factor.bit_len().next_multiple_of(64));
    let level = level_for(left_bits.min(right_bits), left_bits + right_bits)?;
    let [left, right] = [left, right].map(|factor| {
        // The extra byte completes the last pair, if there is an odd number of bytes.
        let bytes = [&factor.to_le_bytes(), &[0][..]].concat();
        Vec::from_iter(bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair).into()))
    });
    let digits = multiply_add::<BINARY_BASE>(level, &left, &right, &[]);
    Some(from_digits::<{ BINARY_BASE.ilog2() }>(digits.into_iter().map(u128::from)).0)
}

/// Writes a long number in decimal.
pub fn decimal(number: &UBig) -> Option<String> {
    let level = level_for(number.bit_len() / 8, number.bit_len())?;
    let pieces = number.as_words().chunks(MIN_BITS / Word::BITS as usize);
    let mut pieces = Vec::from_iter(pieces.map(|words| decimal_digits(&UBig::from_words(words))));

    // Each piece is worth `place_value` times as much as the one before it.
    let mut place_value = decimal_digits(&(UBig::ONE << MIN_BITS));
    while pieces.len() > 1 {
        let join = |pair: &[Vec<u32>]| match pair {
            [low, high] => multiply_add::<DECIMAL_BASE>(level, high, &place_value, low),
            last => last.concat(),
        };
        pieces = pieces.chunks(2).map(join).collect();
        if pieces.len() > 1 {
            place_value = multiply_add::<DECIMAL_BASE>(level, &place_value, &place_value, &[]);
        }
    }

    let mut text = pieces[0].pop()?.to_string();
    for digit in pieces[0].iter().rev() {
        write!(text, "{digit:0DECIMAL_PLACES$}").ok()?;
    }
    Some(text)
}

/// The digits of `number` in `DECIMAL_BASE`, the least significant first.
fn decimal_digits(number: &UBig) -> Vec<u32> {
    let parse =
        |text: &[u8]| text.iter().fold(0, |value, byte| 10 * value + u32::from(byte - b'0'));
    number.to_string().as_bytes().rchunks(DECIMAL_PLACES).map(parse).collect()
}

/// Computes `left * right + addend`, where `addend` is no longer than `right`. Each number is its
/// digits in `BASE`, the least significant first. The result has no leading zero.
fn multiply_add<const BASE: u64>(
    level: Level,
    left: &[u32],
    right: &[u32],
    addend: &[u32],
) -> Vec<u32> {
    let mut digits = vec![0; left.len() + right.len()];
    digits[..addend.len()].copy_from_slice(addend);

    let mut carry = 0;
    for (digit, coefficient) in digits.iter_mut().zip(ntt::multiply(level, left, right)) {
        carry += coefficient + u64::from(*digit);
        *digit = (carry % BASE) as u32;
        carry /= BASE;
    }
    while digits.pop_if(|digit| *digit == 0).is_some() {}
    digits
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::count::Count;
    use crate::internal::tuned::vectors;

    /// Generates numbers that contain long runs of one byte. A run of `0xff` tests carries across
    /// many digits, and a run of zeros tests the case where a whole piece in `decimal` is zero.
    fn numbers() -> impl Strategy<Value = UBig> {
        let run = prop_oneof![
            prop::collection::vec(any::<u8>(), 0..4000),
            (0..6000_usize).prop_map(|length| vec![0; length]),
            (0..6000_usize).prop_map(|length| vec![u8::MAX; length]),
        ];
        prop::collection::vec(run, 1..9).prop_map(|runs| UBig::from_le_bytes(&runs.concat()))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 40, max_shrink_iters: 0, ..Default::default() })]

        #[test]
        fn products_and_digits_agree_with_dashu(left in numbers(), right in numbers()) {
            let product = &Count(left.clone()) * &Count(right.clone());
            prop_assert!(product.0 == left * right);
            prop_assert!(product.to_string() == product.0.to_string());
        }

        #[test]
        fn polynomials_agree_with_the_schoolbook_at_every_vector_width(
            left in prop::collection::vec(0..DECIMAL_BASE as u32, 0..300),
            right in prop::collection::vec(0..DECIMAL_BASE as u32, 0..300),
        ) {
            let mut expected = vec![0; left.len() + right.len()];
            for (i, j) in itertools::iproduct!(0..left.len(), 0..right.len()) {
                expected[i + j] += u64::from(left[i]) * u64::from(right[j]);
            }
            for level in vectors::available().into_iter().filter(|&level| has_fused_multiply_add(level)) {
                prop_assert_eq!(&ntt::multiply(level, &left, &right)[..expected.len()], &expected);
            }
        }
    }

    #[test]
    fn the_longest_factors_with_the_largest_digits_are_exact() {
        // (2ᵏ − 1)² is 2²ᵏ − 2ᵏ⁺¹ + 1. The longer of these is just past the transform's limit.
        for bits in [MAX_BITS / 2, MAX_BITS / 2 + 1] {
            let ones = Count((UBig::ONE << bits) - 1_u8);
            let expected = (UBig::ONE << (2 * bits)) - (UBig::ONE << (bits + 1)) + 1_u8;
            assert!((&ones * &ones).0 == expected);
        }
    }

    #[test]
    fn the_longest_number_prints_all_its_nines() {
        let places = (MAX_BITS as f64 * 2_f64.log10()) as usize;
        let nines = Count(UBig::from(10_u8).pow(places) - 1_u8);
        assert!(format!("{nines:+}") == format!("+{}", "9".repeat(places)));
    }
}
