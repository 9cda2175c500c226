//! A package's inputs beyond the stored ones: the authors' generated ones, and those that we derive.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::derived::{Derived, Model};
use super::{Package, words};
use crate::Result;
use crate::language::Call;
use crate::problem::folder::read_text;
use crate::problem::maker::{
    self, Distribution, Drawn, Ending, Proposal, REPEATED, SHAPES, Summary, Trace,
};
use crate::problem::oracle::{Input, Reply, Terms};
use crate::problem::{
    BATCHED_INPUT, Batch, Case, Change, Derivation, Draw, DropKind, Generator, Inputs, Origin,
    Provenance, Reductions, Series, Shortfall, Step, USUAL_CASES,
};
use crate::support::files;
use crate::support::words::OrReason;

/// Pairs of a time and a count. If one case takes a generator and the references longer than the
/// time, only that many cases are made.
const FEWER_CASES: [(Duration, usize); 3] = [
    (Duration::from_millis(1000), 8),
    (Duration::from_millis(200), 20),
    (Duration::from_millis(50), 60),
];
/// How many generated inputs the grammar is learned from. Their seeds are the same for every run.
const EXAMPLES: usize = 48;
const PLANS_PER_PROCESS: usize = 64;
/// The search for small inputs ends after a round in which the references take this long, or fail
/// on `MOST_UNANSWERED_SHARE` of the inputs.
const COSTLY_ROUND: Duration = Duration::from_secs(3);
const MOST_UNANSWERED_SHARE: f64 = 0.3;
/// With no driver, the search for small inputs makes one input for each this many plans, since it
/// must start a Python generator for each.
const PLANS_PER_VARIED_INPUT: usize = 4;
const MOST_VARIED_PLANS: usize = 512;
/// The sizes that are tried, as shares of the bounds, until enough inputs are valid and get an answer.
const SHARES: [f64; 3] = [1.0, 1.0 / 3.0, 1.0 / 30.0];
const ENOUGH_SHAPES: usize = 2;
/// The sizes at which a slow solution is timed, as shares of the bounds.
const SERIES_SHARES: [f64; 4] = [1.0 / 64.0, 1.0 / 16.0, 1.0 / 4.0, 1.0 / 2.0];

impl Package {
    /// The authors' own inputs, stored and generated, which the format is learned from. They do not
    /// depend on the user's seed.
    fn examples(&self) -> Result<Vec<String>> {
        let mut inputs =
            self.oracle.sources.stored.iter().map(|case| case.input.to_string()).collect_vec();
        for pair in &self.unanswered {
            inputs.push(read_text(&pair.input)?);
        }
        let generators = self.generators.listed.len();
        let count = if generators == 0 {
            0
        } else {
            EXAMPLES.min(cases_at(self.generators.trial(&self.oracle)?.cost))
        };
        let draw = |seed: usize| Draw { generator: seed % generators, seed: seed as u64 };
        let generated =
            self.generators.inputs(&self.oracle, &(0..count).map(draw).collect_vec())?;
        inputs.extend(generated.into_iter().map(|input| input.text));

        // Spaces at the ends of lines are removed, and a final newline is added, because the driver
        // is as strict about white space as the validator is.
        Ok(inputs.iter().map(|input| input.lines().map(str::trim_end).join("\n") + "\n").collect())
    }

    /// The driver and its model of the input, or `None` if the validator cannot be used to make
    /// inputs.
    fn model(&self) -> Result<Option<(&Derived, &Model)>> {
        let Some(derived) = self.derived.as_ref().filter(|_| !self.is_output_only) else {
            return Ok(None);
        };
        Ok(derived.model(|| self.examples())?.as_ref().ok().map(|model| (derived, model)))
    }

    /// The [`Self::model`], unless nothing could answer the inputs that are drawn from it.
    fn model_with_answers(&self) -> Result<Option<(&Derived, &Model)>> {
        Ok(self.model()?.filter(|_| self.oracle.can_answer().unwrap_or(true)))
    }

    fn small_inputs(&self, seed: u64, plans: Range<usize>) -> Result<Vec<(String, Drawn)>> {
        let Some((derived, model)) = self.model()? else { return Ok(Vec::new()) };
        let names = plans.clone().map(|index| format!("small/{index}"));
        let plans = plans
            .map(|index| model.grammar.small_plan(seed, index, &derived.constants))
            .collect_vec();
        Ok(names.zip(derived.draw_together(model, &plans, PLANS_PER_PROCESS)?).collect())
    }

    /// Makes cases from the inputs that the driver has `drawn`. They are only proposals, so an
    /// input that the validator refuses is left out without being reported as dropped.
    fn derived_cases(
        &self,
        model: &Model,
        drawn: Vec<(String, Drawn)>,
        origin: Origin,
    ) -> Result<Batch> {
        let mut inputs = Vec::new();
        let mut summaries = std::collections::HashMap::new();
        for (name, Drawn { summary, ending }) in drawn {
            if let Ending::Valid(text) = ending {
                summaries.insert(name.clone(), summary);
                inputs.push(Input { name, text });
            }
        }
        let inputs = inputs.iter().unique_by(|input| &input.text).cloned().collect_vec();

        let mut batch = self.oracle.cases(&inputs, origin)?;
        batch.dropped.retain(|dropped| dropped.kind != DropKind::Invalid);
        for case in &mut batch.cases {
            let summary = &summaries[&case.name];
            let most = summary.0.iter().map(|(&call, reads)| (call, reads.most)).collect();
            // A reference often prints nothing on an input that the statement rules out.
            let is_an_edge_case =
                model.grammar.is_an_edge_case(summary) || case.expected.is_empty();
            case.derivation = Some(Arc::new(Derivation { most, is_an_edge_case }));
        }
        Ok(batch)
    }

    /// Reductions of a `case` whose format can only be guessed from its text. With no bounds known,
    /// the first lines of the authors' inputs are all that shows which edge cases to avoid.
    fn guessed_reductions<'a>(&'a self, case: &Case) -> Result<Vec<Change<'a>>> {
        let first_line = |input: &String| Trace::guess(input.lines().next().unwrap_or_default());
        let distribution =
            Distribution::of_guesses(self.examples()?.iter().map(first_line).collect());
        Ok(changes(Trace::guess(&case.input), &distribution, None).changes)
    }
}

fn cases_at(cost: Duration) -> usize {
    FEWER_CASES.iter().find(|(time, _)| cost > *time).map_or(USUAL_CASES, |&(_, count)| count)
}

/// The smaller inputs that come from editing a `trace`. If there is a driver (`derived`), it
/// corrects the counts in each edited input so that they match the lists. If there is no driver,
/// each edit must keep the counts correct by itself.
fn changes<'a>(
    trace: Trace,
    distribution: &Distribution,
    derived: Option<&'a Derived>,
) -> Reductions<'a> {
    let length = trace.text().len();
    let smaller = Arc::new(maker::smaller_traces(trace, distribution));
    let change = |index: usize| -> Change<'a> {
        let smaller = smaller.clone();
        Box::new(move || {
            let replayed = match (smaller.edited(index), derived) {
                (Some(edited), Some(derived)) => {
                    derived.replay(&edited)?.filter(|trace| smaller.is_ordinary(trace))
                }
                (edited, _) => edited,
            };
            Ok(replayed.map(|trace| trace.text()).filter(|text| text.len() <= length))
        })
    };
    Reductions {
        changes: (0..smaller.count()).map(change).collect(),
        is_exhaustive: smaller.is_exhaustive,
    }
}

impl Inputs for Package {
    fn generators(&self) -> &[Generator] {
        &self.generators.listed
    }

    fn generate(&self, draw: Draw) -> Result<OrReason<String>> {
        let input = self.generators.inputs(&self.oracle, &[draw])?.swap_remove(0);
        Ok(match self.oracle.valid_forms(&[&input.text], Origin::Generated)?.swap_remove(0) {
            Reply::Yes(text) => Ok(text),
            Reply::No(reason) | Reply::Failed(reason) => Err(reason),
        })
    }

    fn affordable_cases(&self) -> Result<Option<usize>> {
        if !self.oracle.can_answer()? {
            return Ok(Some(0));
        }
        let trial = self.generators.trial(&self.oracle)?;
        let cases = self.authors_cases(&trial.inputs, Origin::Generated)?.cases;
        let answering =
            cases.iter().map(|case| case.cost).sum::<Duration>() / cases.len().max(1) as u32;
        Ok(Some(cases_at(trial.cost + answering)))
    }

    fn generated_cases(&self, draws: &[Draw]) -> Result<Batch> {
        let inputs = self.generators.inputs(&self.oracle, draws)?;
        let distinct = inputs.into_iter().unique_by(|input| input.text.clone()).collect_vec();
        self.authors_cases(&distinct, Origin::Generated)
    }

    fn large_cases(&self) -> Result<Batch> {
        let mut batch = Batch::default();
        let mut unanswered = Vec::new();
        for single in &self.generators.single {
            let name = single.program.name().to_owned();
            if single.answer.is_none() && !self.oracle.can_answer()? {
                batch.unused_files.push(name);
                continue;
            }
            let outcome =
                single.program.run_all(&[Call::default()], Terms::for_reading(0))?.swap_remove(0);
            let printed = self.oracle.require_success(outcome)?;
            let text = files::as_input(printed.stdout.as_bytes());
            match (&single.answer, self.oracle.valid_forms(&[&text], Origin::Large)?.swap_remove(0))
            {
                (Some(answer), Reply::Yes(text)) => {
                    batch.cases.push(Case {
                        provenance: Provenance::Stored,
                        ..Case::new(&name, Origin::Large, &text, &read_text(answer)?)
                    });
                }
                _ => unanswered.push(Input { name, text }),
            }
        }

        for input in unanswered {
            batch.append(self.authors_cases(&[input], Origin::Large)?);
        }
        batch.cases.sort_by_cached_key(|case| case.input.len());
        Ok(batch)
    }

    fn small_cases(&self, seed: u64, plans: Range<usize>) -> Result<Option<Batch>> {
        if !self.oracle.can_answer()? || self.is_output_only {
            return Ok(None);
        }
        let count = plans.len();
        let mut batch = match (self.model()?, &self.derived) {
            (Some((_, model)), _) => {
                self.derived_cases(model, self.small_inputs(seed, plans)?, Origin::Small)?
            }
            (None, None) if plans.start < MOST_VARIED_PLANS => {
                let (seed, varied) = (seed ^ plans.start as u64, count / PLANS_PER_VARIED_INPUT);
                let inputs = self.generators.varied(&self.oracle, seed, varied)?;
                let mut batch = self.oracle.cases(&inputs, Origin::Varied)?;
                batch.dropped.retain(|dropped| dropped.kind != DropKind::Invalid);
                batch
            }
            (None, _) => return Ok(None),
        };

        let unanswered =
            batch.dropped.extract_if(.., |dropped| dropped.kind == DropKind::Unanswered).count();
        let cost: Duration = batch.cases.iter().map(|case| case.cost).sum();
        batch.is_the_last =
            cost > COSTLY_ROUND || unanswered as f64 > MOST_UNANSWERED_SHARE * count as f64;
        Ok(Some(batch))
    }

    fn grown_cases(&self, seed: u64) -> Result<Batch> {
        let mut batch = Batch::default();
        let Some((derived, model)) = self.model_with_answers()? else {
            return Ok(batch);
        };
        let (grammar, bounds) = (&model.grammar, derived.bounds(model)?);
        let grow = |proposals: Vec<Proposal>| -> Result<Batch> {
            let plans = proposals.iter().map(|proposal| proposal.plan.clone()).collect_vec();
            let names = proposals.iter().map(|proposal| proposal.name.clone());
            let drawn = names.zip(derived.draw_each(model, &plans)?).collect();
            let mut batch = self.derived_cases(model, drawn, Origin::Grown)?;
            for case in &mut batch.cases {
                let proposal = proposals.iter().find(|proposal| proposal.name == case.name);
                case.about = proposal.map(|proposal| proposal.about.clone());
            }
            Ok(batch)
        };

        batch.append(grow(grammar.lopsided_plans(bounds, seed))?);
        let lopsided = batch.cases.len();
        let proposal = |shape: &maker::Shape, share: f64| Proposal {
            name: shape.name.to_owned(),
            about: shape.about.clone(),
            plan: grammar.shaped_plan(*shape, bounds, share, seed),
        };
        for (share, shapes) in SHARES.into_iter().cartesian_product([&SHAPES[..], &[REPEATED]]) {
            if batch.cases.len() < lopsided + ENOUGH_SHAPES {
                batch.append(grow(shapes.iter().map(|shape| proposal(shape, share)).collect())?);
            }
        }
        if grammar.has_a_graph()
            && batch.dropped.iter().any(|dropped| dropped.kind == DropKind::Unanswered)
        {
            batch.append(grow(vec![proposal(&maker::NEAR_GOAL, 1.0)])?);
        }

        // An input that the references cannot answer in time is not listed as dropped. The report
        // says how near the bounds the other inputs came.
        batch.dropped.retain(|dropped| dropped.kind != DropKind::Unanswered);
        batch.cases.sort_by_cached_key(|case| case.input.len());
        Ok(batch)
    }

    fn reductions<'a>(&'a self, case: &'a Case) -> Result<Reductions<'a>> {
        if !self.oracle.can_answer()? {
            return Ok(Reductions::default());
        }
        if let Some((derived, model)) = self.model()?
            && let Some(trace) = derived.traces(&[&case.input], false)?.swap_remove(0)
        {
            return Ok(changes(trace, &model.distribution, Some(derived)));
        }

        // With no trace from the driver, the input is shrunk by simplifying the generator's random
        // numbers, and by guessing the format from the text. Both methods may miss some lists, so
        // the result is not marked as exhaustive.
        let mut changes = self.generators.smaller(&case.input);
        if self.oracle.sources.validator.is_some() {
            changes.extend(self.guessed_reductions(case)?);
        }
        Ok(Reductions { changes, is_exhaustive: false })
    }

    fn test_cases(&self, case: &Case) -> Result<Vec<String>> {
        let Some((derived, model)) = self.model()?.filter(|_| case.input.len() <= BATCHED_INPUT)
        else {
            return Ok(Vec::new());
        };
        let trace = derived.traces(&[&case.input], false)?.swap_remove(0);
        Ok(trace.map_or(Vec::new(), |trace| model.grammar.test_cases(&trace)))
    }

    fn series(&self, case: &Case) -> Result<Vec<Series>> {
        let Some((derived, model)) = self.model_with_answers()? else {
            return Ok(Vec::new());
        };
        let (grammar, bounds) = (&model.grammar, derived.bounds(model)?);
        let mut shapes = SHAPES.iter().chain([&REPEATED, &maker::NEAR_GOAL]);
        let own_shape = shapes.find(|shape| shape.name == case.name);
        let shape = *own_shape.unwrap_or(&maker::AUTHORS);

        let mut steps: Vec<Step> = Vec::new();
        let plans = SERIES_SHARES.map(|share| grammar.shaped_plan(shape, bounds, share, 0));
        for drawn in derived.draw_each(model, &plans)? {
            let label = grammar.describe(bounds, &drawn.summary);
            let size = bounds.greatest_size(&drawn.summary);
            if let Ending::Valid(input) = drawn.ending
                && steps.iter().all(|step| step.label != label)
            {
                steps.push(Step { label, size, input });
            }
        }
        let conclusion =
            if own_shape.is_some() { words::TIMES_AT_SMALLER_SIZES } else { words::TIME_GROWS };
        Ok(vec![Series { conclusion, is_like_the_case: own_shape.is_some(), steps }])
    }

    fn shortfall(&self, cases: &[&Case]) -> Result<Option<Shortfall>> {
        let Some(derived) = self.derived.as_ref().filter(|_| !self.is_output_only) else {
            return Ok(None);
        };
        let model = match derived.model(|| self.examples())? {
            Ok(model) => model,
            Err(reason) => return Ok(Some(Shortfall::Unknown(reason.clone()))),
        };
        let stated = &derived.bounds(model)?.stated;

        let mut reached =
            stated.iter().map(|(&call, &bound)| (call, bound, i64::MIN)).collect_vec();
        let is_short = |&(_, bound, most): &(_, i64, i64)| most < bound / 2;
        for derivation in cases.iter().filter_map(|case| case.derivation.as_ref()) {
            for (call, _, most) in &mut reached {
                *most = derivation.most.get(call).map_or(*most, |value| *value.max(most));
            }
        }
        if reached.iter().any(is_short) {
            let others = cases.iter().filter(|case| case.derivation.is_none());
            for Summary(reads) in derived.measure(&others.map(|case| &*case.input).collect_vec())? {
                for (call, _, most) in &mut reached {
                    *most = reads.get(call).map_or(*most, |read| read.most.max(*most));
                }
            }
        }

        let share = |&(_, bound, most): &(_, i64, i64)| most as f64 / bound as f64;
        let furthest =
            reached.into_iter().filter(is_short).min_by(|a, b| share(a).total_cmp(&share(b)));
        Ok(furthest.map(|(call, bound, most)| Shortfall::Size {
            name: words::name_of(model.grammar.name_of(call)),
            reached: most.max(0),
            bound,
        }))
    }
}
