//! Paragraphs, wrapped by display width and perhaps in colour.

use console::Color;
use itertools::Itertools;
use textwrap::{Options, WordSeparator, WordSplitter};

use crate::support::terminal::safe_name;
use crate::support::words::{Locale, Text};

/// The most columns that a paragraph takes. Longer lines are hard to read, however wide the
/// terminal is.
const WIDEST: usize = 88;
const NARROWEST: usize = 20;

#[derive(Clone, Copy)]
pub struct Style {
    pub locale: Locale,
    /// The width to wrap at, in columns of the terminal.
    pub width: usize,
    pub has_colour: bool,
}

impl Style {
    pub fn of_stdout(locale: Locale) -> Self {
        let terminal = console::Term::stdout();
        let columns = terminal.size_checked().map_or(WIDEST, |(_, columns)| columns.into());
        let has_colour = terminal.is_term() && console::colors_enabled();
        Self { locale, width: columns.clamp(NARROWEST, WIDEST), has_colour }
    }

    /// A style with no colour and a fixed width, for text that goes into a file or a web page.
    pub fn plain(locale: Locale) -> Self {
        Self { locale, width: WIDEST, has_colour: false }
    }

    pub fn say(self, text: &Text) -> String {
        text.get(self.locale).to_owned()
    }

    /// The `text` in this style's language, wrapped with no indent.
    pub fn paragraph(self, text: &Text) -> String {
        self.wrap(text.get(self.locale), "", "")
    }

    pub fn paint(self, text: &str, colour: Color) -> String {
        console::style(text).fg(colour).force_styling(self.has_colour).to_string()
    }

    pub fn bold(self, text: &str) -> String {
        console::style(text).bold().force_styling(self.has_colour).to_string()
    }

    /// Wraps `prose` to the width. Lines break only at spaces, so that a flag or a path can still
    /// be copied.
    pub fn wrap(self, prose: &str, first_indent: &str, indent: &str) -> String {
        let options = Options::new(self.width)
            .initial_indent(first_indent)
            .subsequent_indent(indent)
            .word_separator(WordSeparator::AsciiSpace)
            .word_splitter(WordSplitter::NoHyphenation)
            .break_words(false);
        textwrap::fill(prose, options)
    }
}

pub struct Page {
    pub style: Style,
    paragraphs: Vec<String>,
}

impl Page {
    pub fn new(style: Style) -> Self {
        Self { style, paragraphs: Vec::new() }
    }

    pub fn verbatim(&mut self, text: &str) {
        self.paragraphs.push(text.trim_end_matches('\n').to_owned());
    }

    pub fn prose(&mut self, sentences: &[Text]) {
        let prose = sentences.iter().map(|sentence| sentence.get(self.style.locale)).join(" ");
        self.verbatim(&self.style.wrap(&safe_name(&prose), "", ""));
    }

    /// A title, with its `body` right under it.
    pub fn titled(&mut self, title: &Text, body: &str) {
        let title = self.style.wrap(&self.style.bold(title.get(self.style.locale)), "", "");
        self.verbatim(&format!("{title}\n{body}"));
    }

    pub fn finish(self) -> String {
        self.paragraphs.join("\n\n") + "\n"
    }
}
