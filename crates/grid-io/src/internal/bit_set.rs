//! A set of small numbers, as one bit each.

/// Bit `i` is bit `i % 64` of word `i / 64`. Those from `len` on are zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BitSet {
    /// In little-endian bytes, so that a few bits can be read from any place with one load.
    words: Vec<[u8; 8]>,
    len: usize,
}

impl BitSet {
    /// An empty set, with room for `0..len`.
    pub fn new(len: usize) -> Self {
        Self { words: vec![[0; 8]; len.div_ceil(64)], len }
    }

    /// The number of bits, set or not.
    pub fn bits(&self) -> usize {
        self.len
    }

    pub fn count_ones(&self) -> usize {
        self.words.iter().map(|word| u64::from_le_bytes(*word).count_ones() as usize).sum()
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.words.as_flattened()[index / 8] >> (index % 8) & 1 == 1
    }

    /// Sets a bit or clears it, and tells what it was.
    #[inline]
    pub fn replace(&mut self, index: usize, value: bool) -> bool {
        let byte = &mut self.words.as_flattened_mut()[index / 8];
        let bit = 1 << (index % 8);
        let was_set = *byte & bit != 0;
        *byte = if value { *byte | bit } else { *byte & !bit };
        was_set
    }

    #[inline]
    pub fn word(&self, word: usize) -> u64 {
        u64::from_le_bytes(self.words[word])
    }

    /// The caller keeps the bits from [`bits`](Self::bits) on zero.
    #[inline]
    pub fn set_word(&mut self, word: usize, bits: u64) {
        self.words[word] = bits.to_le_bytes();
    }

    /// The 8 bits from `index` on. At least 16 must follow it.
    #[inline]
    pub fn byte_from(&self, index: usize) -> u8 {
        let pair = &self.words.as_flattened()[index / 8..index / 8 + 2];
        (u16::from_le_bytes([pair[0], pair[1]]) >> (index % 8)) as u8
    }

    /// The 64 bits from `index` on.
    #[inline]
    pub fn word_from(&self, index: usize) -> u64 {
        let high = self.words.get(index / 64 + 1).map_or(0, |word| u64::from_le_bytes(*word));
        ((u128::from(high) << 64 | u128::from(self.word(index / 64))) >> (index % 64)) as u64
    }

    /// Appends the low `count` of `bits`, at most 64.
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

    pub fn push_zeros(&mut self, count: usize) {
        self.len += count;
        self.words.resize(self.len.div_ceil(64), [0; 8]);
    }
}

impl FromIterator<bool> for BitSet {
    fn from_iter<I: IntoIterator<Item = bool>>(bits: I) -> Self {
        let mut set = Self::default();
        bits.into_iter().for_each(|bit| set.push(u64::from(bit), 1));
        set
    }
}

/// A word with its low `count` bits set.
#[inline]
pub(super) fn low_bits(count: usize) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}
