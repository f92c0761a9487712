//! Checks the programs' outputs for one input. As with rivals in Rust, only the reference or a checker can
//! show that one is wrong.

use anyhow::Result;

use crate::check::Tester;
use crate::problem::{Answered, Need, Source, ToolFault};

pub enum Judged {
    /// Against this answer, what there is to say of each output that is wrong.
    Against(String, Vec<Option<String>>),
    /// There was no right answer to be had, and the outputs do not differ.
    Alike,
    Disputed,
}

/// The reference may be slow, so it is asked only if `insists`, or if the outputs differ.
pub fn judge(tester: &mut Tester, source: &Source, outputs: &[&str], insists: bool) -> Result<Judged> {
    let are_same = outputs.iter().all(|output| output.split_whitespace().eq(outputs[0].split_whitespace()));
    if outputs.is_empty() || are_same && !insists {
        return Ok(Judged::Alike);
    }
    let Some(quick) = expected(tester, source, Need::Usual)? else {
        return Ok(if are_same { Judged::Alike } else { Judged::Disputed });
    };
    let answered = if quick.gap.is_none() {
        quick
    } else {
        // A tolerance or a checker may show that they agree after all.
        let first = Answered { expected: outputs[0].to_owned(), gap: None, ..quick };
        let mut agrees = |output: &&str| matches!(tester.objection(source, &first, output), Ok(None));
        if are_same || outputs[1..].iter().all(&mut agrees) {
            return Ok(Judged::Alike);
        }
        match expected(tester, source, Need::Answer) {
            Ok(Some(answered)) if answered.gap.is_none() => answered,
            Err(error) if !error.is::<ToolFault>() => return Err(error),
            _ => return Ok(Judged::Disputed),
        }
    };
    let objections =
        outputs.iter().map(|output| tester.objection(source, &answered, output)).collect::<Result<_>>()?;
    Ok(Judged::Against(answered.expected, objections))
}

pub fn expected(tester: &mut Tester, source: &Source, need: Need) -> Result<Option<Answered>> {
    tester.need = need;
    tester.expected(source)
}
