//! Opening the file or the terminal that a problem is read from.

use std::fs::File;
use std::io::{self, IsTerminal, Read};

use super::arguments::Arguments;
use super::failure::{Failure, print_to_stderr, printable_path};
use crate::ReadError;
use crate::read::Reader;

pub(super) struct Input {
    reader: Reader<'static>,
    /// What an error message calls the input: its path, or "stdin".
    name: String,
}

impl Input {
    /// Opens the input that the `arguments` name. At a terminal it also prompts for the `format`.
    pub fn open(arguments: &Arguments, format: Option<&str>) -> Result<Self, Failure> {
        let (name, is_typed, source): (_, _, Box<dyn Read>) = match &arguments.input {
            None => ("stdin".to_owned(), io::stdin().is_terminal(), Box::new(io::stdin().lock())),
            Some(path) => match (printable_path(path), File::open(path)) {
                (name, Ok(file)) => (name, file.is_terminal(), Box::new(file)),
                (name, Err(cause)) => return Err(Failure::File { action: "read", name, cause }),
            },
        };

        if is_typed {
            let format = format.unwrap_or("the input.");
            print_to_stderr(&format!("Type {format}\nThe answer comes with the last line."));
        }
        let reader = if arguments.strict { Reader::strict(source) } else { Reader::new(source) };
        Ok(Self { reader: reader.interactive(is_typed), name })
    }

    /// Reads the whole input with `read`.
    pub fn read_all<P>(
        self,
        read: impl FnOnce(&mut Reader<'_>) -> Result<P, ReadError>,
    ) -> Result<P, Failure> {
        self.reader.read_all(read).map_err(|error| Failure::Input { name: self.name, error })
    }
}
