//! GCC's extensions of C++, where the compiler is clang with libc++, as on a Mac.

use itertools::Itertools;

use super::words::gnu_extension;
use crate::Result;
use crate::language::stack_trace::regex;
use crate::language::tools::{Builder, words};
use crate::support::words::Text;

/// The functions that `gnu_functions.h` supplies, each with an underscore after its name.
pub const SUPPLIED_FUNCTIONS: [&str; 2] = ["__gcd", "__lg"];

/// An error of clang about a header or a name that only GCC's library has. One group holds the name.
const MISSING_NAME: &str = concat!(
    r"'((?:ext|bits|tr[12])/[^']+)' file not found|",
    r"(?:undeclared identifier|named|type name) '(__\w+|_Find_\w+)'"
);
/// Names that start as GCC's do, but that belong to Visual C++ or that the judge supplies.
const OTHER_NAMES: [&str; 4] = ["__int", "__popcnt", "__gcd", "__lg"];
/// clang's error for an array whose size is a variable, when the array is given initial values.
const FILLED_VARIABLE_ARRAY: &str = "variable-sized object may not be initialized";

/// Whether the builder's C++ compiler uses libc++ in place of GCC's library.
pub fn uses_libcxx(builder: &Builder<'_>) -> Result<bool> {
    const FILE: &str = "supplied/probe.cpp";
    builder.toolbox.check_once("libc++", || {
        builder.write(FILE, "#include <cstddef>\nint version = _LIBCPP_VERSION;\n")?;
        let command = [builder.tool.words.clone(), words(&["-fsyntax-only", FILE])].concat();
        Ok(builder.diagnostics(command)?.is_none())
    })
}

/// A note for each extension of GCC that the `diagnostics` stumble over.
pub fn notes_on(builder: &Builder<'_>, diagnostics: &str) -> Result<Vec<Text>> {
    let names = extensions_in(diagnostics);
    let is_lacking = !names.is_empty() && uses_libcxx(builder)?;
    Ok(if is_lacking { names.into_iter().map(gnu_extension).collect() } else { Vec::new() })
}

fn extensions_in(diagnostics: &str) -> Vec<&str> {
    let pattern = regex(MISSING_NAME);
    let errors = pattern.captures_iter(diagnostics);
    let names = errors.filter_map(|error| Some(error.get(1).or(error.get(2))?.as_str()));
    let mut names = names.unique().collect_vec();
    names.retain(|name| !OTHER_NAMES.iter().any(|other| name.starts_with(other)));
    names.extend(diagnostics.contains(FILLED_VARIABLE_ARRAY).then_some("int a[n] = {…}"));
    names
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case("fatal error: 'ext/rope' file not found", &["ext/rope"])]
    #[case("error: no member named '_Find_first' in 'std::bitset<9>'", &["_Find_first"])]
    #[case("error: use of undeclared identifier '__gnu_cxx'", &["__gnu_cxx"])]
    #[case("error: unknown type name '__int64'", &[])]
    #[case("error: use of undeclared identifier 'total'", &[])]
    fn only_gccs_extensions_are_named(#[case] diagnostics: &str, #[case] names: &[&str]) {
        assert_eq!(extensions_in(diagnostics), names);
    }
}
