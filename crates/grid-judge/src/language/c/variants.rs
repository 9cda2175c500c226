//! Copies of a C++ program in one file, each in a namespace of its own, so that the headers are
//! read once. C has no namespaces, but is quick to build one by one.

use std::fmt::Write;
use std::fs;

use itertools::Itertools;

use super::compiler::Compiler;
use super::shared_types;
use crate::Result;
use crate::language::interface::VariantOrder;
use crate::language::source::tokens::{Syntax, closing, tokens};
use crate::language::tools::{Builder, Launch, blamed_variants};

/// The most times that one set of variants is compiled. After each try, the variants with errors
/// are removed. Several tries may be needed, because a compiler may stop early, or one error may
/// hide another.
const MOST_PASSES: usize = 6;
/// The `main` of the joined file, which starts the variant whose number is its argument.
const DISPATCH: &str = program_text!("supplied/dispatch.h");

pub struct VariantBuilder<'a> {
    pub builder: &'a Builder<'a>,
    pub compiler: &'a Compiler,
    pub order: &'a VariantOrder<'a>,
}

impl VariantBuilder<'_> {
    pub fn build(&self) -> Result<Vec<Option<Launch>>> {
        let sources = self.order.sources;
        let mut launches = vec![None; sources.len()];
        if self.compiler.is_cpp {
            self.together(sources, (0..sources.len()).collect(), &mut launches)?;
        }

        // Some sources, such as one that says `::name`, do not work inside a namespace.
        if launches.iter().all(Option::is_none) {
            for (index, source) in
                sources.iter().enumerate().take_while(|_| !(self.order.is_cancelled)())
            {
                let name = format!("alone{index}");
                if self.compile(&name, source, false)?.is_none() {
                    launches[index] = Some(self.launch(&name, index));
                }
            }
        }
        Ok(launches)
    }

    fn together(
        &self,
        sources: &[String],
        mut members: Vec<usize>,
        launches: &mut [Option<Launch>],
    ) -> Result<()> {
        let name = format!("batch{}-{}", members[0], members.len());
        for pass in 0..MOST_PASSES {
            let is_first = pass == 0;
            let diagnostics = self.compile(&name, &joined(sources, &members), is_first)?;
            let Some(diagnostics) = diagnostics else {
                if is_first {
                    continue;
                }
                members.iter().for_each(|&index| launches[index] = Some(self.launch(&name, index)));
                return Ok(());
            };

            let faulty = blamed_variants(&diagnostics);
            members.retain(|index| !faulty.contains(index));
            if members.is_empty() || (self.order.is_cancelled)() {
                return Ok(());
            }
            if faulty.is_empty() {
                break;
            }
        }

        // No single variant is at fault. Usually their arrays together are too large to link, so
        // each half is tried alone.
        if members.len() > 1 {
            let second_half = members.split_off(members.len() / 2);
            self.together(sources, members, launches)?;
            self.together(sources, second_half, launches)?;
        }
        Ok(())
    }

    /// Builds `text` into an executable with this `name`, or only checks it, and gives the
    /// diagnostics if that fails.
    fn compile(&self, name: &str, text: &str, only_checks: bool) -> Result<Option<String>> {
        let source = self.order.folder.join(name).with_extension(if self.compiler.is_cpp {
            "cpp"
        } else {
            "c"
        });
        fs::write(&source, self.compiler.clean_copy(text))?;

        let program = self.order.folder.join(name);
        let program = program.to_string_lossy();
        let flags =
            if only_checks { vec!["-fsyntax-only"] } else { vec!["-O0", "-pipe", "-o", &program] };
        self.builder.diagnostics_until(
            self.compiler.command(&source.to_string_lossy(), &flags),
            self.order.is_cancelled,
        )
    }

    fn launch(&self, name: &str, index: usize) -> Launch {
        let program = Builder { folder: self.order.folder, ..*self.builder }.executable(name);
        Launch::Words(vec![program.into(), index.to_string().into()])
    }
}

fn joined(sources: &[String], members: &[usize]) -> String {
    let is_include = |line: &&str| directive(line).is_some_and(|(name, _)| name == "include");
    let mut text = sources[members[0]].lines().filter(is_include).join("\n");
    text += "\n";
    text += DISPATCH;

    let mut bodies = members.iter().map(|&index| with_return(&sources[index])).collect_vec();
    text += &shared_types::share(&mut bodies);
    for (index, body) in members.iter().zip(bodies) {
        let _ = writeln!(text, "#line 1 \"variant{index}\"\nnamespace variant{index} {{");
        for line in body.lines().filter(|line| !is_include(line)) {
            let _ = writeln!(text, "{line}");
        }
        for (_, name) in body.lines().filter_map(directive).filter(|(name, _)| *name == "define") {
            let _ = writeln!(text, "#undef {name}");
        }
        let start = format!("[] {{ return judge::call(variant{index}::main); }}");
        let _ = writeln!(text, "}}\nstatic judge::Entry entry{index}({index}, {start});");
    }
    text
}

/// The first two words of a line for the preprocessor.
fn directive(line: &str) -> Option<(&str, &str)> {
    let rest = line.trim_start().strip_prefix('#')?;
    let mut words =
        rest.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    Some((words.next()?, words.next().unwrap_or_default()))
}

/// The `source` with `return 0;` at the end of its `main`. Within a namespace, `main` is an
/// ordinary function and must return a value.
fn with_return(source: &str) -> String {
    let tokens = tokens(source, Syntax::C);
    let main = tokens
        .iter()
        .tuple_windows()
        .position(|(name, next)| (name.text, next.text) == ("main", "("));
    let open = main
        .and_then(|main| Some(main + tokens[main..].iter().position(|token| token.text == "{")?));

    let mut text = source.to_owned();
    if let Some(close) = open.and_then(|open| closing(&tokens, open)) {
        text.insert_str(tokens[close].start, "return 0;");
    }
    text
}
