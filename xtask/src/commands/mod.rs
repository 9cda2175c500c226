//! One module a command. None of them imports another.

pub mod bench;
pub mod export;
pub mod generate;
pub mod judge;
pub mod vendor;
pub mod verify;

/// How a command that did its job came out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Check {
    Passed,
    Failed,
}

impl Check {
    fn passed_if(passed: bool) -> Self {
        if passed { Self::Passed } else { Self::Failed }
    }
}

/// A positive amount, such as seconds or megabytes, of a size that arithmetic is safe with.
fn positive(text: &str) -> Result<f64, &'static str> {
    let amount = text.parse().ok().filter(|amount| (0.001..=1e6).contains(amount));
    amount.ok_or("expected a number from 0.001 to 1000000")
}

/// The most generated cases. All are held in memory at once.
fn case_count() -> clap::builder::RangedU64ValueParser<usize> {
    clap::builder::RangedU64ValueParser::new().range(..=100_000)
}
