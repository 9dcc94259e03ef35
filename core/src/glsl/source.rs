//! A game's GLSL, made ready for any renderer.

use std::fmt::Write;
use std::ops::Range;

use super::loops;
use super::tokens::{Token, tokens};
use crate::name::Name;

const MAX_BYTES: usize = 1 << 20;
/// Compilers recurse over brackets and over chains of operators.
const MAX_DEPTH: usize = 48;
const MAX_STATEMENT_TOKENS: usize = 1000;
/// How many numbers a shader's uniforms can have between them.
const MAX_NUMBERS: usize = 16;
/// The place of the first in a batch's parameters, after the eight of `params`.
const FIRST_NUMBER: usize = 8;
/// How many textures a shader can name.
pub(crate) const FURTHER_TEXTURES: usize = 3;

/// Where the value of a uniform is kept.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Slot {
    /// Among the numbers of a batch's parameters.
    Numbers(Range<usize>),
    /// Among its further textures.
    Texture(usize),
}

/// A value that a shader takes by name.
#[derive(Clone, Debug)]
pub(crate) struct Uniform {
    pub name: String,
    pub id: Name,
    /// Its type, as GLSL spells it.
    pub kind: &'static str,
    pub slot: Slot,
}

/// Each type that a material can set, with how many numbers it has.
const KINDS: [(&str, usize); 7] =
    [("float", 1), ("int", 1), ("bool", 1), ("vec2", 2), ("vec3", 3), ("vec4", 4), ("sampler2D", 0)];

#[derive(Debug, Default)]
pub(crate) struct Source {
    /// The game's text, line for line, with its uniforms turned into plain variables.
    pub body: String,
    pub uniforms: Vec<Uniform>,
    /// Whether it takes `position` from the engine, and has no global of its own by that name.
    pub uses_position: bool,
    /// Why no renderer can run it.
    pub fault: Option<String>,
    /// What may not work as its author expects.
    pub warnings: Vec<String>,
}

impl Source {
    pub fn new(text: &str) -> Self {
        if text.len() > MAX_BYTES {
            return Self::refused(format!("it has {} bytes, and the limit is {MAX_BYTES}", text.len()));
        }
        // A lone carriage return ends a line too.
        let text = &text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let tokens = tokens(text);
        if let Some(fault) = too_complex(&tokens) {
            return Self::refused(fault);
        }
        let mut source = Self { warnings: loops::check(&tokens).into_iter().collect(), ..Self::default() };
        let mut spellings: Vec<&str> = tokens.iter().map(|token| token.text).collect();
        for (index, _) in tokens.iter().enumerate().filter(|(_, token)| token.text == "uniform" && !token.in_directive)
        {
            source.declare(&tokens[index..], &mut spellings[index..]);
        }
        let mut positions = tokens.iter().filter(|token| token.text == "position").peekable();
        source.uses_position = positions.peek().is_some() && !declares_position(&tokens);
        source.body = source.respelled(text, &tokens, &spellings);
        source
    }

    fn refused(fault: String) -> Self {
        Self { fault: Some(fault), ..Self::default() }
    }

    /// Takes over the declaration that `tokens` start with, if a material can set what it declares.
    fn declare(&mut self, tokens: &[Token], spellings: &mut [&str]) {
        let length = tokens.iter().position(|token| token.text == ";").unwrap_or(0);
        let mut words = tokens[..length].iter().skip(1).filter(|token| !token.is_any(&["lowp", "mediump", "highp"]));
        let kind = words.next().and_then(|word| KINDS.into_iter().find(|&(kind, _)| kind == word.text));
        let names: Vec<&Token> = words.filter(|token| token.text != ",").collect();
        let line = tokens[0].line;
        let Some((kind, count)) = kind.filter(|_| names.iter().all(|name| name.is_word())) else {
            let kinds = KINDS.map(|(kind, _)| kind).join(", ");
            return self.warnings.push(format!("line {line}: a material can set a uniform only if it is one {kinds}"));
        };
        // A number becomes a variable. A sampler cannot, so each use of it is renamed instead.
        spellings[..if count == 0 { length + 1 } else { 1 }].fill("");
        for name in names {
            // The two arms of an `#if` can declare the same name.
            if self.uniforms.iter().any(|known| known.name == name.text) {
                continue;
            }
            let numbers = self.uniforms.iter().map(|known| known.slot.numbers().len()).sum::<usize>();
            let textures = self.uniforms.iter().filter(|known| known.slot.numbers().is_empty()).count();
            let slot = match count {
                0 if textures < FURTHER_TEXTURES => Slot::Texture(textures),
                1.. if numbers + count <= MAX_NUMBERS => {
                    Slot::Numbers(FIRST_NUMBER + numbers..FIRST_NUMBER + numbers + count)
                }
                _ => {
                    let limits = format!("{MAX_NUMBERS} numbers and {FURTHER_TEXTURES} textures");
                    self.fault = Some(format!("line {line}: its uniforms are over the limit of {limits}"));
                    return;
                }
            };
            self.uniforms.push(Uniform { name: name.text.to_owned(), id: Name::new(name.text), kind, slot });
        }
    }

    fn respelled(&self, text: &str, tokens: &[Token], spellings: &[&str]) -> String {
        let mut body = String::with_capacity(text.len());
        let mut copied = 0;
        for (token, &spelling) in tokens.iter().zip(spellings) {
            // Comments go, since WebGL refuses some characters even there.
            body.extend(text[copied..token.start].chars().map(|gap| if gap == '\n' { gap } else { ' ' }));
            match self.uniforms.iter().find(|uniform| uniform.name == spelling).map(|uniform| &uniform.slot) {
                Some(Slot::Texture(index)) => _ = write!(body, "p2d_t{}", index + 2),
                // GLSL ES gives the real one only medium precision.
                _ if spelling == "gl_FragCoord" => body += "vec4(p2d_pixel, 0.5, 1.0)",
                _ => body += spelling,
            }
            copied = token.end();
        }
        body
    }

    /// GLSL statements that give each uniform its value.
    pub fn assignments(&self) -> String {
        let assignment = |Uniform { name, kind, slot, .. }: &Uniform| {
            let numbers: Vec<String> = slot.numbers().map(|at| format!("PARAMS({})[{}]", at / 4, at % 4)).collect();
            (!numbers.is_empty()).then(|| format!("{name} = {kind}({});\n", numbers.join(", ")))
        };
        self.uniforms.iter().filter_map(assignment).collect()
    }

    /// How many further textures it samples.
    pub fn textures(&self) -> usize {
        self.uniforms.iter().filter(|uniform| matches!(uniform.slot, Slot::Texture(_))).count()
    }
}

impl Slot {
    pub fn numbers(&self) -> Range<usize> {
        match self {
            Self::Numbers(range) => range.clone(),
            Self::Texture(_) => 0..0,
        }
    }
}

fn declares_position(tokens: &[Token]) -> bool {
    let is_declaration = |[before, name]: &[Token; 2]| {
        name.text == "position" && name.depth == 0 && (!name.in_directive || before.text == "define")
    };
    tokens.array_windows().any(is_declaration)
}

fn too_complex(tokens: &[Token]) -> Option<String> {
    if let Some(deep) = tokens.iter().find(|token| token.depth > MAX_DEPTH) {
        return Some(format!("line {}: brackets are nested more than {MAX_DEPTH} deep", deep.line));
    }
    let mut statements = tokens.split(|token| token.text == ";" || token.text == "#");
    let long = statements.find(|statement| statement.len() > MAX_STATEMENT_TOKENS)?;
    Some(format!("line {}: a statement has more than {MAX_STATEMENT_TOKENS} words and signs", long[0].line))
}
