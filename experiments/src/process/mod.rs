//! Running someone's program.
