//! The flag `--mod`, for solvers whose answer is a count.

use clap::{Arg, ArgMatches};

use super::{Command, Request};
use crate::count::Modulus;

const FLAG: &str = "mod";

impl<P, M> Command<P, M> {
    /// Offers `--mod M`. The solver must reduce its answer by [`Request::modulus`], so build the
    /// command with [`with_request`](Self::with_request). This needs the feature `count`.
    pub fn modulus(mut self) -> Self {
        self.interface.modulus = Some(flag());
        self
    }
}

impl<M> Request<'_, M> {
    /// The value of `--mod`, if it was given. This needs the feature `count`.
    pub fn modulus(&self) -> Option<Modulus> {
        self.modulus
    }
}

pub(super) fn value(matches: &ArgMatches) -> Option<Modulus> {
    matches.try_get_one(FLAG).ok().flatten().copied()
}

fn flag() -> Arg {
    Arg::new(FLAG)
        .long(FLAG)
        .help("Count modulo M, for any 1 <= M < 2^63")
        .value_name("M")
        .value_parser(str::parse::<Modulus>)
        .allow_negative_numbers(true)
}
