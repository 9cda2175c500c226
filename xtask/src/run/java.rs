//! Java ties file names to class names, and class names to the locale. This unties both.

use itertools::{Itertools, chain};
use regex_lite::{Captures, Regex};

/// Comments and literals, which hold no names; then words; then the marks that give structure.
const TOKEN: &str = r#"//[^\n]*|/\*[\s\S]*?\*/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|((?:[\w$]|[^\x00-\x7f])+|[{}();.])"#;

pub struct JavaSource {
    /// The source with ASCII names. Its lines keep their numbers.
    pub text: String,
    /// The name that javac wants the file to have.
    pub file_name: String,
    /// The class to run, if any has a `main`.
    pub main_class: Option<String>,
}

pub fn prepare(source: &str) -> JavaSource {
    let token = Regex::new(TOKEN).expect("it is valid");
    let text = token.replace_all(source, |found: &Captures<'_>| match found.get(1) {
        Some(word) => word.as_str().chars().map(spell_in_ascii).collect(),
        None => found[0].to_owned(),
    });
    let words: Vec<&str> =
        token.captures_iter(&text).filter_map(|found| Some(found.get(1)?.as_str())).collect();
    let package: String = match words.as_slice() {
        ["package", rest @ ..] => {
            rest.iter().take_while(|&&word| word != ";").chain(&["."]).copied().collect()
        }
        _ => String::new(),
    };
    // For each open brace, the class that it opened, if it did.
    let mut nesting: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut is_public, mut public_class, mut mains) =
        (None, false, None, Vec::new());
    for (before, word, after) in chain!([";"], words).tuple_windows() {
        match word {
            "public" => is_public = true,
            "class" | "interface" | "enum" | "record"
                if before != "." && !"{}();.".contains(after) =>
            {
                declared = Some(after);
                if nesting.is_empty() && is_public {
                    public_class = Some(after);
                }
            }
            "main" if (before, after) == ("void", "(") => {
                mains.push(nesting.iter().flatten().join("$"))
            }
            "{" => nesting.push(declared.take()),
            "}" | ";" => {
                (declared, is_public) = (None, false);
                nesting.truncate(nesting.len().saturating_sub(usize::from(word == "}")));
            }
            _ => {}
        }
    }
    let likeliest =
        mains.iter().min_by_key(|name| (*name != "Main", Some(name.as_str()) != public_class));
    JavaSource {
        file_name: format!("{}.java", public_class.unwrap_or("Main")),
        main_class: likeliest.map(|name| package + name),
        text: text.to_string(),
    }
}

fn spell_in_ascii(character: char) -> String {
    if character.is_ascii() || !character.is_alphanumeric() {
        return character.to_string();
    }
    format!("_U{:X}_", u32::from(character))
}

/// Puts the original names back into what javac or Java printed.
pub fn restore_names(message: &str) -> String {
    let spelled = Regex::new("_U([0-9A-F]{2,6})_").expect("it is valid");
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
    fn finds_the_file_name_and_the_class(
        #[case] source: &str,
        #[case] file: &str,
        #[case] class: &str,
    ) {
        let java = prepare(source);
        assert!(java.text.is_ascii());
        assert_eq!(restore_names(&java.file_name), file);
        assert_eq!(restore_names(&java.main_class.unwrap()), class);
    }
}
