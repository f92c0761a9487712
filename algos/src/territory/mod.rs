//! Territory, the blind board game.

pub(crate) fn visit(_visitor: &mut impl crate::Visitor) {}
