//! A file's tokens. slang's tree has no line numbers, comments or directives, so those come from here.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::fault::{Fault, Rule};

/// The attribute that [`Source::marked`] puts on each process. Its value is a token's index.
pub const MARK: &str = "bluedael_token";

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    offset: usize,
}

pub struct Source<'a> {
    pub file: &'a str,
    pub text: &'a str,
    /// Without the comments.
    pub tokens: Vec<Token<'a>>,
    pub comments: Vec<Token<'a>>,
    /// Each module's name, and its tokens from `module` to `endmodule`.
    pub modules: Vec<(&'a str, Range<usize>)>,
}

impl<'a> Source<'a> {
    pub fn new(file: &'a str, text: &'a str) -> Self {
        static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
            let comment = r"//[^\r\n]*|/\*(?s:.*?)\*/";
            let based = r"(?:[0-9][0-9_]*[ \t]*)?'[sS]?[bodhBODH][ \t\r\n]*[0-9a-fA-FxXzZ?_]+";
            let other = r#""(?:\\.|[^"\\\n])*"|\\[!-~]+|[`']?[a-zA-Z0-9_$]+|[^ \t\r\n\f]"#;
            Regex::new(&format!("{comment}|{based}|{other}")).expect("a constant pattern")
        });
        let (comments, tokens): (Vec<_>, Vec<_>) = TOKEN
            .find_iter(text)
            .map(|found| Token { text: found.as_str(), offset: found.start() })
            .partition(|token| token.text.starts_with("//") || token.text.starts_with("/*"));
        let (mut modules, mut start) = (Vec::new(), None);
        for (index, token) in tokens.iter().enumerate() {
            match (token.text, start) {
                ("module", None) => start = Some(index),
                ("endmodule", Some(first)) => {
                    modules.push((tokens[first + 1].text, first..index + 1));
                    start = None;
                }
                _ => {}
            }
        }
        Self { file, text, tokens, comments, modules }
    }

    /// The token's text, or nothing past either end.
    pub fn word(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    /// The indices in a range at which a name stands, other than as a port's after a dot.
    pub fn mentions(&self, name: &str, within: Range<usize>) -> impl Iterator<Item = usize> {
        within.filter(move |&at| self.word(at) == name && self.word(at.wrapping_sub(1)) != ".")
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    pub fn line(&self, token: Token) -> usize {
        self.line_at(token.offset)
    }

    pub fn fault(&self, token: Token, rule: Rule, detail: impl Into<String>) -> Fault {
        Fault { rule, file: self.file.into(), line: self.line(token), detail: detail.into() }
    }

    /// The same Verilog on the same lines, with an attribute on each process that says where it is.
    pub fn marked(&self) -> String {
        let (mut marked, mut done) = (String::new(), 0);
        for (index, token) in self.tokens.iter().enumerate() {
            if let "assign" | "always" | "always_comb" | "always_ff" | "initial" = token.text {
                marked += &format!("{} (* {MARK} = {index} *) ", &self.text[done..token.offset]);
                done = token.offset;
            }
        }
        marked + &self.text[done..]
    }
}
