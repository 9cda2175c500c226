//! Java requires a file to be named after its public class, and a class name outside ASCII depends
//! on the locale. This finds the right file name, and spells every name in ASCII.

use std::ops::Range;

use itertools::Itertools;
use regex_lite::{Captures, Regex};

use crate::language::source::tokens::{Kind, Syntax, Token, tokens};
use crate::language::tools::Leniency;

const JUDGES_CLASS: &str = "Main";

pub struct JavaSource {
    /// The source with ASCII names. Its lines keep their numbers.
    pub text: String,
    /// The name that javac wants the file to have.
    pub file_name: String,
    /// The class to run, without its package, if any has a `main`.
    pub main_class: Option<String>,
    /// Whether `main` is in no class. Such a source cannot be put in a package.
    pub is_compact: bool,
    public_class: Option<String>,
    is_main_classic: bool,
    package: Option<PackageDeclaration>,
}

struct PackageDeclaration {
    name: String,
    /// The bytes of the source that the whole declaration covers.
    span: Range<usize>,
}

/// A method called `main`.
struct Main {
    class: String,
    /// Whether the method is `public static` and takes arguments, as every JDK requires before
    /// version 25.
    is_classic: bool,
    has_no_class: bool,
}

impl JavaSource {
    /// Reads a `source`. `file_stem` is the name of the user's file without its extension.
    pub fn new(source: &str, file_stem: &str) -> Self {
        let text = with_ascii_names(source);
        let tokens = tokens(&text, Syntax::Java);
        let package = package(&tokens);
        let (public_class, mains) = classes(&tokens);

        let likeliest = mains.into_iter().min_by_key(|main| {
            (
                main.class != JUDGES_CLASS,
                Some(&main.class) != public_class.as_ref(),
                restore_names(&main.class) != file_stem,
            )
        });
        Self {
            file_name: format!("{}.java", public_class.as_deref().unwrap_or(JUDGES_CLASS)),
            is_main_classic: likeliest.as_ref().is_none_or(|main| main.is_classic),
            is_compact: likeliest.as_ref().is_some_and(|main| main.has_no_class),
            main_class: likeliest.map(|main| main.class),
            public_class,
            package,
            text,
        }
    }

    pub fn qualified_main_class(&self) -> Option<String> {
        let class = self.main_class.as_ref()?;
        Some(self.package.iter().map(|package| &package.name).chain([class]).join("."))
    }

    /// What a real judge would refuse in this source. `old_jdk` is the version of this machine's
    /// JDK if that JDK is older than 25, and so runs only `public static void main(String[])`.
    pub fn leniencies(&self, old_jdk: Option<u32>) -> Vec<Leniency> {
        let mut leniencies = Vec::new();
        if self.package.is_some() {
            leniencies.push(Leniency::Package);
        }
        let mut classes = self.main_class.iter().chain(&self.public_class);
        if let Some(class) = classes.find(|class| *class != JUDGES_CLASS) {
            leniencies.push(Leniency::ClassName(restore_names(class).replace('$', ".")));
        }
        if !self.is_main_classic {
            leniencies.push(Leniency::NewKindOfMain { old_jdk });
        }
        leniencies
    }

    /// The source text, moved into another `package`.
    pub fn in_package(&self, package: &str) -> String {
        let mut text = self.text.clone();
        let span = self.package.as_ref().map_or(0..0, |package| package.span.clone());
        text.replace_range(span, &format!("package {package};"));
        text
    }
}

fn package(tokens: &[Token<'_>]) -> Option<PackageDeclaration> {
    let (keyword, rest) = tokens.split_first().filter(|(first, _)| first.text == "package")?;
    let length = rest.iter().position(|token| token.text == ";")?;
    let name = rest[..length].iter().map(|token| token.text).collect();
    Some(PackageDeclaration { name, span: keyword.start..rest[length].end() })
}

/// The public top-level class, and every `main`.
fn classes(tokens: &[Token<'_>]) -> (Option<String>, Vec<Main>) {
    let mut public_class = None;
    let mut mains = Vec::new();

    // One entry for each brace that is still open: the name of the class whose body the brace
    // starts, or `None` if it starts another kind of block.
    let mut nesting: Vec<Option<&str>> = Vec::new();
    let mut declared = None;
    let mut declaration: Vec<&str> = Vec::new();
    for (token, next, after_next) in tokens.iter().tuple_windows() {
        match token.text {
            "class" | "interface" | "enum" | "record"
                if declaration.last() != Some(&".") && next.kind == Kind::Word =>
            {
                declared = Some(next.text);
                if nesting.is_empty() && declaration.contains(&"public") {
                    public_class = Some(next.text.to_owned());
                }
            }
            "main" if declaration.last() == Some(&"void") && next.text == "(" => {
                // From JDK 25, `main` may be declared outside any class. The compiler then puts it
                // in a class that is named after the file.
                let class = nesting.iter().flatten().join("$");
                let is_classic = ["public", "static"].iter().all(|word| declaration.contains(word))
                    && after_next.text != ")"
                    && !class.is_empty();
                let has_no_class = class.is_empty();
                let class = if has_no_class { JUDGES_CLASS.to_owned() } else { class };
                mains.push(Main { class, is_classic, has_no_class });
            }
            "{" => nesting.push(declared.take()),
            "}" => drop(nesting.pop()),
            _ => {}
        }

        declaration.push(token.text);
        if matches!(token.text, "{" | "}" | ";") {
            declaration.clear();
            declared = None;
        }
    }
    (public_class, mains)
}

fn with_ascii_names(source: &str) -> String {
    let mut text = String::new();
    let mut copied = 0;
    for token in tokens(source, Syntax::Java).iter().filter(|token| token.kind == Kind::Word) {
        text += &source[copied..token.start];
        for character in token.text.chars() {
            if character.is_ascii() || !character.is_alphanumeric() {
                text.push(character);
            } else {
                text += &format!("_U{:X}_", u32::from(character));
            }
        }
        copied = token.end();
    }
    text + &source[copied..]
}

/// Puts the original names back into what javac or Java printed.
pub fn restore_names(message: &str) -> String {
    if !message.contains("_U") {
        return message.to_owned();
    }
    let spelled = Regex::new("_U([0-9A-F]{2,6})_").expect("the pattern is valid");
    let restore = |found: &Captures<'_>| {
        let character = u32::from_str_radix(&found[1], 16).ok().and_then(char::from_u32);
        character.map_or_else(|| found[0].to_owned(), String::from)
    };
    spelled.replace_all(message, restore).into_owned()
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(
        "class A { void f() {} } public class B { static void main(String[] a) {} }",
        "B.java",
        "B"
    )]
    #[case(
        "package a.b; /* public class X { */ class Y { void main() { char c = '}'; } }",
        "Main.java",
        "a.b.Y"
    )]
    #[case("public final class O { public static class I { void main() {} } }", "O.java", "O$I")]
    #[case(
        "class T { void main() { f(T.class); } } class Main { void main() {} }",
        "Main.java",
        "Main"
    )]
    #[case("package 백; public class 말 { void main() {} }", "말.java", "백.말")]
    #[case("class A { void main() {} } class B { void main() {} }", "Main.java", "B")]
    #[case("int n; void main() {}", "Main.java", "Main")]
    fn finds_the_file_name_and_the_class(
        #[case] source: &str,
        #[case] file: &str,
        #[case] class: &str,
    ) {
        let java = JavaSource::new(source, "B");
        assert!(java.text.is_ascii());
        assert_eq!(restore_names(&java.file_name), file);
        assert_eq!(restore_names(&java.qualified_main_class().unwrap()), class);
    }

    #[rstest]
    #[case("class Main { public static void main(String[] a) {} }", &[])]
    #[case("package a; class Main { public static void main(String[] a) {} }", &[Leniency::Package])]
    #[case("public class A {} class Main { public static void main(String... a) {} }", &[Leniency::ClassName("A".into())])]
    #[case("void main() {}", &[Leniency::NewKindOfMain { old_jdk: Some(17) }])]
    #[case("class Main { public static void main() {} }", &[Leniency::NewKindOfMain { old_jdk: Some(17) }])]
    fn tells_what_a_real_judge_would_refuse(#[case] source: &str, #[case] expected: &[Leniency]) {
        assert_eq!(JavaSource::new(source, "").leniencies(Some(17)), expected);
    }
}
