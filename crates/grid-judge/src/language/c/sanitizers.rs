//! AddressSanitizer (ASan), UndefinedBehaviorSanitizer (UBSan) and the C++ library's own checks.

use std::sync::LazyLock;
use std::time::Duration;

use itertools::Itertools;
use regex_lite::Regex;

use super::compiler::{C, Compiler, Family, SANITIZED};
use super::shortcuts;
use crate::Result;
use crate::language::interface::Sanitizers;
use crate::language::run::{Fault, FaultKind, Fill, Run};
use crate::language::stack_trace::{at_the_recursion, regex, users_lines};
use crate::language::tools::{BuildOptions, Builder, Launch, Recipe};
use crate::process::{Job, Limits};

/// The start of a finding of UBSan, of ASan, or of the C++ library's own checks.
static SANITIZER: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?m)^.*?(?:runtime error: (.*)|ERROR: AddressSanitizer: ([\w-]+)|(Assertion '.*' failed))",
    )
});

/// How often an empty program must start well before the sanitizers are trusted.
const TRIAL_STARTS: usize = 8;

impl Sanitizers for Family {
    fn are_sound(&self, builder: &Builder<'_>) -> Result<bool> {
        builder.toolbox.check_once(self.file, || starts_every_time(builder, self))
    }

    fn build(&self, builder: &Builder<'_>, recipe: &Recipe, fill: Fill) -> Result<Option<Launch>> {
        let Some(compiler) = Compiler::of(recipe) else { return Ok(None) };
        let program = builder.executable(executable_name(fill));
        let is_built = program.exists() || sanitize(compiler, builder, self.file, fill)?;
        Ok(is_built.then(|| Launch::Words(vec![program.into()])))
    }

    /// Leaks are not reported. New memory on the heap is filled as new memory on the stack is.
    fn options(&self, fill: Fill) -> Vec<(&'static str, String)> {
        let byte = if fill == Fill::Pattern { 0xbe } else { 0 };
        let asan = format!(
            "detect_leaks=0:alloc_dealloc_mismatch=0:handle_abort=1:handle_sigill=1:\
             max_malloc_fill_size=268435456:malloc_fill_byte={byte}"
        );
        vec![("ASAN_OPTIONS", asan), ("UBSAN_OPTIONS", "print_stacktrace=1".to_owned())]
    }

    fn faults(&self, stderr: &str, file: &str, thrown: Option<Fault>) -> Vec<Fault> {
        // An uncaught exception aborts the program, and ASan's report of that has the line.
        let (_, abort) = stderr.split_once("AddressSanitizer: ABRT").unwrap_or_default();
        let line = users_lines(abort, |name| name == file).next();

        let mut faults = sanitizer_faults(stderr, file);
        faults.extend(thrown.map(|thrown| Fault { line, ..thrown }));
        faults
    }

    /// Under a limit on address space, for example, ASan gives up before `main`.
    fn did_not_start(&self, run: &Run) -> bool {
        let signs =
            ["ReserveShadowMemoryRange", "Shadow memory range", "ASan runtime", "libasan.so"];
        run.faults.is_empty()
            && !run.stderr.contains("ERROR: AddressSanitizer: ")
            && signs.iter().any(|sign| run.stderr.contains(sign))
    }
}

/// Builds `file` under the sanitizers, and tells whether that worked.
pub fn sanitize(
    compiler: &Compiler,
    builder: &Builder<'_>,
    file: &str,
    fill: Fill,
) -> Result<bool> {
    let filling = match fill {
        Fill::Pattern => "-ftrivial-auto-var-init=pattern",
        Fill::Zero => "-ftrivial-auto-var-init=zero",
    };

    // A compiler older than GCC 12 or clang 16 cannot fill the stack, but can do the rest.
    for optional in [&[filling][..], &[]] {
        let flags = [optional, &["-o", executable_name(fill)]].concat();
        match shortcuts::build(compiler, builder, file, SANITIZED, &flags)? {
            None => return Ok(true),
            Some(diagnostics) if diagnostics.contains("trivial-auto-var-init") => {}
            Some(_) => break,
        }
    }
    Ok(false)
}

/// Whether an empty program starts under the sanitizers every time. On some systems their runtime
/// hangs, or dies now and then, and that would look like the solution's fault.
fn starts_every_time(builder: &Builder<'_>, family: &Family) -> Result<bool> {
    let toolbox = builder.toolbox;
    let folder = toolbox.runner.folder()?;
    let builder = Builder { folder: folder.path(), options: &BuildOptions::default(), ..*builder };
    builder.write(C.file, "int main(void) { return 0; }\n")?;
    let plain = Compiler {
        command: builder.tool.words.clone(),
        dialect: "-w",
        ..Compiler::usual(&builder, family)
    };
    if !sanitize(&plain, &builder, C.file, Fill::Pattern)? {
        return Ok(false);
    }

    let program = vec![builder.executable(executable_name(Fill::Pattern)).into()];
    let limits =
        Limits { cpu: Duration::from_secs(1), ..Limits::generous(Duration::from_secs(20)) };
    let job = Job {
        environment: &[("ASAN_OPTIONS", "detect_leaks=0")],
        confinement: Some(toolbox.confinement(folder.path())),
        ..Job::new(program, limits)
    };
    for _ in 0..TRIAL_STARTS {
        if !toolbox.runner.run(&job)?.succeeded() {
            return Ok(false);
        }
    }
    Ok(true)
}

fn executable_name(fill: Fill) -> &'static str {
    match fill {
        Fill::Pattern => "sanitized",
        Fill::Zero => "zeroed",
    }
}

/// The sanitizers' findings that lead to a line of `file`. A finding with no such line may be a
/// fault of the sanitizers themselves.
fn sanitizer_faults(stderr: &str, file: &str) -> Vec<Fault> {
    let findings = SANITIZER.captures_iter(stderr).collect_vec();
    let start_of = |index: usize| Some(findings.get(index)?.get(0)?.start());

    let mut faults = Vec::new();
    for (index, finding) in findings.iter().enumerate() {
        let cause = finding.iter().skip(1).flatten().map(|group| group.as_str().trim()).join("");
        // A failed check aborts, and its stack trace comes with ASan's report of that.
        let is_check = finding.get(3).is_some();
        let end = start_of(index + 1 + usize::from(is_check)).unwrap_or(stderr.len());
        let report = &stderr[start_of(index).unwrap_or(0)..end];

        let Some(line) = users_lines(report, |name| name == file).next() else { continue };
        if cause != "ABRT" {
            let fault =
                Fault { kind: FaultKind::Undefined, cause, line: Some(line), recursion: None };
            faults.push(if fault.cause == "stack-overflow" {
                let overflow = Fault { kind: FaultKind::StackOverflow, ..fault };
                at_the_recursion(overflow, report, |name| name == file)
            } else {
                fault
            });
        }
    }
    faults
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sanitizers_finding_needs_a_line_of_the_user() {
        let stderr = "a.cpp:7:3: runtime error: signed integer overflow: 1 + 2 cannot be represented in type 'long long int'\n\
                      ==1==ERROR: AddressSanitizer: SEGV on unknown address\n    #0 0x1 in _dl_start\n";
        let faults = sanitizer_faults(stderr, "a.cpp");
        assert_eq!(faults.iter().map(|fault| fault.kind).collect_vec(), [FaultKind::Undefined]);
    }
}
