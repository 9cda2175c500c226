//! The vector instruction sets of this machine.

pub use fearless_simd::Level;

/// Every level that this machine can run, the best first.
pub fn available() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lesser = [
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_sse2().map(Level::Sse2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lesser: [Option<Level>; 0] = [];
    let mut levels: Vec<Level> = [best].into_iter().chain(lesser.into_iter().flatten()).collect();
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// Runs `task` with the instructions of `level`. They reach only code that is inlined into it.
#[inline(always)]
pub fn vectorize<T>(level: Level, task: impl FnOnce() -> T) -> T {
    fearless_simd::dispatch!(level, _ => task())
}

/// Whether `f64::mul_add` is one instruction at this level. Elsewhere it is as exact, but slow.
pub fn has_fused_multiply_add(level: Level) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return level.as_avx2().is_some();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    return cfg!(target_arch = "aarch64") && !level.is_fallback();
}
