//! Reads the modules, ports and instances of plain Verilog, such as bsc writes.
//!
//! This is an outline, not a parser: port ranges must be numbers, and macros are not expanded. It
//! serves for the shipped Verilog, with no tool. Any other Verilog is elaborated instead.

use std::sync::LazyLock;

use regex::Regex;

use crate::{Result, refused};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Module {
    pub name: String,
    /// In the order of their declarations.
    pub ports: Vec<Port>,
    pub instances: Vec<Instance>,
    /// In an outline, everything declared `reg`, except memories. In an elaborated module, an
    /// expression for everything that is stored, such as `state` or `saved[0]`.
    pub registers: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Port {
    pub name: String,
    pub is_input: bool,
    pub width: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instance {
    pub module: String,
    pub name: String,
}

impl Module {
    pub fn port(&self, name: &str) -> Option<&Port> {
        self.ports.iter().find(|port| port.name == name)
    }
}

/// Comments, strings, attributes, macro definitions and directives match first and are dropped.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let dropped = r#"//[^\n]*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\])*"|\(\*[^)](?s:.*?)\*\)|`(?:define|ifn?def|undef|timescale|default_nettype)[^\n]*|`[a-zA-Z0-9_]+"#;
    Regex::new(&format!(r"{dropped}|[a-zA-Z0-9_$']+|\\[!-~]+|[!-~]")).expect("a constant pattern")
});

const KEYWORDS: &[&str] = &[
    "always",
    "assign",
    "automatic",
    "begin",
    "case",
    "casex",
    "casez",
    "default",
    "else",
    "end",
    "endcase",
    "endfunction",
    "endgenerate",
    "endtask",
    "for",
    "function",
    "generate",
    "if",
    "initial",
    "input",
    "integer",
    "logic",
    "output",
    "reg",
    "repeat",
    "signed",
    "task",
    "while",
    "wire",
];

fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_' || c == '\\')
        && !KEYWORDS.contains(&token)
}

/// Every module that the text defines.
pub fn modules(text: &str) -> Result<Vec<Module>> {
    let is_dropped = |token: &str| token.len() > 1 && token.starts_with(['/', '"', '(', '`']);
    let tokens: Vec<_> = TOKEN
        .find_iter(text)
        .map(|token| token.as_str())
        .filter(|token| !is_dropped(token))
        .collect();
    let mut modules = Vec::new();
    let mut rest = &tokens[..];
    while let Some(start) = rest.iter().position(|&token| token == "module") {
        let [name, body @ ..] = &rest[start + 1..] else {
            return Err(refused!("the last module has no name"));
        };
        let end = body.iter().position(|&token| token == "endmodule");
        let end = end.ok_or_else(|| refused!("module {name} has no endmodule"))?;
        modules.push(module(name, &body[..end]).map_err(|error| error.within(name))?);
        rest = &body[end..];
    }
    Ok(modules)
}

fn module(name: &str, mut body: &[&str]) -> Result<Module> {
    let mut module = Module { name: name.to_owned(), ..Module::default() };
    while let [first, rest @ ..] = body {
        body = rest;
        match *first {
            "function" | "task" => {
                let end =
                    rest.iter().position(|&token| token == "endfunction" || token == "endtask");
                body = &rest[end.unwrap_or(rest.len())..];
            }
            // A block's label is not a module's name.
            "begin" if rest.first() == Some(&":") => body = &rest[rest.len().min(2)..],
            "input" | "output" => module.ports.extend(declaration(*first == "input", rest)?),
            "reg" => module.registers.extend(registers(rest)),
            _ => {
                if let [name, "(", ..] = after_parameters(rest)
                    && is_name(first)
                    && is_name(name)
                {
                    module
                        .instances
                        .push(Instance { module: first.to_string(), name: name.to_string() });
                }
            }
        }
    }
    Ok(module)
}

/// Skips a leading `#(...)`.
fn after_parameters<'a>(tokens: &'a [&'a str]) -> &'a [&'a str] {
    let ["#", "(", inside @ ..] = tokens else {
        return tokens;
    };
    let mut depth = 1;
    let close = inside.iter().position(|&token| {
        depth += i32::from(token == "(") - i32::from(token == ")");
        depth == 0
    });
    close.map_or(&[], |close| &inside[close + 1..])
}

/// The names of a `reg` declaration, without a memory's.
fn registers(tokens: &[&str]) -> Vec<String> {
    let range = tokens.iter().take_while(|&&token| token != "]").count() + 1;
    let names =
        if tokens.first() == Some(&"[") { &tokens[range.min(tokens.len())..] } else { tokens };
    let count = names.iter().take_while(|&&token| token == "," || is_name(token)).count();
    let names = if names.get(count) == Some(&"[") {
        &names[..count.saturating_sub(1)]
    } else {
        &names[..count]
    };
    names.iter().filter(|&&token| token != ",").map(ToString::to_string).collect()
}

fn declaration(is_input: bool, mut tokens: &[&str]) -> Result<Vec<Port>> {
    while let ["wire" | "reg" | "logic" | "signed", rest @ ..] = tokens {
        tokens = rest;
    }
    let unreadable = || refused!("a port's range must be two plain numbers");
    let bound = |token: &str| token.parse::<usize>().map_err(|_| unreadable());
    let (width, names) = match tokens {
        ["[", high, ":", low, "]", names @ ..] => (bound(high)?.abs_diff(bound(low)?) + 1, names),
        ["[", ..] => return Err(unreadable()),
        names => (1, names),
    };
    let names = names
        .iter()
        .take_while(|&&token| token == "," || is_name(token))
        .filter(|&&token| token != ",");
    Ok(names.map(|name| Port { name: name.to_string(), is_input, width }).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_both_port_styles_and_instances() -> Result<()> {
        let text = "`ifdef A\r\n`endif // module no\nmodule a(clk, x, y); input clk; input [7 : 0] x; output [1:0] y;
            /* b hidden(.x(x)); */ (* keep *) b #(.N(f(2))) one(.x(x)); b two(.x(x));
            function f; input z; f = z; endfunction
            always @(*) begin : label case (x) default: if (x) y = 8'd0; else if (y) y = 1; endcase end endmodule
            module b(input wire [3:0] x, w, output reg y); endmodule";
        let found = modules(text)?;
        let ports = |module: &Module| {
            module
                .ports
                .iter()
                .map(|port| format!("{} {} {}", port.name, port.is_input, port.width))
                .collect::<Vec<_>>()
        };
        assert_eq!(ports(&found[0]), ["clk true 1", "x true 8", "y false 2"]);
        assert_eq!(ports(&found[1]), ["x true 4", "w true 4", "y false 1"]);
        let instances: Vec<_> =
            found[0].instances.iter().map(|one| (&*one.module, &*one.name)).collect();
        assert_eq!(instances, [("b", "one"), ("b", "two")]);
        Ok(())
    }

    #[test]
    fn refuses_what_it_cannot_read() {
        assert!(modules("module a(input x);").is_err());
        assert!(modules("module a(input [N-1:0] x); endmodule").is_err());
    }
}
