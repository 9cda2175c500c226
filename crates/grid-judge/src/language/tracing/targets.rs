//! Which variables a statement of Java, C or C++ assigns, and which it reads.
//!
//! A probe reads a target again after its statement. So a target is left out unless that is harmless,
//! and surely reads the same place.

use std::collections::HashSet;

use itertools::Itertools;

use super::code::{Code, Span};

const ASSIGNMENTS: &[&str] = &["=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="];
const STEPS: &[&str] = &["++", "--"];
const PURE_METHODS: &[&str] = &["charAt", "get", "length", "size", "top", "front", "back", "peek"];
const PRIMITIVE_TYPES: &[&str] =
    &["int", "long", "short", "char", "bool", "boolean", "float", "double", "unsigned", "void"];

/// A variable, a field or an element.
pub struct Target {
    /// Its name, with `[]` for each index.
    pub label: String,
    /// The expression that reads it.
    pub expression: String,
    pub indices: Vec<String>,
}

impl Target {
    pub fn named(name: &str) -> Self {
        Self { label: name.to_owned(), expression: name.to_owned(), indices: Vec::new() }
    }
}

impl Code<'_> {
    /// What the declaration or the expressions in `statement` assign.
    pub fn targets(&self, statement: Span) -> Vec<Target> {
        if self.is_a_declaration(statement.start) {
            return self.declared(statement);
        }
        let parts = self.split(statement.clone(), ",");
        let places = parts.into_iter().flat_map(|part| self.assigned_places(part)).collect_vec();
        let assigned = places.iter().map(|place| self.at(place.start)).collect_vec();
        places.iter().filter_map(|place| self.target(place.clone(), &assigned)).collect()
    }

    /// What a loop's condition has surely assigned if it holds, as `cin >> n` and `(s = next()) != null` do.
    pub fn targets_of_condition(&self, condition: Span) -> Vec<Target> {
        if self.find(condition.clone(), &["||", "?"]).is_some() {
            return Vec::new();
        }
        let first = self.split(condition, "&&").swap_remove(0);
        match self.at(first.start) {
            "(" => self.targets(self.inside(first.start)),
            _ => self.targets(first),
        }
    }

    /// The names in a list of parameters, or before the colon of a loop over a range.
    pub fn parameters(&self, list: Span) -> Vec<Target> {
        let mut names = Vec::new();
        let mut open_angles = 0;
        for part in self.split(list, ",") {
            let text = self.text(part.clone());
            open_angles += text.matches('<').count() as isize - text.matches('>').count() as isize;
            if let Some(bound) = self.bound_names(part.clone()) {
                names.extend(bound);
                continue;
            }
            let end = self.find(part.clone(), &["="]).unwrap_or(part.end);
            let last_word = self.top_level(part.start..end).filter(|&it| self.is_word(it)).last();
            let is_a_name = |&index: &usize| {
                index > part.start
                    && !matches!(self.before(index), "const" | "struct" | "::" | "<")
                    && !PRIMITIVE_TYPES.contains(&self.at(index))
                    && (index + 1 == end || self.at(index + 1) == "[")
                    && !text.starts_with("String[] arg")
            };
            let name = last_word.filter(|index| open_angles == 0 && is_a_name(index));
            names.extend(name.map(|index| Target::named(self.at(index))));
        }
        names
    }

    /// The variables that `span` reads, each with whether it is indexed or has a member taken. There are
    /// none if it calls a function of the program, which could run this line again with other values.
    pub fn operands(&self, span: Span) -> Vec<(&str, bool)> {
        let declared = |index: usize| {
            self.is_word(index)
                && index > 0
                && !matches!(self.before(index), "new" | "return" | "else")
                && (self.is_word(index - 1) || matches!(self.before(index), ">" | "]" | "," | "&"))
        };
        let all = || (0..self.tokens.len()).filter(|&index| declared(index));
        let is_defined = |&index: &usize| {
            self.at(index + 1) == "(" && matches!(self.at(self.after(index + 1)), "{" | "throws")
        };
        let functions: HashSet<_> = all().filter(is_defined).map(|it| self.at(it)).collect();
        let variables: HashSet<_> = all()
            .filter(|&index| matches!(self.at(index + 1), "=" | ";" | "," | ")" | "[" | ":" | "("))
            .map(|index| self.at(index))
            .filter(|name| !PRIMITIVE_TYPES.contains(name) && !self.macros.contains_key(name))
            .collect();
        let is_opaque = |index| {
            functions.contains(self.at(index)) || self.at(index) == "{" || self.is_arrow(index)
        };
        if span.clone().any(is_opaque) {
            return Vec::new();
        }

        // What a declaration declares does not exist yet.
        let is_a_declaration = self.at(span.end) == ";"
            && self.at(span.start) != "return"
            && self.is_a_declaration(span.start);
        let mut new_names = Vec::new();
        for part in self.split(span.clone(), ",") {
            let end = self.find(part.clone(), &["="]).unwrap_or(part.end);
            new_names.extend(self.top_level(part.start..end).map(|index| self.at(index)));
        }
        let is_new = |name| is_a_declaration && new_names.contains(&name);
        let is_read = |&index: &usize| {
            variables.contains(self.at(index))
                && !is_new(self.at(index))
                && !matches!(self.before(index), "." | "->" | "::" | "new")
                && !matches!(self.at(index + 1), "=" | "(")
                && self.at(index + 2) != "]"
        };
        let operand = |index| (self.at(index), matches!(self.at(index + 1), "[" | "."));
        span.clone().filter(is_read).map(operand).unique().collect()
    }

    /// Whether this is the arrow of a lambda or of a `case` in Java.
    pub fn is_arrow(&self, index: usize) -> bool {
        self.is_java && self.at(index) == "->"
    }

    /// The target that `span` assigns, if it is of the form `target = value`.
    pub fn sole_target(&self, span: Span) -> Option<Target> {
        let place = span.start..self.end_of_place(span.start);
        let is_plain = !self.text(place.clone()).contains("++");
        let is_assigned = ASSIGNMENTS.contains(&self.at(place.end)) && is_plain;
        self.target(place, &[self.at(span.start)]).filter(|_| is_assigned)
    }

    /// The end of the name, with its fields and indices, that starts at `start`.
    pub fn end_of_place(&self, start: usize) -> usize {
        if !self.is_word(start) {
            return start;
        }
        let mut end = start + 1;
        loop {
            match self.at(end) {
                "[" if self.at(end + 1) != "]" => end = self.after(end),
                "." | "::" | "->" if !self.is_arrow(end) && self.is_word(end + 1) => end += 2,
                _ => return end,
            }
        }
    }

    fn is_a_declaration(&self, start: usize) -> bool {
        let end = self.end_of_place(start);
        end > start
            && (self.at(start) == "auto"
                || self.is_word(end)
                || matches!(self.at(end), "<" | "*" | "&" | "["))
    }

    /// The names of C++'s `auto [a, b]`.
    fn bound_names(&self, span: Span) -> Option<Vec<Target>> {
        let open = self.find(span, &["[", "="]).filter(|&open| {
            self.at(open) == "[" && matches!(self.before(open), "auto" | "&" | "&&")
        })?;
        let names = self.inside(open).filter(|&index| self.is_word(index));
        Some(names.map(|index| Target::named(self.at(index))).collect())
    }

    /// The names that a declaration gives a value with `=`.
    fn declared(&self, declaration: Span) -> Vec<Target> {
        if matches!(self.at(declaration.start), "using" | "typedef" | "assert") {
            return Vec::new();
        }
        let name = |part: Span| {
            let equals = self.find(part.clone(), &["="])?;
            let word = self.top_level(part.start..equals).filter(|&it| self.is_word(it)).last()?;
            Some(Target::named(self.at(word)))
        };
        self.bound_names(declaration.clone())
            .unwrap_or_else(|| self.split(declaration, ",").into_iter().filter_map(name).collect())
    }

    /// The places that one expression assigns, whatever the values in it.
    fn assigned_places(&self, expression: Span) -> Vec<Span> {
        let place_at = |start: usize| start..self.end_of_place(start);
        let is_whole = |span: &Span| place_at(span.start) == *span;
        let first = place_at(expression.start);
        if STEPS.contains(&self.at(expression.start)) {
            return vec![place_at(expression.start + 1)];
        }

        let arguments = || self.split(self.inside(first.end), ",").into_iter();
        match (self.before(first.end), self.at(first.end)) {
            (_, step) if STEPS.contains(&step) => vec![first],
            (_, operator) if ASSIGNMENTS.contains(&operator) => {
                let mut places = vec![first.clone()];
                places.extend(self.assigned_places(first.end + 1..expression.end));
                places
            }
            ("cin", ">>") => {
                let parts = self.split(expression, ">>").into_iter().skip(1);
                parts.filter(is_whole).collect()
            }
            ("scanf" | "scanf_s", "(") => {
                let without_address =
                    |it: Span| it.start + usize::from(self.at(it.start) == "&")..it.end;
                arguments().map(without_address).filter(is_whole).collect()
            }
            ("getline", "(") => arguments().skip(1).filter(is_whole).collect(),
            ("swap" | "tie", "(")
                if !self.is_java && self.find(first.clone(), &[".", "->"]).is_none() =>
            {
                arguments().filter(is_whole).collect()
            }
            _ => Vec::new(),
        }
    }

    /// `None` if an index has an effect, or holds one of the names that the statement has `assigned`.
    fn target(&self, place: Span, assigned: &[&str]) -> Option<Target> {
        let mut target = Target::named("");
        for index in self.top_level(place.clone()) {
            if self.at(index) != "[" {
                target.label += self.at(index);
                target.expression += self.at(index);
                continue;
            }
            let inside = self.inside(index);
            // An index that is read before the element, as in `cin >> n >> a[n]`, is left out too.
            if inside.clone().any(|word| assigned.contains(&self.at(word))) {
                return None;
            }
            let text = self.index_afterwards(inside)?;
            target.label += "[]";
            target.expression += &format!("[{text}]");
            target.indices.push(text);
        }
        (!place.is_empty()).then_some(target)
    }

    /// An expression with no effect, which has the value afterwards that `index` had.
    fn index_afterwards(&self, index: Span) -> Option<String> {
        let has_an_effect = |at: usize| {
            let is_a_call = self.is_word(at) && self.at(at + 1) == "(";
            is_a_call && !PURE_METHODS.contains(&self.at(at))
                || [ASSIGNMENTS, STEPS, &["{"]].concat().contains(&self.at(at))
        };
        match index.clone().map(|at| self.at(at)).collect_vec()[..] {
            [name, "++"] => Some(format!("{name} - 1")),
            [name, "--"] => Some(format!("{name} + 1")),
            ["++" | "--", name] => Some(name.to_owned()),
            _ => (!index.clone().any(has_an_effect)).then(|| self.text(index)),
        }
    }
}
