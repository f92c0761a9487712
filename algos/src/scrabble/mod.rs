//! Scrabble.

pub(crate) fn visit(_visitor: &mut impl crate::Visitor) {}
