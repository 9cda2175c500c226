//! Go.

use super::interface::{Extra, Installer, Language, Toolchain};
use super::stack_trace::TraceFormat;
use super::tools::{Builder, Compiled, Tool, Toolbox, words};
use crate::Result;
use crate::process::{Needs, system};

pub const GO: Language = Language {
    name: "Go",
    flags: &["go"],
    extensions: &["go"],
    runtimes: &["go"],
    extra_time: Extra { times: 1, plus: 2 },
    extra_memory: Extra { times: 1, plus: 512 },
    tool: "go",
    is_native: true,
    toolchain: Some(&Go),
    installer: Installer {
        linux: "apt install golang",
        macos: "brew install go",
        windows: "winget install GoLang.Go",
    },
    needs: Needs {
        locations: &["GOROOT"],
        cleared: &["GOFLAGS", "GODEBUG", "GOGC", "GOMEMLIMIT", "GOTRACEBACK", "GOOS", "GOARCH"],
        ..Needs::NONE
    },
    empty_program: "package main\nfunc main() {}\n",
    trace_format: Some(TraceFormat::with_cause(r"(?m)^(?:panic|fatal error): (.*)")),
    ..Language::DEFAULT
};

const FILE: &str = "solution.go";

struct Go;

impl Toolchain for Go {
    fn find(&self, toolbox: &Toolbox) -> Result<Option<Tool>> {
        let tool = toolbox.find(&["go"], &["env", "GOROOT", "GOVERSION"])?;
        if let Some(tool) = &tool {
            toolbox.allow(tool.home());
            // Without the user's build cache, a build takes about 15 seconds, so the compiler may
            // use that cache. The compiler is given none of the user's environment variables, so it
            // looks for the cache at Go's default path.
            if let Some(home) = dirs::home_dir().filter(|_| system::IS_LINUX) {
                toolbox.allow_compilers_cache(&home.join(".cache/go-build"));
            }
        }
        Ok(tool)
    }

    fn build(&self, builder: &Builder<'_>, source: &str) -> Result<Compiled> {
        builder.write(FILE, source)?;
        let go = builder.tool.installed_at(builder.tool.home(), "go");
        // Without `-buildmode=exe`, Go would build a package that is not `main` as a library and
        // report success. With the flag, such a package is a compile error.
        builder.compile([go, words(&["build", "-buildmode=exe", FILE])].concat(), FILE)
    }
}
