//! Everything that the judge says, in English and in Korean.
//!
//! A [`Text`] holds both languages, so a missing translation is a compile error. A translation that
//! leaves out one of the sentence's values is a compile error too, because `format!` refuses a
//! named argument that it does not use.

/// Defines a function for each sentence, which fills in both languages.
macro_rules! sentences {
    ($result:ty: $($name:ident($($value:ident),*) { $english:literal, $korean:literal })*) => {$(
        pub fn $name($($value: impl $crate::support::words::Phrase),*) -> $result {
            let english = format!($english $(, $value = $value.in_locale($crate::support::words::Locale::En))*);
            let korean = format!($korean $(, $value = $value.in_locale($crate::support::words::Locale::Ko))*);
            $crate::support::words::Text::owned(english, korean).into()
        }
    )*};
}

pub(crate) use sentences;

pub mod about;
pub(crate) mod error;
pub mod errors;
pub mod evidence;
pub mod findings;
pub mod report;
pub mod trace;

use std::borrow::Cow;
use std::{env, fmt};

use itertools::Itertools;

pub use error::{Disagreement, Unjudgeable};

/// The language of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Locale {
    En,
    Ko,
}

impl Locale {
    /// Korean if that is the user's first language, and otherwise English.
    pub fn of_system() -> Self {
        // On Linux, these environment variables override the system's language setting. The judge
        // lets them override it on every other system too.
        let chosen =
            ["LANGUAGE", "LC_ALL"].into_iter().flat_map(env::var).find(|it| !it.is_empty());
        Self::of_tag(&chosen.or_else(sys_locale::get_locale).unwrap_or_default())
    }

    fn of_tag(tag: &str) -> Self {
        let language = tag.split(['-', '_', '.', ':']).next().unwrap_or_default();
        if language.eq_ignore_ascii_case("ko") { Self::Ko } else { Self::En }
    }
}

/// A whole sentence or a label, in both languages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    english: Cow<'static, str>,
    korean: Cow<'static, str>,
}

impl Text {
    pub const fn new(english: &'static str, korean: &'static str) -> Self {
        Self { english: Cow::Borrowed(english), korean: Cow::Borrowed(korean) }
    }

    pub(crate) fn owned(english: String, korean: String) -> Self {
        Self { english: english.into(), korean: korean.into() }
    }

    /// A text that is the same in both languages, such as a name or a program's own words.
    pub fn plain(text: String) -> Self {
        Self::owned(text.clone(), text)
    }

    /// The text that `write` makes for each language.
    pub fn with(write: impl Fn(Locale) -> String) -> Self {
        Self::owned(write(Locale::En), write(Locale::Ko))
    }

    pub fn joined(texts: &[Self], separator: &str) -> Self {
        Self::with(|locale| texts.iter().map(|text| text.get(locale)).join(separator))
    }

    pub fn get(&self, locale: Locale) -> &str {
        match locale {
            Locale::En => &self.english,
            Locale::Ko => &self.korean,
        }
    }
}

/// A value, or the sentence that says why there is none. Unlike an [`Error`](crate::Error), such a
/// reason does not end the command.
pub type OrReason<T> = Result<T, Text>;

/// A value that can be put into a sentence. A [`Text`] takes the language of the sentence, and any
/// other value is the same in both.
pub trait Phrase {
    fn in_locale(&self, locale: Locale) -> impl fmt::Display;
}

impl<T: fmt::Display> Phrase for T {
    fn in_locale(&self, _: Locale) -> impl fmt::Display {
        self
    }
}

impl Phrase for Text {
    fn in_locale(&self, locale: Locale) -> impl fmt::Display {
        self.get(locale)
    }
}

impl Phrase for &Text {
    fn in_locale(&self, locale: Locale) -> impl fmt::Display {
        self.get(locale)
    }
}

/// A count and an English noun. `{}` formats it as "1 case" or "2 cases", and `{:#}` formats only
/// the number. Korean sentences use `{:#}`, because they supply their own noun and counter word.
#[derive(Clone, Copy)]
pub struct Counted(pub usize, pub &'static str);

impl fmt::Display for Counted {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(count, noun) = *self;
        if out.alternate() {
            return write!(out, "{count}");
        }
        write!(out, "{count} {noun}{}", if count == 1 { "" } else { "s" })
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("ko-KR", Locale::Ko)]
    #[case("ko_KR.UTF-8", Locale::Ko)]
    #[case("ko", Locale::Ko)]
    #[case("kok-IN", Locale::En)]
    #[case("C", Locale::En)]
    fn only_korean_is_korean(#[case] tag: &str, #[case] locale: Locale) {
        assert_eq!(Locale::of_tag(tag), locale);
    }
}
