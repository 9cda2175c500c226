//! The error for a solve that was given up.

use std::{error, fmt};

/// What would solve a problem that was too costly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// The default method would solve it.
    Auto,
    /// The default method would solve it, if it counted modulo some number.
    Modulus,
    /// No method would solve it. It takes a smaller problem, or a higher
    /// [`work_limit`](crate::Options::work_limit).
    SmallerProblem,
    /// The solve was [cancelled](crate::Options::cancel), so the same call may work.
    Retry,
}

/// The problem is valid, but the method would pass its bound on work or memory, or was cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooCostly {
    pub(crate) work_limit: u64,
    pub(crate) remedy: Remedy,
}

impl TooCostly {
    /// What would work instead.
    pub fn remedy(&self) -> Remedy {
        self.remedy
    }

    /// Whether the solve ended because it was [cancelled](crate::Options::cancel).
    pub fn is_cancelled(&self) -> bool {
        self.remedy == Remedy::Retry
    }
}

impl fmt::Display for TooCostly {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice = match self.remedy {
            Remedy::Auto => "use the method `auto` (--method auto)",
            Remedy::Modulus => "count modulo a number (--mod M) with the method `auto`",
            Remedy::SmallerProblem => "even `auto` needs a smaller problem",
            Remedy::Retry => return out.write_str("the solve was cancelled"),
        };
        write!(
            out,
            "the input is valid, but too costly for this method, whose bound is {} units of work \
             (about a nanosecond each) and 2 GB; {advice}",
            self.work_limit
        )
    }
}

impl error::Error for TooCostly {}
