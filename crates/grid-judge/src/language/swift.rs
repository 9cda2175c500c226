//! Swift, which is judged only through `--cmd`.

use super::interface::{Extra, Language};

pub const SWIFT: Language = Language {
    name: "Swift",
    flags: &["swift"],
    extensions: &["swift"],
    runtimes: &["swift"],
    extra_memory: Extra { times: 1, plus: 512 },
    ..Language::DEFAULT
};
