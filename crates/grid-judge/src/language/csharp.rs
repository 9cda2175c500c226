//! C#, which is judged only through `--cmd`.

use super::interface::{Extra, Language};
use super::stack_trace::TraceFormat;
use crate::process::Needs;

pub const CSHARP: Language = Language {
    name: "C#",
    flags: &["csharp", "cs", "c#"],
    extensions: &["cs"],
    runtimes: &["dotnet", "mono"],
    extra_time: Extra { times: 2, plus: 1 },
    extra_memory: Extra { times: 2, plus: 16 },
    idle_megabytes: 40,
    needs: Needs {
        set: &[("DOTNET_NOLOGO", "1"), ("DOTNET_EnableDiagnostics", "0")],
        ..Needs::NONE
    },
    trace_format: Some(TraceFormat::with_cause(r"Unhandled [Ee]xception[.:]\s*(.*)")),
    ..Language::DEFAULT
};
