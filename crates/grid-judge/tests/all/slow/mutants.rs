//! Testing the test set on real code. Right programs get small mechanical edits, and each edited
//! program that the judge accepts must also pass fresh cases.
//!
//! With `MUTANTS=80` it tries that many of each program, which takes a quarter of an hour, and prints its score:
//! `MUTANTS=80 cargo test -p grid-judge --test all mutants -- --ignored --nocapture --test-threads 1`

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use grid_judge::judging::examiner::{Allowance, Effort, Scope, Settings, Verdict};
use grid_judge::judging::explain::Finding;
use grid_judge::judging::pipeline::judge;
use grid_judge::language::solution::Request;
use grid_judge::language::source::Source;
use grid_judge::language::source::edits::{Odds, edits};
use grid_judge::language::{BuildOptions, Built, Language, Program};
use grid_judge::problem::builtin::{self, Builtin, Testdata};
use grid_judge::problem::{Case, Count, QUICK_INPUT, Random, TestSet, generate};
use grid_judge::support::MEGABYTE;
use grid_judge::support::parallel::{cores, in_parallel};
use rstest::rstest;

use crate::support::{has_tool_for, problem_of, source, toolbox};

const USUAL_MUTANTS: usize = 10;
const FRESH_CASES_PER_MUTANT: usize = 20;
/// After this many fresh cases, the large ones are passed over.
const FRESH_OF_ANY_SIZE: usize = 250;

#[derive(Debug, Default)]
struct Score {
    rejected: usize,
    /// Accepted, and right on every fresh case too.
    equivalent: usize,
    /// Accepted with a warning of undefined behaviour, which a fresh case then shows.
    warned: usize,
    /// Accepted, and wrong on this fresh case.
    holes: Vec<String>,
}

fn score(file: &str, mutants: usize, fresh_cases: usize) -> Score {
    let definition = builtin::find(problem_of(file)).unwrap();
    let problem = Arc::new(Builtin::new(definition, Testdata::BuiltIn));
    let language = Language::of_file(Path::new(file)).unwrap();
    let toolbox = toolbox();
    let text = source(file, &[]);
    let built = Program::compile(
        &toolbox,
        Source::decode(file.into(), text.as_bytes()),
        language,
        &BuildOptions::default(),
    );
    let Ok(Built::Ready(original)) = built else { panic!("{file} does not build") };

    let effort = if language.is_native { Effort::NATIVE } else { Effort::HOSTED };
    let tests = TestSet::new(problem.clone(), 1, Count::Exactly(effort.generated_cases)).unwrap();
    // An endless loop should not take long, and none of the programs needs more.
    let time = Duration::from_secs(if language.is_native { 1 } else { 3 });
    let allowance = Allowance {
        time,
        has_margin: false,
        stated_memory: None,
        output: None,
        memory: language.memory_allowed(definition.resources.megabytes * MEGABYTE),
    };
    let settings = Settings {
        allowance,
        effort,
        scope: Scope::Verdict,
        workers: cores(),
        batches: cores(),
        machine: &Default::default(),
        progress: &|_, _, _| {},
    };

    let mut all = edits(&text, language.syntax.unwrap());
    all.retain(|edit| edit.odds <= Odds::Fair);
    Random::new(1).shuffle(&mut all);
    let mut score = Score::default();
    let mut survivors = Vec::new();
    for edited in all.iter().map(|edit| edit.apply(&text)) {
        if score.rejected + survivors.len() == mutants {
            break;
        }
        let Some(mutant) = original.rebuild(edited.clone()).unwrap() else { continue };
        match judge(&tests, &*mutant, &settings).unwrap().verdict {
            Verdict::Accepted => survivors.push(edited),
            _ => score.rejected += 1,
        }
    }

    let mut cases = generate(&*problem, 2, fresh_cases, &[]).unwrap().cases;
    let rest = cases.split_off(FRESH_OF_ANY_SIZE.min(cases.len()));
    cases.extend(rest.into_iter().filter(|case| case.input.len() <= QUICK_INPUT));
    let fresh = TestSet::of(problem, 2, cases);
    // A busy machine must not make a right mutant look wrong.
    let patient = Settings { allowance: Allowance { time: 10 * time, ..allowance }, ..settings };
    for (survivor, failure) in
        survivors.iter().zip(first_failures(&original, &survivors, &fresh, &patient))
    {
        let changed: Vec<&str> = survivor
            .lines()
            .zip(text.lines())
            .filter(|(a, b)| a != b)
            .map(|(a, _)| a.trim())
            .collect();
        println!("{file}: survived: {changed:?}");
        let is_warned_of = || {
            let mutant = original.rebuild(survivor.clone()).unwrap().unwrap();
            let report = judge(&tests, &*mutant, &Settings { scope: Scope::Explain, ..settings });
            report
                .unwrap()
                .findings
                .iter()
                .any(|it| matches!(it, Finding::UndefinedBehaviour { .. }))
        };
        match failure {
            Some(_) if is_warned_of() => score.warned += 1,
            Some(case) => score.holes.push(format!("{changed:?} fails {}", case.name)),
            None => score.equivalent += 1,
        }
    }
    score
}

fn first_failures<'a>(
    original: &Program,
    sources: &[String],
    fresh: &'a TestSet,
    settings: &Settings<'_>,
) -> Vec<Option<&'a Case>> {
    let cases = fresh.cases().unwrap();
    if sources.is_empty() {
        return Vec::new();
    }
    // Machine code that strays out of an array behaves as the build that was judged, and no other.
    if original.language.unwrap().is_native {
        let first_failure = |source: &String| {
            let program = original.rebuild(source.clone()).unwrap().unwrap();
            let report = judge(fresh, &*program, settings).unwrap();
            report.counterexample.map(|_| &cases[report.attempts.len() - 1])
        };
        return sources.iter().map(first_failure).collect();
    }

    let variants = original.variants(sources, &|| false).unwrap();
    assert_eq!(variants.built().len(), sources.len());
    let passing = in_parallel(cores(), cases.len(), |index| {
        let case = &cases[index];
        let request = Request::new(&case.input, settings.allowance.limits(case));
        let mut outputs = variants.outputs(&variants.built(), &request).unwrap();
        outputs.retain(|it| fresh.problem.accepts_one(case, &it.stdout).unwrap());
        outputs.into_iter().map(|it| it.member).collect::<Vec<_>>()
    });
    let first_failure =
        |member: usize| passing.iter().position(|it| !it.contains(&member)).map(|at| &cases[at]);
    (0..sources.len()).map(first_failure).collect()
}

#[rstest]
#[ignore = "slow"]
fn no_wrong_mutant_is_accepted(
    #[values(
        "monkey_left.c",
        "monkey.cpp",
        "road.c",
        "pipe.c",
        "Monkey.java",
        "Pipe.java",
        "monkey.py",
        "road.py"
    )]
    file: &str,
) {
    if !has_tool_for(file) {
        return;
    }
    let mutants = std::env::var("MUTANTS").map_or(USUAL_MUTANTS, |it| it.parse().unwrap());
    let score = score(file, mutants, FRESH_CASES_PER_MUTANT * mutants);
    println!("{file}: {score:?}");
    assert!(score.holes.is_empty() && 2 * score.rejected >= mutants, "{score:?}");
}
