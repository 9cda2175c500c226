//! Adding probes to a Java, C or C++ source. Each is a call of the tracer, with the number of a site.
//!
//! This reads only as much grammar as tells where statements start and end. If it misreads a source,
//! the copy does not build or behaves in another way, and then there is no trace.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::code::{Code, MacroRole, Span};
use super::log::{Site, SiteKind};
use super::targets::Target;
use super::{Detail, Probing};
use crate::language::source::tokens::Syntax;

const TYPE_KEYWORDS: &[&str] = &["class", "struct", "union", "interface", "namespace", "record"];
/// Deeper statements get no probes, so that no source can use up our stack.
const MOST_DEPTH: usize = 200;

pub struct Instrumented {
    /// Every line keeps its number.
    pub text: String,
    pub sites: Vec<Site>,
}

pub fn instrument(source: &str, syntax: Syntax, probing: Probing) -> Instrumented {
    let code = Code::new(source, syntax);
    let mut writer = Writer {
        code: &code,
        probing,
        tracer: if code.is_java { "grid_judge.Tracer." } else { "grid_judge_" },
        sites: Vec::new(),
        changes: Vec::new(),
        continued_lines: HashMap::new(),
        depth: 0,
    };
    writer.declarations(0..code.tokens.len());
    writer.redirect_output();

    // The sort is stable, so texts for one place stay in the order in which they were added.
    writer.changes.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
    let mut text = String::new();
    let mut copied = 0;
    for (bytes, new) in &writer.changes {
        text += source.get(copied..bytes.start).unwrap_or_default();
        text += new;
        copied = bytes.end;
    }
    Instrumented { text: text + &code.source[copied..], sites: writer.sites }
}

struct Writer<'a> {
    code: &'a Code<'a>,
    probing: Probing,
    /// What comes before the name of a probe.
    tracer: &'static str,
    sites: Vec<Site>,
    /// Ranges of bytes, most of them empty, with the texts to put there.
    changes: Vec<(Range<usize>, String)>,
    /// For the last line of a condition of several lines, the first. A body there counts as on the first.
    continued_lines: HashMap<usize, usize>,
    depth: usize,
}

impl Writer<'_> {
    /// Finds the functions among the declarations of a file or a class.
    fn declarations(&mut self, span: Span) {
        let code = self.code;
        let mut start = span.start;
        for index in code.top_level(span) {
            let head = start..index;
            match code.at(index) {
                ";" => self.nested_functions(head),
                ":" if matches!(code.before(index), "public" | "private" | "protected") => {}
                "{" => {
                    let has = |words: &[&str]| code.find(head.clone(), words);
                    let parameters = code
                        .top_level(head.clone())
                        .find(|&open| code.at(open) == "(" && code.before(open) != "operator");
                    let is_a_value = has(&["="]).is_some() && has(&["operator"]).is_none()
                        || has(&[":"]).is_some() && parameters.is_some() && code.is_word(index - 1);
                    if is_a_value {
                        continue;
                    } else if has(&["enum", "constexpr", "consteval"]).is_some() {
                        // A probe cannot run while the compiler does.
                    } else if let Some(open) =
                        parameters.filter(|&it| code.before(it - 1) != "record")
                    {
                        self.function(open, code.parameters(code.inside(open)), index);
                    } else if has(TYPE_KEYWORDS).is_some() {
                        self.declarations(code.inside(index));
                    } else if code.is_java {
                        self.statements(code.inside(index));
                    }
                }
                _ => continue,
            }
            start = code.after(index);
        }
    }

    /// The line of the token `head` counts the calls. After one, the caller's site is current again.
    fn function(&mut self, head: usize, parameters: Vec<Target>, open: usize) {
        let (code, tracer) = (self.code, self.tracer);
        let mut body = code.inside(open);
        if matches!(code.at(body.start), "super" | "this") && code.at(body.start + 1) == "(" {
            body.start = code.after(body.start + 1) + 1;
        }
        let caller = format!("grid_judge_caller_{open}");
        let (enter, leave) = if code.is_java {
            let leave = format!("}} finally {{ {tracer}current = {caller}; }}");
            (format!("int {caller} = {tracer}current; try {{"), leave)
        } else {
            ("GRID_JUDGE_ENTER ".to_owned(), String::new())
        };
        let start = self.counter(SiteKind::Statement, head) + &self.values(head, parameters);
        self.append(body.start - 1, enter + &start);
        self.statements(body.clone());
        self.prepend(body.end, leave);
    }

    /// Finds the lambdas with a block, and the classes, within an expression or a declaration.
    fn nested_functions(&mut self, span: Span) {
        let code = self.code;
        let mut index = span.start;
        while index < span.end {
            let follows_a_value = index > 0
                && (code.is_word(index - 1) && code.before(index) != "return"
                    || matches!(code.before(index), ")" | "]"));
            let mut last = index;
            match code.at(index) {
                "switch" => last = code.after(index + 1),
                "{" if code.is_java && code.before(index) == "->" => {
                    self.function(index, Vec::new(), index);
                }
                "{" if code.is_java && code.before(index) == ")" => {
                    self.declarations(code.inside(index));
                }
                "[" if !code.is_java && !follows_a_value => {
                    let next = code.after(index);
                    let list = if code.at(next) == "(" { code.inside(next) } else { next..next };
                    if let Some(open) = code.find(next..span.end, &["{"]) {
                        self.function(index, code.parameters(list), open);
                        last = open;
                    }
                }
                _ => {
                    index += 1;
                    continue;
                }
            }
            index = code.after(last);
        }
    }

    fn statements(&mut self, block: Span) {
        let mut next = block.start;
        while next < block.end {
            next = self.statement(next..block.end);
        }
    }

    /// Adds the probes of the first statement in `rest`, and gives the index after it.
    fn statement(&mut self, rest: Span) -> usize {
        if self.depth == MOST_DEPTH || rest.is_empty() {
            return rest.end;
        }
        self.depth += 1;
        let end = self.statement_within_depth(rest);
        self.depth -= 1;
        end
    }

    fn statement_within_depth(&mut self, rest: Span) -> usize {
        let (code, start) = (self.code, rest.start);
        let after_brackets = code.after(start + 1);
        let after_macro = if code.at(start + 1) == "(" { after_brackets } else { start + 1 };

        let starts_a_type = TYPE_KEYWORDS.contains(&code.at(start)) && code.is_word(start + 1);
        if starts_a_type
            && let Some(open) = code.find(rest.clone(), &["{", ";", "="])
            && code.at(open) == "{"
        {
            self.declarations(code.inside(open));
            let semicolon = code.find(open..rest.end, &[";"]).filter(|_| !code.is_java);
            return semicolon.map_or(code.after(open), |it| it + 1);
        }

        match code.at(start) {
            ";" => start + 1,
            "{" => {
                self.statements(code.inside(start));
                code.after(start)
            }
            "case" | "default" => {
                let end = code.find(rest.clone(), &[":", "->"]).unwrap_or(rest.end);
                if code.is_arrow(end) { self.body(end + 1..rest.end, "") } else { end + 1 }
            }
            "if" => self.conditional(rest),
            "for" | "while" => self.repetition(rest, after_brackets),
            "do" => {
                self.count(start);
                let round = self.counter(SiteKind::Round, start);
                let end = self.body(start + 1..rest.end, &round);
                code.after(end + 1) + 1
            }
            "switch" | "synchronized" => {
                self.count(start);
                self.statement(after_brackets..rest.end)
            }
            "try" => {
                let mut end = start;
                while end == start || matches!(code.at(end), "catch" | "finally") {
                    let open = code.find(end..rest.end, &["{"]).unwrap_or(rest.end);
                    end = self.statement(open..rest.end);
                }
                end
            }
            // A label stays next to its loop, since Java's `continue` needs that.
            _ if code.at(start + 1) == ":" => {
                let first_change = self.changes.len();
                let end = self.statement(start + 2..rest.end);
                let is_before_a_loop =
                    matches!(code.at(start + 2), "for" | "while" | "do" | "switch");
                if let Some((bytes, _)) = self.changes.get_mut(first_change)
                    && code.is_java
                    && is_before_a_loop
                {
                    *bytes = code.tokens[start].start..code.tokens[start].start;
                }
                end
            }
            name => match code.macro_role(name) {
                Some(MacroRole::Loop) => self.repetition(rest, after_macro),
                Some(MacroRole::Statement) => {
                    self.count(start);
                    after_macro + usize::from(code.at(after_macro) == ";")
                }
                None => self.simple_statement(rest),
            },
        }
    }

    fn simple_statement(&mut self, rest: Span) -> usize {
        let (code, start, tracer) = (self.code, rest.start, self.tracer);
        self.count(start);
        let Some(end) = code.find(rest.clone(), &[";"]) else { return rest.end };
        let operands = self.operands(start..end).iter().map(|probe| format!("{probe};")).join("");
        self.prepend(start, operands);
        self.nested_functions(start..end);

        let receiver = start..code.end_of_place(start).saturating_sub(2);
        let afterwards = match code.at(start) {
            // `return memo[n] = value;` becomes an assignment, its probe, and `return memo[n];`.
            "return" => code.sole_target(start + 1..end).map_or_else(String::new, |target| {
                self.changes.push((code.tokens[start].span(), String::new()));
                let exit = format!("return {};", target.expression);
                self.values(start, vec![target]) + &exit
            }),
            "throw" | "yield" | "goto" | "break" | "continue" | "delete" => String::new(),
            buffer if code.is_java && receiver.len() == 1 && code.at(start + 2) == "append" => {
                self.prepend(start, format!("{tracer}appending({buffer});"));
                format!("{tracer}appended({buffer});")
            }
            _ => self.values(start, code.targets(start..end)),
        };
        self.append(end, afterwards);
        end + 1
    }

    fn conditional(&mut self, rest: Span) -> usize {
        let (code, start) = (self.code, rest.start);
        let open = code.find(rest.clone(), &["("]).unwrap_or(rest.end);
        let body = code.after(open);
        self.count(start);
        let operands = self.operands(code.inside(open));
        self.prepend(start, operands.iter().map(|probe| format!("{probe};")).join(""));
        self.nested_functions(code.inside(open));
        self.continue_line(start, body - 1);

        let first = body + usize::from(code.at(body) == "{");
        let is_on_one_line = self.line(first) == self.line(start);
        let branch = if is_on_one_line { self.counter(SiteKind::Branch, start) } else { "".into() };
        let end = self.body(body..rest.end, &branch);
        if code.at(end) == "else" { self.body(end + 1..rest.end, "") } else { end }
    }

    /// A loop, whose body starts at the token `body`. Its variables are read as each round starts.
    fn repetition(&mut self, rest: Span, body: usize) -> usize {
        let (code, start) = (self.code, rest.start);
        let site = self.count(start);
        let mut round = self.counter(SiteKind::Round, start);
        let head = code.inside(start + 1);
        let (condition, targets) = match (code.at(start), &code.split(head.clone(), ";")[..]) {
            ("while", _) => (head.clone(), code.targets_of_condition(head.clone())),
            ("for", [first, condition, step]) => {
                let mut targets = code.targets(first.clone());
                targets.extend(code.targets(step.clone()));
                (condition.clone(), targets)
            }
            ("for", _) => (0..0, code.parameters(code.split(head.clone(), ":").swap_remove(0))),
            (name, _) => {
                // A macro's first parameter is its counter if the macro assigns that.
                let definition = code.macros[name].iter().map(|token| token.text).collect_vec();
                let has_a_counter = body > start + 1
                    && definition.windows(2).any(|it| it[0] == definition[1] && it[1] == "=");
                (0..0, Vec::from_iter(has_a_counter.then(|| Target::named(code.at(head.start)))))
            }
        };
        round += &self.values(start, targets);

        // A condition that calls something may be slow or may print, and that is this line's doing.
        let mut probes = Vec::new();
        if code.at(start) == "while" {
            probes = self.operands(condition.clone());
        }
        if condition.clone().any(|index| code.is_word(index) && code.at(index + 1) == "(") {
            probes.push(format!("{}resume({site})", self.tracer));
        }
        if !probes.is_empty() {
            self.prepend(condition.start, probes.join(" && ") + " && (");
            self.append(condition.end - 1, ")".to_owned());
        }
        self.continue_line(start, body - 1);
        self.body(body..rest.end, &round)
    }

    /// Puts braces round the first statement in `rest`, with the `probes` before it.
    fn body(&mut self, rest: Span, probes: &str) -> usize {
        self.prepend(rest.start, format!("{{{probes}"));
        let end = self.statement(rest);
        self.append(end - 1, "}".to_owned());
        end
    }

    /// Sends what the program prints through the tracer.
    fn redirect_output(&mut self) {
        let code = self.code;
        let definitions = code.macros.values().map(Vec::as_slice);
        for tokens in definitions.chain([&code.tokens[..]]) {
            let texts = tokens.iter().map(|token| token.text).collect_vec();
            for (index, token) in tokens.iter().enumerate() {
                let previous = texts[index.saturating_sub(1)];
                let (length, new) = match (code.is_java, previous, &texts[index..]) {
                    (_, "." | "->" | "::", _) => continue,
                    (true, _, ["System", ".", "out", ..]) => (3, "out"),
                    (true, "new", ["BufferedWriter", ..]) => (1, "Buffered"),
                    (true, _, ["PrintWriter", "(", "System", ".", "out", ")", ..]) => {
                        let (open, close) = (tokens[index + 1].end(), tokens[index + 5].start);
                        self.changes.push((open..open, format!("new {}Buffered(", self.tracer)));
                        self.changes.push((close..close, ")".to_owned()));
                        continue;
                    }
                    (false, _, [name @ ("printf" | "puts" | "putchar"), ..]) => (1, *name),
                    (false, _, ["std", "::", name @ ("printf" | "puts" | "putchar"), ..]) => {
                        (3, *name)
                    }
                    _ => continue,
                };
                let bytes = token.start..tokens[index + length - 1].end();
                self.changes.push((bytes, format!("{}{new}", self.tracer)));
            }
        }
    }

    /// Counts the statement that starts at the token `start`, and gives the number of its site.
    fn count(&mut self, start: usize) -> usize {
        let probe = self.counter(SiteKind::Statement, start);
        self.prepend(start, probe);
        self.sites.len() - 1
    }

    fn counter(&mut self, kind: SiteKind, token: usize) -> String {
        self.sites.push(Site { kind, line: self.line(token), label: String::new() });
        format!("{}run({});", self.tracer, self.sites.len() - 1)
    }

    /// The probes that keep the values of the `targets`, for the line of a `token`.
    fn values(&mut self, token: usize, targets: Vec<Target>) -> String {
        if self.probing.detail == Detail::Counts {
            return String::new();
        }
        let mut probes = String::new();
        for target in targets.into_iter().unique_by(|target| target.expression.clone()) {
            let site = self.shared_site(SiteKind::Value, token, &target.label);
            let parts = [&target.expression].into_iter().chain(&target.indices).join(", ");
            probes += &format!("{}keep({site}, {parts});", self.tracer);
        }
        probes
    }

    /// The calls that keep what `span` reads, if it is on the line that is known to crash.
    fn operands(&mut self, span: Span) -> Vec<String> {
        let code = self.code;
        let is_watched = |index: usize| Some(code.tokens[index].line) == self.probing.crash_line;
        if self.probing.detail == Detail::Counts || !span.clone().any(is_watched) {
            return Vec::new();
        }
        let probe = |(name, is_indexed)| {
            let (kind, call) =
                if is_indexed { (SiteKind::Length, "length") } else { (SiteKind::Operand, "keep") };
            let site = self.shared_site(kind, span.start, name);
            format!("{}{call}({site}, {name})", self.tracer)
        };
        code.operands(span.clone()).into_iter().map(probe).collect()
    }

    /// The uses of one name on one line share a site, so that their values stay in order.
    fn shared_site(&mut self, kind: SiteKind, token: usize, label: &str) -> usize {
        let site = Site { kind, line: self.line(token), label: label.to_owned() };
        self.sites.iter().position(|known| *known == site).unwrap_or_else(|| {
            self.sites.push(site);
            self.sites.len() - 1
        })
    }

    fn line(&self, token: usize) -> usize {
        let line = self.code.tokens.get(token).map_or(0, |token| token.line);
        self.continued_lines.get(&line).copied().unwrap_or(line)
    }

    fn continue_line(&mut self, first_token: usize, last_token: usize) {
        self.continued_lines.insert(self.line(last_token), self.line(first_token));
    }

    fn prepend(&mut self, token: usize, text: String) {
        let place = self.code.tokens.get(token).map(|token| token.start);
        self.changes.extend(place.map(|place| (place..place, text)));
    }

    fn append(&mut self, token: usize, text: String) {
        let place = self.code.tokens.get(token).map(|token| token.end());
        self.changes.extend(place.map(|place| (place..place, text)));
    }
}
