//! Tests of scrabble.
