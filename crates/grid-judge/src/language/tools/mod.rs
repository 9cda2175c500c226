//! Finding compilers and runtimes, and calling them. Nothing here knows a language.

mod builder;
mod installation;
mod recipe;
mod toolbox;

pub use builder::{
    BuildOptions, Builder, Companion, Optimisation, blamed_variants, with_fewest_errors,
};
pub use recipe::{Compiled, Launch, Leniency, Recipe, Words, words};
pub use toolbox::{Tool, Toolbox};
