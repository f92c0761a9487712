//! Games between bots.
