//! How strong bots are.
