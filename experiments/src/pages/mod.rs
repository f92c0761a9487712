//! From records to reports.
