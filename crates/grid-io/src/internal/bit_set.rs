//! A set of small numbers, as one bit each.

/// Bit `i` is bit `i % 64` of word `i / 64`. Those from `len` on are zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct BitSet {
    words: Vec<u64>,
    len: usize,
}

impl BitSet {
    /// An empty set, with room for `0..len`.
    pub fn new(len: usize) -> Self {
        Self { words: vec![0; len.div_ceil(64)], len }
    }

    /// The number of bits, set or not.
    pub fn bits(&self) -> usize {
        self.len
    }

    pub fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    /// Sets a bit or clears it, and tells what it was.
    #[inline]
    pub fn replace(&mut self, index: usize, value: bool) -> bool {
        let word = &mut self.words[index / 64];
        let bit = 1 << (index % 64);
        let was_set = *word & bit != 0;
        *word = if value { *word | bit } else { *word & !bit };
        was_set
    }

    /// The 64 bits from `index` on.
    #[inline]
    pub fn word_at(&self, index: usize) -> u64 {
        let low = self.words[index / 64];
        let high = self.words.get(index / 64 + 1).copied().unwrap_or(0);
        ((u128::from(high) << 64 | u128::from(low)) >> (index % 64)) as u64
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The caller keeps the bits from [`bits`](Self::bits) on zero.
    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// Appends the low `count` of `bits`, at most 64.
    #[inline(always)]
    pub fn push(&mut self, bits: u64, count: usize) {
        let bits = bits & low_bits(count);
        let used = self.len % 64;
        match self.words.last_mut() {
            Some(last) if used > 0 => {
                *last |= bits << used;
                if used + count > 64 {
                    self.words.push(bits >> (64 - used));
                }
            }
            _ if count > 0 => self.words.push(bits),
            _ => {}
        }
        self.len += count;
    }

    pub fn push_zeros(&mut self, count: usize) {
        self.len += count;
        self.words.resize(self.len.div_ceil(64), 0);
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
