//! The fields of a CGP (Crossword Game Position) line that follow the board.
//!
//! ```text
//! 15/15/.../15   AEINRS?/KY   120/95   0                  lex CSW21; ld english;
//! board          racks        scores   scoreless turns    operations: an opcode and its operands
//! ```
//!
//! Whatever bears on the moves is obeyed or refused. So is an opcode that we do not know, since it might.

use super::play::BINGO;
use crate::scrabble::Tiles;
use crate::text::quote;

/// The opcodes that [`Fields::read`] looks at.
const RULE_OPCODES: [&str; 6] = ["bb", "bdn", "ld", "lex", "mcnz", "var"];
/// Challenges, exchanges, the game's name, the last move, the opponent's rack and the clocks.
const OTHER_OPCODES: [&str; 8] = ["cr", "etl", "gid", "lm", "oru", "ti", "tmr", "to"];
/// The scoreless turns that end a game, unless `mcnz` says otherwise.
const SCORELESS_TURNS: u64 = 6;
/// How the names of well-known lexicons start.
const LEXICONS: [(Tiles, &str); 2] = [
    (Tiles::English, "AMERICA CEL COLLINS CSW ECWL ENABLE NSWL NWL OSPD OSW OTCWL OWL SOWPODS TWL WOW"),
    (Tiles::French, "FRA ODS"),
];

/// What a CGP line says besides its board.
#[derive(Default)]
pub struct Fields<'a> {
    /// The tiles of the player on turn, if any are known.
    pub rack: Option<&'a str>,
    pub lexicon: Option<&'a str>,
    distribution: Option<Tiles>,
}

impl<'a> Fields<'a> {
    pub fn read(text: &'a str) -> Result<Self, String> {
        let (racks, mut rest) = first_field(text);
        let mut numbers = Vec::new();
        while let (field, later) = first_field(rest)
            && let field = field.trim_end_matches(';')
            && field.contains(|c: char| c.is_ascii_digit())
            && field.chars().all(|c| c.is_ascii_digit() || "/-+".contains(c))
        {
            numbers.push(field);
            rest = later;
        }
        if numbers.is_empty() && !rest.is_empty() && !starts_with_opcode(rest) {
            let (racks, next) = (quote(racks), quote(first_field(rest).0));
            return Err(format!(
                "after {racks} comes {next}, not scores such as `0/0`; write a CGP rack with no spaces"
            ));
        }

        let [bingo, board, distribution, lexicon, most_scoreless, variant] = rule_operands(rest)?;
        require("bb", bingo, "bingo bonus", &[&BINGO.to_string()])?;
        require("bdn", board, "board", &["CrosswordGame", "standard", "standard15"])?;
        require("var", variant, "variant", &["classic"])?;
        require("ld", distribution, "letter distribution", &["english", "french"])?;
        let limit = most_scoreless.map_or(Ok(SCORELESS_TURNS), |limit| {
            limit.parse().map_err(|_| format!("`mcnz` takes a number, not {}", quote(limit)))
        })?;
        let scoreless = numbers.get(1).and_then(|turns| turns.parse::<u64>().ok());
        if let Some(turns) = scoreless.filter(|&turns| turns >= limit.max(1)) {
            return Err(format!("the game is over after {turns} scoreless turns, so it has no moves"));
        }
        let rack = racks.split('/').next().filter(|rack| !rack.is_empty());
        Ok(Self { rack, lexicon, distribution: distribution.map(str::parse).transpose()? })
    }

    /// The tiles that count: those of `ld`, or else of the lexicon's language, or else the `chosen` ones.
    pub fn tiles(&self, chosen: Option<Tiles>) -> Result<Tiles, String> {
        let (tiles, operation) = match (self.distribution, self.lexicon) {
            (Some(tiles), _) => (tiles, format!("ld {tiles}")),
            (None, Some(name)) => {
                let tiles = language(name).or(chosen).ok_or_else(|| {
                    format!("the tiles of the lexicon {} are not known; give them with --tiles", quote(name))
                })?;
                (tiles, format!("lex {name}"))
            }
            (None, None) => return Ok(chosen.unwrap_or_default()),
        };
        match chosen {
            Some(chosen) if chosen != tiles => {
                Err(format!("{} means {tiles} tiles, but {chosen} tiles were chosen", quote(&operation)))
            }
            _ => Ok(tiles),
        }
    }
}

pub fn starts_with_opcode(text: &str) -> bool {
    let word = first_field(text).0.trim_end_matches(';');
    RULE_OPCODES.iter().chain(&OTHER_OPCODES).any(|opcode| opcode.eq_ignore_ascii_case(word))
}

fn first_field(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(field, rest)| (field, rest.trim_start()))
}

/// The operand of each of [`RULE_OPCODES`] that the `operations` give.
fn rule_operands(operations: &str) -> Result<[Option<&str>; RULE_OPCODES.len()], String> {
    let rule = |word: &str| RULE_OPCODES.iter().position(|opcode| opcode.eq_ignore_ascii_case(word));
    let mut operands = [None::<&str>; RULE_OPCODES.len()];
    for operation in operations.split(';').map(str::trim).filter(|operation| !operation.is_empty()) {
        let (opcode, operand) = first_field(operation);
        if !starts_with_opcode(opcode) {
            return Err(format!("{} is not a CGP opcode, and might change the moves", quote(opcode)));
        }
        if let Some(next) = operand.split_whitespace().find(|word| RULE_OPCODES.contains(word)) {
            return Err(format!("a `;` is missing before {}", quote(next)));
        }
        let Some(rule) = rule(opcode) else { continue };
        if operand.is_empty() {
            return Err(format!("{} needs a value", quote(opcode)));
        }
        if operands[rule].replace(operand).is_some_and(|earlier| !earlier.eq_ignore_ascii_case(operand)) {
            return Err(format!("{} is given twice, with different values", quote(opcode)));
        }
    }
    Ok(operands)
}

fn require(opcode: &str, operand: Option<&str>, what: &str, supported: &[&str]) -> Result<(), String> {
    match operand.filter(|operand| !supported.iter().any(|name| name.eq_ignore_ascii_case(operand))) {
        Some(operand) => {
            let operation = quote(&format!("{opcode} {operand}"));
            Err(format!("{operation} is not supported; the {what} must be {}", supported.join(" or ")))
        }
        None => Ok(()),
    }
}

fn language(lexicon: &str) -> Option<Tiles> {
    let family = lexicon.split(|c: char| !c.is_ascii_alphabetic()).next()?;
    let has = |names: &str| names.split(' ').any(|name| name.eq_ignore_ascii_case(family));
    LEXICONS.into_iter().find(|(_, names)| has(names)).map(|(tiles, _)| tiles)
}
