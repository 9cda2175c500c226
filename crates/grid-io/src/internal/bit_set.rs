//! A set of small numbers, as one bit each.

/// A sequence of `len` bits. Bit `i` is bit `i % 64` of word `i / 64`, and the last word's unused
/// bits are zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BitSet {
    /// Each word is stored as little-endian bytes, so that one load can read a few bits from any
    /// place.
    pub(super) words: Vec<[u8; 8]>,
    pub(crate) len: usize,
}

impl BitSet {
    /// An empty set, with room for `0..len`.
    pub fn new(len: usize) -> Self {
        Self { words: vec![[0; 8]; len.div_ceil(64)], len }
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.words.as_flattened()[index / 8] >> (index % 8) & 1 == 1
    }

    /// Sets the bit at `index` to `value`, and returns its old value.
    #[inline]
    pub fn replace(&mut self, index: usize, value: bool) -> bool {
        let byte = &mut self.words.as_flattened_mut()[index / 8];
        let bit = 1 << (index % 8);
        let was_set = *byte & bit != 0;
        *byte = if value { *byte | bit } else { *byte & !bit };
        was_set
    }

    /// Appends the lowest `count` bits of the word `bits`. `count` is at most 64.
    #[inline(always)]
    pub fn push(&mut self, bits: u64, count: usize) {
        let bits = bits & low_bits(count);
        let used = self.len % 64;
        match self.words.last_mut() {
            Some(last) if used > 0 => {
                *last = (u64::from_le_bytes(*last) | bits << used).to_le_bytes();
                if used + count > 64 {
                    self.words.push((bits >> (64 - used)).to_le_bytes());
                }
            }
            _ if count > 0 => self.words.push(bits.to_le_bytes()),
            _ => {}
        }
        self.len += count;
    }
}

impl FromIterator<bool> for BitSet {
    fn from_iter<I: IntoIterator<Item = bool>>(bits: I) -> Self {
        let mut set = Self::default();
        let (mut word, mut count) = (0, 0);
        bits.into_iter().for_each(|bit| {
            word |= u64::from(bit) << count;
            count += 1;
            if count == 64 {
                set.push(word, count);
                (word, count) = (0, 0);
            }
        });
        set.push(word, count);
        set
    }
}

/// A word with its low `count` bits set.
#[inline]
pub(super) fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}
